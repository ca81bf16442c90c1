"""From one row's cells to its result."""

import re
from dataclasses import dataclass
from datetime import date, time, timedelta

from bot.sheets.faults import Cause, Unusable
from bot.sheets.limits import EARLIEST_DAY, LONGEST_EVENT, LONGEST_NAME
from bot.sheets.names import name_key, shown
from bot.sheets.reading.dates import Written
from bot.sheets.reading.scores import read_length, read_score, score_behind_date, whole_number
from bot.sheets.reading.vocabulary import Vocabulary, fits
from bot.sheets.values import Column, Row
from engine.match import MAX_LENGTH
from engine.rating import STARTS, RatingRules

OWN_HEADINGS = ("match", "season", "winner after", "void", "winner id", "loser id", "start rating", "ramp")
"""What is read from our own export, besides its `Column`s."""
_COMPUTER = re.compile(r"Computer \(\w+\)")
_NOTHING = re.compile(r"[-–—?]*|n/a|#(?:n/a|ref!|value!|name\?)", re.IGNORECASE)
_SCORE_PAIRS = (Column.FIRST_SCORE, Column.SECOND_SCORE), (Column.WINNER_SCORE, Column.LOSER_SCORE)


@dataclass(frozen=True, slots=True)
class Entry:
    """A row as it is written."""

    tab: str
    line: int
    cells: dict[Column | str, str]
    written: Written | None
    overflow: str
    """What stands beyond the last heading."""
    vocabulary: Vocabulary

    @property
    def is_own(self) -> bool:
        return "void" in self.cells

    @property
    def is_void(self) -> bool:
        return bool(self.cells.get("void"))

    @property
    def is_against_computer(self) -> bool:
        if not self.is_own or self.cells["winner after"]:
            return False
        sides = Column.WINNER, Column.LOSER
        return any(_COMPUTER.fullmatch(self.cells[each]) and not self.cells.get(f"{each.value} id") for each in sides)

    def given(self, column: Column) -> str:
        """Empty too for a dash, or whatever else stands for nothing."""
        cell = self.cells.get(column, "")
        return "" if _NOTHING.fullmatch(cell) or fits(cell, self.vocabulary.blanks) else cell


def result_of(entry: Entry, day_first: bool, today: date) -> Row:
    """Raises `Unusable`."""
    if entry.overflow:
        raise Unusable(Cause.EXTRA_CELLS, entry.overflow)
    day, moment = _when(entry, day_first, today)
    event = shown(entry.cells.get(Column.EVENT, ""), LONGEST_EVENT)
    if entry.is_own:
        return _exported(entry, day, moment, event, today)
    winner, loser, points = _two_players(entry, today) if Column.FIRST in entry.cells else _decided(entry, today)
    length = _length(entry)
    if points:
        won, lost = points
        if won is not None and won <= lost:
            raise Unusable(Cause.DRAWN_SCORE if won == lost else Cause.SCORE_AGAINST_WINNER, _score_cell(entry))
        length = length or won
        if length and length > MAX_LENGTH:
            raise Unusable(Cause.BAD_LENGTH, str(length))
        if length and lost >= length:
            raise Unusable(Cause.SCORE_AGAINST_LENGTH, _score_cell(entry))
    # A spreadsheet gives midnight to a date that has no time.
    moment = None if moment == time.min else moment
    return Row(entry.line, day, moment, winner, loser, length, points[1] if points else None, event, entry.tab)


def _when(entry: Entry, day_first: bool, today: date) -> tuple[date, time | None]:
    cell = entry.cells[Column.DATE]
    if not entry.written:
        raise Unusable(Cause.NOT_A_DATE if cell else Cause.NO_DATE, cell)
    day = entry.written.if_day_first if day_first else entry.written.if_month_first
    if not day:
        raise Unusable(Cause.OTHER_DATE_ORDER, cell)
    if day > today + timedelta(1):  # It may be tomorrow already where the club is.
        raise Unusable(Cause.FUTURE_DATE, cell)
    if day < EARLIEST_DAY:
        raise Unusable(Cause.EARLY_DATE, cell)
    return day, entry.written.time


