"""The layout of a match file: its tags, its length, and a sheet of cells for each game."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from engine.color import ByColor, Color
from engine.formats.cells import RIGHT_COLUMN, Cell, Kind, read_row
from engine.formats.errors import UnreadableMatch
from engine.formats.limits import MAX_GAMES
from engine.formats.notes import Note
from engine.formats.text import HOW_TO_EXPORT

MAX_NAME_CHARACTERS = 60
_MAX_LINE_CHARACTERS = 500  # Nothing longer is searched, which keeps every pattern's cost in proportion to the file.

_GAME = re.compile(r"game ?#?[0-9]{1,6}(?: of [0-9]+)?[:.]?(?: \([a-z -]*\))?")
_LENGTH = re.compile(r"([0-9]{1,4})[ -]?(?:points?|pts?\.?) match[.:]?|match to ([0-9]{1,4})(?: points?)?")
_MONEY = re.compile(r"(?:money|unlimited) ?(?:session|game|play|match)s?")
_TAG = re.compile(r'[;#]? ?\[ ?([^"\]]+)"(.*)" ?\]')
_LEFT_SCORE = re.compile(r":\s*([0-9]{1,6})(?:\s+|$)")
_RATING = re.compile(r",\s?[0-9]+(?:[./][0-9]+)*$")
_MOVES = re.compile(r"[0-9]/[0-9o]")


class Tag(NamedTuple):
    line: int
    value: str


@dataclass(frozen=True, slots=True)
class Sheet:
    """One game as written. White is the first game's left player."""

    line: int
    """The score line, or the heading if there is none."""
    score: ByColor[int] | None
    cells: tuple[Cell, ...]


@dataclass(frozen=True, slots=True)
class Layout:
    length: int
    length_line: int
    tags: Mapping[str, Tag]
    """By name, in lower case and without spaces. Values are in lower case too."""
    names: ByColor[str]
    sheets: tuple[Sheet, ...]
    has_columns: bool
    """False if the spacing was lost, so that a lone cell on the left may be either player's."""
    notes: tuple[Note, ...]


def read_layout(lines: Sequence[str]) -> Layout:
    plain = [" ".join(line.lower().split())[:_MAX_LINE_CHARACTERS] for line in lines]
    headings = [index for index, line in enumerate(plain) if _GAME.fullmatch(line)]
    lengths = {index: length for index, line in enumerate(plain) if (length := _length(line)) is not None}
    if not lengths:
        lack = "no line gives the length, such as “7 point match”" if headings else "that is not a match file"
        raise UnreadableMatch(f"{lack}, so {HOW_TO_EXPORT}")
    first_length = min(lengths)
    headings = [index for index in headings if index > first_length]
    if not headings:
        raise UnreadableMatch("that match file has no games: each begins with a line such as “Game 1”")
    if len(headings) > MAX_GAMES:
        raise UnreadableMatch(f"that file has over {MAX_GAMES} games: split it into shorter ones")
    length_index = max(index for index in lengths if index < headings[0])
    length = lengths[length_index]

    notes: list[Note] = []
    # Some writers repeat the length line above each game; a new match also starts again from its first game.
    restarts = (
        index
        for before, after in pairwise(headings)
        for index in range(before, after)
        if index in lengths and (lengths[index] != length or plain[after] == plain[headings[0]])
    )
    end = next(restarts, len(lines))
    if end < len(lines):
        notes.append(Note(end + 1, "another match begins here, and only the first is read"))

    names: ByColor[str] | None = None
    sheets = []
    for start, stop in pairwise([*(index for index in headings if index < end), end]):
        body = [(index + 1, lines[index]) for index in range(start + 1, stop) if plain[index] and index not in lengths]
        sheet, players = _sheet(start + 1, body, notes)
        names = names or players
        if names and players and _folded(players) != _folded(names):
            if _folded(players) == _folded(names)[::-1]:
                sheet = _swapped(sheet)
            else:
                notes.append(
                    Note(sheet.line, "the names differ from the first game's, and are taken to be the same two")
                )
        sheets.append(sheet)
    tags = {
        tag[1].replace(" ", ""): Tag(index + 1, tag[2].strip())
        for index in range(headings[0])
        if (tag := _TAG.fullmatch(plain[index]))
    }
    names = names or ByColor("", "")
    return Layout(
        length,
        length_index + 1,
        tags,
        ByColor(names.white or "Left", names.red or "Right"),
        tuple(sheets),
        _has_columns(sheets, lines),
        tuple(notes),
    )


