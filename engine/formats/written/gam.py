"""A `.gam`: the rows of one game under the players' names, with no length, heading or score."""

import re
from collections.abc import Sequence

from engine.color import ByColor
from engine.formats.limits import MAX_LINE_CHARACTERS
from engine.formats.written.cells import read_row
from engine.formats.written.sheets import is_score_line

_FIRST_ROW = re.compile(r"\s*1[).]")
_RIGHT_NAME_COLUMN = 32


def first_row(lines: Sequence[str]) -> int | None:
    """The index of row 1, if a line is that and has a roll."""
    rows = (index for index, line in enumerate(lines) if len(line) <= MAX_LINE_CHARACTERS and _FIRST_ROW.match(line))
    index = next(rows, None)
    return index if index is not None and any(cell.dice for cell in read_row(1, lines[index]) or []) else None


def headed(lines: Sequence[str], start: int) -> list[tuple[int, str]]:
    """The game's lines with their numbers, beginning with a score line that is made of the names above `start`."""
    rows = [(index + 1, lines[index]) for index in range(start, len(lines)) if lines[index].strip()]
    above = (index for index in reversed(range(start)) if lines[index].strip() and lines[index][0] not in ";#")
    index = next(above, None)
    line = "" if index is None else lines[index][:MAX_LINE_CHARACTERS]
    if not is_score_line(line):
        names = _names(line)
        line = f" {names.white} : 0{' ' * _RIGHT_NAME_COLUMN}{names.red} : 0"
    return [(start + 1 if index is None else index + 1, line), *rows]


def _names(line: str) -> ByColor[str]:
    """Empty unless it is plain where the first ends."""
    by_column = [line[:_RIGHT_NAME_COLUMN], line[_RIGHT_NAME_COLUMN:]] if line.startswith(" ") else []
    for names in (re.split(r"\s{2,}|\t", line.strip()), by_column, line.split()):
        if len(names) == 2 and all(names):
            return ByColor(*(" ".join(name.split())[:100] for name in names))
    return ByColor("", "")
