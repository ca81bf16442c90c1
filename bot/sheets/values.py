"""What a results file holds, and what its reader may be told about it."""

import datetime
from dataclasses import dataclass
from enum import Enum

from bot.sheets.faults import Fault
from engine.rating import RatingRules


class Column(Enum):
    DATE = "date"
    WINNER = "winner"
    LOSER = "loser"
    LENGTH = "length"
    SCORE = "score"
    """Both players' points in one cell, as in 7-3."""
    EVENT = "event"
    FIRST = "first"
    """One of two players, of whom either may have won."""
    SECOND = "second"
    FIRST_SCORE = "first-score"
    SECOND_SCORE = "second-score"
    WINNER_SCORE = "winner-score"
    LOSER_SCORE = "loser-score"


class CodePage(Enum):
    """A file in one of these does not say which. Each value is Python's name for it."""

    WESTERN = "cp1252"
    CYRILLIC = "cp1251"
    GREEK = "cp1253"
    TURKISH = "cp1254"
    MAC = "mac_roman"
    CENTRAL_EUROPEAN = "cp1250"
    MAC_CYRILLIC = "mac_cyrillic"


@dataclass(frozen=True, slots=True)
class Choices:
    """What the organiser has answered so far. It overrules whatever the file suggests."""

    columns: tuple[tuple[Column, int | None], ...] = ()
    """Each with a candidate's index, or with None if the file has no such column."""
    day_first: bool | None = None
    typed: tuple[tuple[Column, str], ...] = ()
    """Columns that are given by their heading or their letter."""
    code_page: CodePage | None = None


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    day: datetime.date
    time: datetime.time | None
    winner: str
    loser: str
    length: int | None
    loser_score: int | None
    event: str
    tab: str = ""
    """The name of its sheet, if several of a workbook's were read."""
    # Only our own export gives the rest.
    match_id: int | None = None
    season: int | None = None
    is_rated: bool = True
    winner_id: str | None = None
    loser_id: str | None = None
    rules: RatingRules | None = None


@dataclass(frozen=True, slots=True)
class Sheet:
    rows: tuple[Row, ...]
    """In the file's order."""
    faults: tuple[Fault, ...]
    headings: tuple[tuple[Column, str], ...]
    """Those that were used. A column that has none goes by its letter."""
    unused_headings: tuple[str, ...] = ()
    tabs: tuple[str, ...] = ()
    """A workbook's sheets that were read."""
    unused_tabs: tuple[str, ...] = ()
    """Its other sheets, unless they are empty."""
    spellings: tuple[tuple[CodePage, str], ...] = ()
    """If its code page is only a guess: a few of its words as each would spell them, the guess first."""
    is_own_export: bool = False
    void_rows: int = 0
    """Of our own export. They are left out, as are those against the computer."""
    computer_rows: int = 0