def _length(line: str) -> int | None:
    if found := _LENGTH.fullmatch(line):
        return int(found[1] or found[2])
    return 0 if _MONEY.fullmatch(line) else None


def _sheet(heading: int, body: list[tuple[int, str]], notes: list[Note]) -> tuple[Sheet, ByColor[str] | None]:
    score_line, names, score = heading, None, None
    cells: list[Cell] = []
    has_result = has_skipped = False
    for number, line in body:
        if not score and not cells and (players := _players(line)):
            score_line, (names, score) = number, players
        elif line.lstrip().startswith((";", "#")):
            if line.lower().replace(" ", "")[1:].startswith("setpos"):
                cells.append(Cell(number, Kind.SET_UP))
        elif len(line) <= _MAX_LINE_CHARACTERS and (row := read_row(number, line)) is not None:
            cells += row
            has_result = has_result or any(cell.kind is Kind.WIN for cell in row)
        elif has_result:
            continue
        elif _MOVES.search(line):
            cells.append(Cell(number, Kind.UNREADABLE))
        elif not has_skipped and any(character.isalnum() for character in line):
            has_skipped = True
            notes.append(Note(number, "this line is not a row of moves, so it and any others like it are skipped"))
    # A row starts on the left, so a lone opening above a full row is the right player's wherever it stands.
    if len(cells) > 1 and cells[0].alone and not cells[1].alone and cells[0].line < cells[1].line:
        cells[0] = replace(cells[0], by=Color.RED)
    return Sheet(score_line, score, tuple(cells)), names


def _players(line: str) -> tuple[ByColor[str], ByColor[int]] | None:
    if len(line) > _MAX_LINE_CHARACTERS or line.startswith((";", "# ")):
        return None
    rest, _, right_score = line.rpartition(":")
    splits = list(_LEFT_SCORE.finditer(rest))
    if not splits or not re.fullmatch(r"[0-9]{1,6}", right_score.strip()):
        return None
    # A name may hold a colon and a number too, but the gap between the columns is wider.
    split = max(splits, key=lambda each: len(each[0].expandtabs()) - len(each[0].rstrip()))
    names = ByColor(_name(rest[: split.start()]), _name(rest[split.end() :]))
    return names, ByColor(int(split[1]), int(right_score))


def _name(text: str) -> str:
    printable = "".join(character for character in " ".join(text.split()) if character.isprintable())
    return unicodedata.normalize("NFC", _RATING.sub("", printable))[:MAX_NAME_CHARACTERS].strip()


def _folded(names: ByColor[str]) -> tuple[str, str]:
    return names.white.casefold(), names.red.casefold()


def _swapped(sheet: Sheet) -> Sheet:
    score = sheet.score and ByColor(sheet.score.red, sheet.score.white)
    return Sheet(sheet.line, score, tuple(replace(cell, by=cell.by.opponent) for cell in sheet.cells))


def _has_columns(sheets: list[Sheet], lines: Sequence[str]) -> bool:
    cells = [cell for sheet in sheets for cell in sheet.cells]
    results = [cell for cell in cells if cell.kind is Kind.WIN and cell.alone]
    if any(cell.column >= RIGHT_COLUMN for cell in results):
        return True
    if any(cell.column < 2 for cell in results):
        return False
    return any(cell.alone and cell.column >= RIGHT_COLUMN for cell in cells) or not any(
        "\t" in lines[cell.line - 1] or "  " not in lines[cell.line - 1] for cell in results
    )