def _check_names(one: str, other: str, *, have_ids: bool = False) -> None:
    for name in (one, other):
        if len(name) > LONGEST_NAME:
            raise Unusable(Cause.LONG_NAME, name)
        if not name_key(name):
            raise Unusable(Cause.NO_NAME)
    if not have_ids and name_key(one) == name_key(other):
        raise Unusable(Cause.SAME_PLAYER, one)


def _length(entry: Entry) -> int | None:
    cell = entry.given(Column.LENGTH)
    if not (length := read_length(cell, entry.vocabulary)) and cell:
        raise Unusable(Cause.BAD_LENGTH, cell)
    return length


def _score_cell(entry: Entry) -> str:
    apart = (entry.given(column) for pair in _SCORE_PAIRS for column in pair)
    return entry.given(Column.SCORE) or "-".join(filter(None, apart))


def _points(entry: Entry) -> tuple[int, int] | None:
    """In the order of their players' columns. None if there is no score, or it is in one cell and not two numbers."""
    for pair in _SCORE_PAIRS:
        if pair[1] in entry.cells and any(cells := list(map(entry.given, pair))):
            one, other = map(whole_number, cells)
            if one is None or other is None:
                raise Unusable(Cause.BAD_SCORE, _score_cell(entry))
            return one, other
    return read_score(entry.given(Column.SCORE), entry.vocabulary)


def _points_behind_date(entry: Entry, today: date) -> tuple[int, int] | None:
    if not (cell := entry.given(Column.SCORE)):
        return None
    if not (points := score_behind_date(cell, today, entry.vocabulary)):
        raise Unusable(Cause.BAD_SCORE, cell)
    return points


def _decided(entry: Entry, today: date) -> tuple[str, str, tuple[int | None, int] | None]:
    winner, loser = entry.given(Column.WINNER), entry.given(Column.LOSER)
    _check_names(winner, loser)
    if not entry.given(Column.WINNER_SCORE) and (lost := whole_number(entry.given(Column.LOSER_SCORE))) is not None:
        return winner, loser, (None, lost)
    return winner, loser, _points(entry) or _points_behind_date(entry, today)


def _two_players(entry: Entry, today: date) -> tuple[str, str, tuple[int | None, int] | None]:
    first, second = entry.given(Column.FIRST), entry.given(Column.SECOND)
    _check_names(first, second)
    points = _points(entry)
    unordered = None if points else _points_behind_date(entry, today)
    if named := entry.given(Column.WINNER):
        if name_key(named) not in (name_key(first), name_key(second)):
            raise Unusable(Cause.WINNER_DID_NOT_PLAY, named)
        first_won = name_key(named) == name_key(first)
    elif points:
        first_won = points[0] > points[1]
    else:
        raise Unusable(Cause.SCORE_IS_DATE if unordered else Cause.NO_SCORE, _score_cell(entry))
    if first_won:
        return first, second, points or unordered
    return second, first, (points[1], points[0]) if points else unordered


def _exported(entry: Entry, day: date, moment: time | None, event: str, today: date) -> Row:
    """Its score is not checked against its winner, who may have been behind when the loser resigned."""
    cells = entry.cells
    winner, loser = cells[Column.WINNER], cells[Column.LOSER]
    winner_id, loser_id = _id(cells.get("winner id", "")), _id(cells.get("loser id", ""))
    _check_names(winner, loser, have_ids=bool(winner_id and loser_id))
    if winner_id and winner_id == loser_id:
        raise Unusable(Cause.SAME_PLAYER, winner)
    length, points = _length(entry), _points(entry) or _points_behind_date(entry, today)
    lost = points[1] if points and length and points[1] < length else None
    match_id, season = whole_number(cells["match"]), whole_number(cells["season"])
    is_rated = bool(cells["winner after"]) or not cells["match"]  # A row without a match was added by hand.
    result = entry.line, day, moment, winner, loser, length, lost, event, entry.tab
    start = whole_number(cells.get("start rating", ""))
    rules = RatingRules(start, bool(cells.get("ramp"))) if start and start in STARTS else None
    return Row(*result, match_id, season, is_rated, winner_id, loser_id, rules)


def _id(cell: str) -> str | None:
    if (number := whole_number(cell)) is None and cell:
        raise Unusable(Cause.BAD_ID, cell)
    return str(number) if cell else None
