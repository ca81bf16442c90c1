"""Why a whole file gives no results yet. Each keeps its facts in `args`, and so can cross between processes."""

from datetime import date
from typing import NamedTuple

from bot.sheets.limits import MAX_BYTES, MAX_ROWS
from bot.sheets.values import Column
from engine.formats.limits import MEGABYTE
from engine.text import Explained, Text, plural, say, sentences

COPY_THE_RESULTS = say("Copy the results alone into a new spreadsheet, save that as CSV, and try again.")
_SPLIT_IT = say("Split it into smaller files, such as one a year.")


class SheetError(Exception):
    pass


class JobFailed(SheetError):
    """The other process gave no answer."""


class JobOverdue(JobFailed):
    """It was stopped at the time limit."""


class UnreadableSheet(Explained, SheetError):
    """Its sentences name the cause and what to do. Any argument of theirs that is a `str` quotes the file."""

    def __init__(self, *said: Text) -> None:
        super().__init__(sentences(*said))


class Candidate(NamedTuple):
    number: int
    """The column's index, from 0, for `Choices.columns`."""
    heading: str
    """The column's letter, if it has no heading."""
    sample: str


class ColumnUnknown(SheetError):
    """To be answered in `Choices.columns`: with a candidate, or with None if the column is optional.

    An optional `WINNER` is answered with None for a file that has two players with a score each.
    """

    def __init__(self, column: Column, is_optional: bool, candidates: tuple[Candidate, ...]) -> None:
        super().__init__(column, is_optional, candidates)
        self.column, self.is_optional, self.candidates = column, is_optional, candidates


class DayOrMonth(SheetError):
    """To be answered in `Choices.day_first`."""

    def __init__(self, cell: str, line: int, if_day_first: date, if_month_first: date, tab: str = "") -> None:
        super().__init__(cell, line, if_day_first, if_month_first, tab)
        self.cell, self.line, self.tab = cell, line, tab
        self.if_day_first, self.if_month_first = if_day_first, if_month_first


def check_size(size_bytes: int) -> None:
    if not size_bytes:
        raise UnreadableSheet(say("That file is empty. Save the results again, as CSV or .xlsx."))
    if size_bytes > MAX_BYTES:
        raise UnreadableSheet(say("That file is over {megabytes} MB.", megabytes=MAX_BYTES // MEGABYTE), _SPLIT_IT)


def too_many_rows() -> UnreadableSheet:
    cause = plural("That file has over {count} row.", "That file has over {count} rows.", MAX_ROWS)
    return UnreadableSheet(cause, _SPLIT_IT)
