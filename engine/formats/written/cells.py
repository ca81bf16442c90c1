"""A row of a match file, cut into cells: one thing that one player did. No rules apply here."""

import re
from dataclasses import dataclass
from enum import Enum

from engine.color import Color
from engine.dice import Dice

RIGHT_COLUMN = 20
"""Writers start the right cell anywhere from column 32 to 47, and the left one before column 10."""


class Kind(Enum):
    ROLL = "roll"
    DOUBLE = "double"
    BEAVER = "beaver"
    TAKE = "take"
    DROP = "drop"
    WIN = "win"
    RESIGN = "resign"
    SET_UP = "set_up"
    CUBE_SET = "cube_set"
    """By hand, or by an automatic double."""
    UNREADABLE = "unreadable"
    UNKNOWN = "unknown"
    """An action in a program's own file that means nothing here."""


@dataclass(frozen=True, slots=True)
class Cell:
    line: int
    kind: Kind
    by: Color = Color.WHITE
    text: str = ""
    """What follows the dice or the keyword, in lower case and singly spaced."""
    dice: Dice | None = None
    """As written: those of an unreadable cell may be impossible."""
    column: int = 0
    alone: bool = True
    """Whether only its column says whose it is."""

    @property
    def number(self) -> int | None:
        """The cube's new value, or the points won."""
        found = re.search(r"[0-9]{1,9}", self.text)
        return int(found[0]) if found else None


_ROW_NUMBER = re.compile(r"\s*[0-9]{1,4}[).](?![0-9])")
_GLUED_ROW_NUMBER = re.compile(r"(?<=\s)[0-9]{1,4}\)")
# The names in a declared position could be mistaken for anything.
_DECLARED_NAMES = re.compile(r"(\((?:-?[0-9]{1,4};){5})([^;]{0,80};[^;]{0,80})(?=;)")
_START = re.compile(
    r"""(?<![\w/])(?:
      (?P<roll>   [0-9]-?[0-9]\ ?: )
    | (?P<double> (?:re)?doubles?\b )
    | (?P<beaver> (?:beaver|rac?coon|otter)s?\b )
    | (?P<take>   (?:take|accept)s?\b )
    | (?P<drop>   (?:drops?|pass(?:es)?|rejects?|refuses?|declines?)\b )
    | (?P<win>    wins?\b )
    | (?P<resign> (?:resign(?:s|ed)?|loss?es|forfeits?|concedes?)\b )
    )""",
    re.VERBOSE,
)
_ANSWER = re.compile(r"(?:[-=>\s]|to|the cube)*[0-9]*[.!?\s]*")


def read_row(number: int, line: str) -> list[Cell] | None:
    """The cells of a line, or None if it is not a row."""
    line = _DECLARED_NAMES.sub(lambda found: f"{found[1]};", line.lower())
    if "(" not in (before_comment := re.split(r"[;#]", line, maxsplit=1)[0]).rpartition(")")[2]:
        line = before_comment
    row_number = _ROW_NUMBER.match(line)
    at = row_number.end() if row_number else 0
    line = line[:at] + _GLUED_ROW_NUMBER.sub(lambda found: " " * len(found[0]), line[at:])
    starts = list(_START.finditer(line, at))
    if line[at : starts[0].start() if starts else None].strip():
        return [Cell(number, Kind.UNREADABLE)] if row_number else None
    ends = [start.start() for start in starts[1:]] + [len(line)]
    # Galaxy writes "Losses" in any column, so the other cells of its row are placed without it.
    placed = [start for start in starts if start.lastgroup != "resign"]
    if len(placed) > 2 + any(start.lastgroup == "win" for start in placed):
        return [Cell(number, Kind.UNREADABLE)]
    cells = []
    for start, end in zip(starts, ends, strict=False):
        column = _column(line[: start.start()])
        alone = len(placed) < 2 or start not in placed[:2]
        is_right = column >= RIGHT_COLUMN if alone else start is placed[1]
        kind, text, dice = _content(start, " ".join(line[start.end() : end].split()))
        cells.append(Cell(number, kind, Color.RED if is_right else Color.WHITE, text, dice, column, alone))
    return cells


def _column(before: str) -> int:
    """Two tabs leave an empty cell between them, however wide a tab is."""
    return max(len(before.expandtabs()), RIGHT_COLUMN * ("\t\t" in before))


def _content(start: re.Match[str], text: str) -> tuple[Kind, str, Dice | None]:
    kind = Kind(start.lastgroup)
    if kind is Kind.ROLL:
        first, second = (int(digit) for digit in start[0] if digit.isdigit())
        return kind if 1 <= first <= 6 and 1 <= second <= 6 else Kind.UNREADABLE, text, (first, second)
    if kind not in (Kind.WIN, Kind.RESIGN) and not _ANSWER.fullmatch(text[:40]):
        return Kind.UNREADABLE, "", None
    return kind, text, None
