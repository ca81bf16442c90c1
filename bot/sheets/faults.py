"""Why one row cannot be used."""

from dataclasses import dataclass
from enum import Enum

from bot.sheets.limits import LONGEST_NAME
from engine.match import MAX_LENGTH
from engine.text import Text, plural, say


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


def describe(fault: Fault) -> Text:
    """One sentence, which names the line. Any argument that is a `str` quotes the file."""
    sentence = _sentence(fault.cause, fault.line, fault.cell)
    # Translators: the sheet is the name of a workbook's tab. The fault is a sentence, such as "Line 4 has no date."
    return say("Sheet “{sheet}”: {fault}", sheet=fault.tab, fault=sentence) if fault.tab else sentence


def _sentence(cause: Cause, line: int, cell: str) -> Text:
    match cause:
        case Cause.EXTRA_CELLS:
            # Translators: these say why a row of a spreadsheet cannot be imported. The line is the row's number,
            # and the cell is quoted from it.
            return say(
                "Line {line} has more cells than there are headings, so “{cell}” belongs to no column.",
                line=line,
                cell=cell,
            )
        case Cause.NO_DATE:
            return say("Line {line} has no date.", line=line)
        case Cause.NOT_A_DATE:
            return say(
                "Line {line} has “{cell}” for its date, which is not a real date with a day, a month and a year.",
                line=line,
                cell=cell,
            )
        case Cause.FUTURE_DATE:
            return say("Line {line} is dated “{cell}”, which is in the future.", line=line, cell=cell)
        case Cause.EARLY_DATE:
            return say("Line {line} is dated “{cell}”, which is before 2 January 1970.", line=line, cell=cell)
        case Cause.OTHER_DATE_ORDER:
            return say(
                "Line {line} is dated “{cell}”, with the day and month the other way round from the rest.",
                line=line,
                cell=cell,
            )
        case Cause.NO_NAME:
            return say("Line {line} lacks a player's name.", line=line)
        case Cause.LONG_NAME:
            return plural(
                "Line {line} has a name of over {count} character, “{cell}”.",
                "Line {line} has a name of over {count} characters, “{cell}”.",
                LONGEST_NAME,
                line=line,
                cell=cell,
            )
        case Cause.SAME_PLAYER:
            return say("Line {line} has “{cell}” as both players.", line=line, cell=cell)
        case Cause.WINNER_DID_NOT_PLAY:
            return say("Line {line} has “{cell}” as the winner, who is neither of its players.", line=line, cell=cell)
        case Cause.BAD_ID:
            return say("Line {line} has “{cell}” for a player's id, which is not a whole number.", line=line, cell=cell)
        case Cause.BAD_LENGTH:
            # Translators: the most is the longest match, in points: 25.
            return say(
                "Line {line} gives “{cell}” as the match length, which must be a whole number from 1 to {most}.",
                line=line,
                cell=cell,
                most=MAX_LENGTH,
            )
        case Cause.NO_SCORE:
            return say("Line {line} has no score, so it does not say who won.", line=line)
        case Cause.BAD_SCORE:
            return say(
                "Line {line} has “{cell}” for its score, which is not two numbers such as 7-3.", line=line, cell=cell
            )
        case Cause.SCORE_IS_DATE:
            # Translators: as when "7-3" became "07-Mar".
            return say(
                "Line {line} has a score that a spreadsheet turned into the date “{cell}”, which hides who won.",
                line=line,
                cell=cell,
            )
        case Cause.DRAWN_SCORE:
            return say("Line {line} has the score “{cell}”, but a match cannot be drawn.", line=line, cell=cell)
        case Cause.SCORE_AGAINST_WINNER:
            return say(
                "Line {line} has the score “{cell}”, which gives the winner fewer points than the loser.",
                line=line,
                cell=cell,
            )
        case Cause.SCORE_AGAINST_LENGTH:
            # Translators: as with 7-5 in a match to 5 points.
            return say(
                "Line {line} has the score “{cell}”, in which the loser has reached the match length.",
                line=line,
                cell=cell,
            )
