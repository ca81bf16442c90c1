"""Why one row cannot be used."""

from dataclasses import dataclass
from enum import Enum

from bot.sheets.limits import LONGEST_NAME
from engine.match import MAX_LENGTH


class Cause(Enum):
    EXTRA_CELLS = "extra-cells"
    NO_DATE = "no-date"
    NOT_A_DATE = "not-a-date"
    FUTURE_DATE = "future-date"
    EARLY_DATE = "early-date"
    OTHER_DATE_ORDER = "other-date-order"
    NO_NAME = "no-name"
    LONG_NAME = "long-name"
    SAME_PLAYER = "same-player"
    WINNER_DID_NOT_PLAY = "winner-did-not-play"
    BAD_ID = "bad-id"
    BAD_LENGTH = "bad-length"
    NO_SCORE = "no-score"
    BAD_SCORE = "bad-score"
    SCORE_IS_DATE = "score-is-date"
    DRAWN_SCORE = "drawn-score"
    SCORE_AGAINST_WINNER = "score-against-winner"
    SCORE_AGAINST_LENGTH = "score-against-length"


@dataclass(frozen=True, slots=True)
class Fault:
    line: int
    cause: Cause
    cell: str
    """Cut short, and with no control characters."""
    tab: str = ""
    """The name of its sheet, if several of a workbook's were read."""


class Unusable(Exception):
    """Raised while a row is read, and kept as its `Fault`."""

    def __init__(self, cause: Cause, cell: str = "") -> None:
        super().__init__(cause, cell)
        self.cause, self.cell = cause, cell


_SENTENCES = {
    Cause.EXTRA_CELLS: "{place} has more cells than there are headings, so “{cell}” belongs to no column.",
    Cause.NO_DATE: "{place} has no date.",
    Cause.NOT_A_DATE: "{place} has “{cell}” for its date, which is not a real date with a day, a month and a year.",
    Cause.FUTURE_DATE: "{place} is dated “{cell}”, which is in the future.",
    Cause.EARLY_DATE: "{place} is dated “{cell}”, which is before 2 January 1970.",
    Cause.OTHER_DATE_ORDER: "{place} is dated “{cell}”, with the day and month the other way round from the rest.",
    Cause.NO_NAME: "{place} lacks a player's name.",
    Cause.LONG_NAME: "{place} has a name of over {characters} characters, “{cell}”.",
    Cause.SAME_PLAYER: "{place} has “{cell}” as both players.",
    Cause.WINNER_DID_NOT_PLAY: "{place} has “{cell}” as the winner, who is neither of its players.",
    Cause.BAD_ID: "{place} has “{cell}” for a player's id, which is not a whole number.",
    Cause.BAD_LENGTH: "{place} gives “{cell}” as the match length, which must be a whole number from 1 to {points}.",
    Cause.NO_SCORE: "{place} has no score, so it does not say who won.",
    Cause.BAD_SCORE: "{place} has “{cell}” for its score, which is not two numbers such as 7-3.",
    Cause.SCORE_IS_DATE: "{place} has a score that a spreadsheet turned into the date “{cell}”, which hides who won.",
    Cause.DRAWN_SCORE: "{place} has the score “{cell}”, but a match cannot be drawn.",
    Cause.SCORE_AGAINST_WINNER: "{place} has the score “{cell}”, which gives the winner fewer points than the loser.",
    Cause.SCORE_AGAINST_LENGTH: "{place} has the score “{cell}”, in which the loser has reached the match length.",
}


def describe(fault: Fault) -> str:
    """One sentence, which names the line. It quotes the file, so it needs escaping wherever text is markup."""
    place = f"Line {fault.line} of the sheet “{fault.tab}”" if fault.tab else f"Line {fault.line}"
    sentence = _SENTENCES[fault.cause]
    return sentence.format(place=place, cell=fault.cell, characters=LONGEST_NAME, points=MAX_LENGTH)
