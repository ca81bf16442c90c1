"""The lines of each game, read into a score and a sheet of cells."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from engine.color import ByColor, Color
from engine.formats.errors import too_many_actions, too_many_games
from engine.formats.limits import MAX_ACTIONS, MAX_GAMES, MAX_LINE_CHARACTERS
from engine.formats.notes import Oddity, Remark
from engine.formats.written.cells import RIGHT_COLUMN, Cell, Kind, read_row

MAX_NAME_CHARACTERS = 60

_LEFT_SCORE = re.compile(r":\s*([0-9]{1,6})(?:\s+|$)")
_GLUED_LEFT_SCORE = re.compile(r"(?<=.{25}) : ([0-9]{1,2})")
"""GNU Backgammon leaves no space after a left name and score that fill their column."""
_RATING = re.compile(r",\s?[0-9]+(?:[./][0-9]+)*$")
_MOVES = re.compile(r"[0-9]/[0-9o]")
_SCORE_CELL = re.compile(r"(\s*[0-9]{1,4}[).])(?![0-9])(.*?):\s*[0-9]{1,6}(?=\s+[1-6]-?[1-6] ?:|\s+[Ww]ins\b|$)")
_DICE = re.compile(r"(?<!\S)[0-9]-?[0-9]$")

_Body = list[tuple[int, str]]
"""Lines, each with its number."""


@dataclass(frozen=True, slots=True)
class Sheet:
    """One game as written. White is the first game's left player."""

    line: int
    """The score line, or the heading if there is none."""
    score: ByColor[int] | None
    cells: tuple[Cell, ...]


def read_sheets(bodies: Mapping[int, _Body], remarks: list[Remark]) -> tuple[ByColor[str], list[Sheet]]:
    """The players' names and the games, from what stands under each heading, by the heading's line."""
    names: ByColor[str] | None = None
    sheets = []
    for sheet, players in _games(bodies, remarks):
        names = names or players
        if names and players and _folded(players) != _folded(names):
            if _folded(players) == _folded(names)[::-1]:
                sheet = _swapped(sheet)
            else:
                remarks.append(Remark(sheet.line, Oddity.OTHER_NAMES))
        sheets.append(sheet)
        if len(sheets) > MAX_GAMES:
            raise too_many_games()
    return names or ByColor("", ""), sheets


def is_score_line(line: str) -> bool:
    return _players(line) is not None


def _games(bodies: Mapping[int, _Body], remarks: list[Remark]) -> Iterator[tuple[Sheet, ByColor[str] | None]]:
    room = MAX_ACTIONS
    for heading, body in bodies.items():
        while True:
            sheet, players, body = _sheet(heading, body, remarks, room)
            room -= len(sheet.cells)
            yield sheet, players
            if not body:
                break
            heading = body[0][0]
            remarks.append(Remark(heading, Oddity.NO_HEADING))


def _sheet(heading: int, body: _Body, remarks: list[Remark], room: int) -> tuple[Sheet, ByColor[str] | None, _Body]:
    """One game, the names on its score line, and the lines of any further game whose heading was not recognised."""
    score_line, names, score = heading, None, None
    cells: list[Cell] = []
    rest: _Body = []
    after_result, has_skipped = 0, False
    for index, (number, written) in enumerate(body):
        line = _without_leftover(written, names)
        if line != written:
            remarks.append(Remark(number, Oddity.COPIED_SCORE))
        if not score and not cells and (players := _players(line)):
            score_line, (names, score) = number, players
        elif line.lstrip().startswith((";", "#")):
            if line.lower().replace(" ", "")[1:].startswith("setpos"):
                cells.append(Cell(number, Kind.SET_UP))
        elif len(line) <= MAX_LINE_CHARACTERS and (row := read_row(number, line)) is not None:
            if after_result and any(cell.dice and _MOVES.search(cell.text) for cell in row):
                rest = body[after_result:]
                cells = [cell for cell in cells if cell.line < rest[0][0]]
                break
            cells += row
            after_result = index + 1 if any(cell.kind is Kind.WIN for cell in row) else after_result
        elif after_result:
            continue
        elif _MOVES.search(line):
            cells.append(Cell(number, Kind.UNREADABLE))
        elif not has_skipped and any(character.isalnum() for character in line):
            has_skipped = True
            remarks.append(Remark(number, Oddity.STRAY_LINE))
        if len(cells) > room:
            raise too_many_actions()
    # A row starts on the left, so a lone opening above a full row is the right player's wherever it stands.
    if len(cells) > 1 and cells[0].alone and not cells[1].alone and cells[0].line < cells[1].line:
        cells[0] = replace(cells[0], by=Color.RED)
    return Sheet(score_line, score, tuple(cells)), names, rest


def _without_leftover(line: str, names: ByColor[str] | None) -> str:
    """Some transcribers' empty left cell, as when the right player opens, is filled from the score line above it."""
    found = _SCORE_CELL.match(line) if names and len(line) <= MAX_LINE_CHARACTERS else None
    if not names or not found:
        return line
    name = player_name(found[2])
    # Dice followed by a broken play look the same, and so does a row that is cut off in its right cell.
    is_name = name.casefold() == names.white.casefold() or not (":" in name or "/" in name or _DICE.search(name))
    return found[1] + " " * RIGHT_COLUMN + line[found.end() :] if is_name else line


def _players(line: str) -> tuple[ByColor[str], ByColor[int]] | None:
    if len(line) > MAX_LINE_CHARACTERS or line.startswith((";", "# ")):
        return None
    ends = [each.end() for each in _LEFT_SCORE.finditer(line)][1:]
    line = next((line[:end] for end in ends if line.startswith((";", "# "), end)), line)
    rest, _, right_score = line.rpartition(":")
    splits = list(_LEFT_SCORE.finditer(rest)) or list(_GLUED_LEFT_SCORE.finditer(rest))
    if not splits or not re.fullmatch(r"[0-9]{1,6}", right_score.strip()):
        return None
    # A name may hold a colon and a number too, but the gap between the columns is wider.
    split = max(splits, key=lambda each: len(each[0].expandtabs()) - len(each[0].rstrip()))
    names = ByColor(player_name(rest[: split.start()]), player_name(rest[split.end() :]))
    return names, ByColor(int(split[1]), int(right_score))


def player_name(text: str) -> str:
    words = text[:MAX_LINE_CHARACTERS].split()
    printable = "".join(character for character in " ".join(words) if character.isprintable())
    return unicodedata.normalize("NFC", _RATING.sub("", printable))[:MAX_NAME_CHARACTERS].strip()


def _folded(names: ByColor[str]) -> tuple[str, str]:
    return names.white.casefold(), names.red.casefold()


def _swapped(sheet: Sheet) -> Sheet:
    score = sheet.score and ByColor(sheet.score.red, sheet.score.white)
    return Sheet(sheet.line, score, tuple(replace(cell, by=cell.by.opponent) for cell in sheet.cells))
