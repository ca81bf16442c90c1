"""The layout of a match file: its tags, its length, and where each game is."""

import re
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from engine.color import ByColor
from engine.formats.errors import UnreadableMatch, not_a_match, too_many_games
from engine.formats.limits import MAX_GAMES, MAX_LINE_CHARACTERS
from engine.formats.notes import Oddity, Place, Remark
from engine.formats.written import gam
from engine.formats.written.cells import RIGHT_COLUMN, Kind
from engine.formats.written.sheets import Sheet, read_sheets
from engine.text import say

_COMMENT = re.compile(r"(?<=.) ?(?:;|#(?![0-9])).*")
_GAME = re.compile(r"game ?#?[0-9]{1,6}(?: of [0-9]+)?[:.]?(?: \([a-z -]*\))?")
_LENGTH = re.compile(r"([0-9]{1,4})[ -]?(?:points?|pts?\.?) match[.:]?|match to ([0-9]{1,4})(?: points?)?")
_MONEY = re.compile(r"(?:money|unlimited) ?(?:session|game|play|match)s?")
_TAG = re.compile(r'[;#]? ?\[ ?([^"\]]+)"(.*)" ?\]')
_ROLL = re.compile(r"[1-6]{2} ?:(?![0-9])")


class Tag(NamedTuple):
    line: int
    value: str


@dataclass(frozen=True, slots=True)
class Layout:
    length: int
    length_line: int
    tags: Mapping[str, Tag]
    """By name, in lower case and without spaces. Values are in lower case too."""
    names: ByColor[str]
    """Empty where the file gives none."""
    sheets: tuple[Sheet, ...]
    has_columns: bool
    """False if the spacing was lost, so that a lone cell on the left may be either player's."""
    remarks: tuple[Remark, ...]
    places: tuple[Place, ...] = ()
    """If there are any, each `line` in this layout is instead a number in this list, counted from 1."""


def read_layout(lines: Sequence[str]) -> Layout:
    plain = [" ".join(line.lower().split())[:MAX_LINE_CHARACTERS] for line in lines]
    bare = [_COMMENT.sub("", line) for line in plain]
    headings = [index for index, line in enumerate(bare) if _GAME.fullmatch(line)]
    lengths = {index: length for index, line in enumerate(bare) if (length := _length(line)) is not None}
    if not headings and (start := gam.first_row(lines)) is not None:
        return _one_game(lines, plain, start, lengths)
    if not lengths:
        if not headings:
            raise not_a_match(say("that is not a match file"))
        # Translators: {example} is a line of the file, which is always in English.
        raise not_a_match(say("no line gives the length, such as “{example}”", example="7 point match"))
    first_length = min(lengths)
    headings = [index for index in headings if index > first_length]
    if not headings:
        raise UnreadableMatch(
            say("that match file has no games: each begins with a line such as “{example}”", example="Game 1")
        )
    if len(headings) > MAX_GAMES:
        raise too_many_games()
    if len(headings) > 1 and _is_title(lines, range(*headings[:2]), lengths):
        del headings[0]
    length_index = max(index for index in lengths if index < headings[0])
    length = lengths[length_index]

    remarks: list[Remark] = []
    # Some writers repeat the length line above each game; a new match also starts again from its first game.
    restarts = (
        index
        for before, after in pairwise(headings)
        for index in range(before, after)
        if index in lengths and (lengths[index] != length or bare[after] == bare[headings[0]])
    )
    end = next(restarts, len(lines))
    if end < len(lines):
        remarks.append(Remark(end + 1, Oddity.ANOTHER_MATCH))

    bodies = {
        start + 1: [
            (index + 1, lines[index]) for index in range(start + 1, stop) if plain[index] and index not in lengths
        ]
        for start, stop in pairwise([*(index for index in headings if index < end), end])
    }
    names, sheets = read_sheets(bodies, remarks)
    tags = _tags(plain[: headings[0]])
    return Layout(length, length_index + 1, tags, names, tuple(sheets), _has_columns(sheets, lines), tuple(remarks))


def _one_game(lines: Sequence[str], plain: Sequence[str], start: int, lengths: Mapping[int, int]) -> Layout:
    """A `.gam`. A length line that is added above its names is believed."""
    body = gam.headed(["" if index in lengths else line for index, line in enumerate(lines)], start)
    remarks: list[Remark] = []
    if stated := [index for index in lengths if index < start]:
        length, length_line = lengths[stated[-1]], stated[-1] + 1
    else:
        length, length_line = 0, body[0][0]
        remarks.append(Remark(length_line, Oddity.NO_LENGTH))
    names, sheets = read_sheets({body[0][0]: body}, remarks)
    tags = _tags(plain[:start])
    return Layout(length, length_line, tags, names, tuple(sheets), _has_columns(sheets, lines), tuple(remarks))


def _tags(head: Sequence[str]) -> dict[str, Tag]:
    found = ((number, _TAG.fullmatch(line)) for number, line in enumerate(head, 1))
    return {tag[1].replace(" ", ""): Tag(number, tag[2].strip()) for number, tag in found if tag}


def _is_title(lines: Sequence[str], game: range, lengths: Container[int]) -> bool:
    """Whether what looks like a match's first game is only words above the real length line."""
    return any(index in lengths for index in game) and not any(_ROLL.search(lines[index]) for index in game)


def _length(line: str) -> int | None:
    if found := _LENGTH.fullmatch(line):
        return int(found[1] or found[2])
    return 0 if _MONEY.fullmatch(line) else None


def _has_columns(sheets: list[Sheet], lines: Sequence[str]) -> bool:
    cells = [cell for sheet in sheets for cell in sheet.cells]
    results = [cell for cell in cells if cell.kind is Kind.WIN and cell.alone]
    if any(cell.column >= RIGHT_COLUMN for cell in results):
        return True
    if any(cell.column < 2 for cell in results):
        # Some writers put it there, but so does pasting that trims lines or squeezes spaces.
        rows = [lines[cell.line - 1] for cell in cells]
        return any(row.startswith(" ") for row in rows) and any("  " in row for row in rows)
    return any(cell.alone and cell.column >= RIGHT_COLUMN for cell in cells) or not any(
        "\t" in lines[cell.line - 1] or "  " not in lines[cell.line - 1] for cell in results
    )
