"""A page of a tournament, legible at a phone's width."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import astuple
from functools import cache
from itertools import accumulate
from string import ascii_letters
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.render.names import drawable, font
from bot.render.palette import Palette, Rgb, mix
from bot.render.png import encode_png
from bot.render.theme import Theme
from engine.events.field import Fixture
from engine.events.pages import SELF, WON, Column, Page, Table, Tree

_WIDTH, _MARGIN, _HEADING = 1000, 20, 64
_LINE, _ROW, _ARROW = 46, 56, 15
_PITCH = 2 * _LINE + 16
_PLACE, _NARROWEST_CELL, _CELL_GAP = 70, 50, 18
_FOR_CELLS = 520
"""The least that they share, which leaves room for a long name."""
_COLORS = Theme.CLASSIC.table
_FADED = mix(_COLORS.felt, _COLORS.label, 0.55)


class Drawing(NamedTuple):
    png: bytes
    letters: dict[int, str]
    """By seeding, for those whose names it cannot draw, or cuts so short that they look alike. It needs a key."""


def draw_page(page: Page, names: Sequence[str]) -> Drawing:
    """`names` are by seeding. Winners are gold."""
    match page:
        case Tree():
            return _tree(page, names).finish()
        case Column():
            return _column(page, names).finish()
        case Table():
            return _table(page, names).finish()


class _Entry(NamedTuple):
    seeding: int
    x: float
    middle: float
    color: Rgb


class _Sheet:
    def __init__(self, height: int, names: Sequence[str], name_width: float) -> None:
        self.image = Image.new("RGB", (_WIDTH, _HEADING + height + _MARGIN), _COLORS.frame)
        self.draw = ImageDraw.Draw(self.image)
        self.entries: list[_Entry] = []
        """They are written last, when it is known which would look alike."""
        self._names = names
        self._name_width = name_width

    def write(self, text: str, x: float, middle: float, color: Rgb, *, centred: bool = False) -> None:
        self.draw.text((x, middle), text, color, font(), anchor="mm" if centred else "lm")

    def heading(self, text: str, x: float) -> None:
        self.write(_cut(text, 2 * min(x, _WIDTH - x)), x, _HEADING / 2, _COLORS.quiet_label, centred=True)

    def card(self, fixture: Fixture, left: float, middle: float, width: float) -> None:
        self.draw.rounded_rectangle((left, middle - _LINE, left + width, middle + _LINE), 8, _COLORS.felt)
        self.draw.line((left, middle, left + width, middle), _COLORS.tray, 2)
        for seeding, y in zip(fixture.sides, (middle - _LINE / 2, middle + _LINE / 2), strict=True):
            if seeding:
                color = _COLORS.accent if seeding == fixture.winner else _FADED if fixture.is_decided else _COLORS.label
                self.entries.append(_Entry(seeding, left + 8, y, color))
            elif fixture.is_decided:
                self.write("bye", left + 8, y, _FADED)

    def finish(self) -> Drawing:
        letters = self._letters()
        for seeding, x, middle, color in self.entries:
            self.write(self._label(seeding, letters), x, middle, color)
        return Drawing(encode_png(_palette().index(self.image)), letters)

    def _label(self, seeding: int, letters: Mapping[int, str]) -> str:
        name = drawable(self._names[seeding - 1])
        return _cut(f"[{letters[seeding]}] {name}" if seeding in letters else name, self._name_width)

    def _letters(self) -> dict[int, str]:
        """In the order of seeding, so that they change little from one result to the next."""
        labels = {each.seeding: self._label(each.seeding, {}) for each in sorted(self.entries)}
        drawn_so = defaultdict(set)
        for seeding, label in labels.items():
            drawn_so[label].add(self._names[seeding - 1])
        unclear = (seeding for seeding, label in labels.items() if not label or len(drawn_so[label]) > 1)
        return dict(zip(unclear, ascii_letters.swapcase(), strict=False))


@cache
def _palette() -> Palette:
    return Palette((*astuple(_COLORS), _FADED))


def _cut(text: str, width: float) -> str:
    shortened = (f"{text[:keep].rstrip()}…" for keep in range(len(text) - 1, -1, -1))
    return (
        text if font().getlength(text) <= width else next(each for each in shortened if font().getlength(each) <= width)
    )


def _tree(tree: Tree, names: Sequence[str]) -> _Sheet:
    step = (_WIDTH - _MARGIN) / len(tree.columns)
    sheet = _Sheet(_PITCH * len(tree.columns[0].fixtures), names, step - _MARGIN - 14)
    for index, column in enumerate(tree.columns):
        left, width, pitch = _MARGIN + index * step, step - _MARGIN, _PITCH * 2**index
        sheet.heading(column.title, left + width / 2)
        for slot, fixture in enumerate(column.fixtures):
            middle = _HEADING + pitch * (slot + 0.5)
            sheet.card(fixture, left, middle, width)
            if len(column.fixtures) > 1:
                onward, corner = _HEADING + pitch * (slot // 2 * 2 + 1), left + width + _MARGIN / 2
                path = (left + width, middle, corner, middle, corner, onward, left + step, onward)
                sheet.draw.line(path, _COLORS.trim, 3)
    return sheet


def _column(column: Column, names: Sequence[str]) -> _Sheet:
    """Drawn in two halves, side by side."""
    step, rows = (_WIDTH - _MARGIN) / 2, math.ceil(len(column.fixtures) / 2)
    sheet = _Sheet(_PITCH * rows, names, step - _MARGIN - 14)
    sheet.heading(column.title, _WIDTH / 2)
    for index, fixture in enumerate(column.fixtures):
        half, row = divmod(index, rows)
        sheet.card(fixture, _MARGIN + half * step, _HEADING + _PITCH * (row + 0.5), step - _MARGIN)
    return sheet


def _table(table: Table, names: Sequence[str]) -> _Sheet:
    columns = zip(table.headings, *(line.cells for line in table.lines), strict=True)
    widths = [max(max(map(font().getlength, each)) + _CELL_GAP, _NARROWEST_CELL) for each in columns]
    widths = [each + max(_FOR_CELLS - sum(widths), 0) / len(widths) for each in widths]
    edges = list(accumulate(widths, initial=_WIDTH - _MARGIN - sum(widths)))
    name_ends = edges[0] - (2 * _ARROW + 8) * any(line.moves for line in table.lines)
    sheet = _Sheet(_ROW * len(table.lines), names, name_ends - _MARGIN - _PLACE - 4)
    for heading, left, width in zip(table.headings, edges, widths, strict=False):
        sheet.heading(heading, left + width / 2)
    sheet.write(table.title, _MARGIN + 10, _HEADING / 2, _COLORS.quiet_label)
    for index, line in enumerate(table.lines):
        top, color = _HEADING + index * _ROW, _FADED if line.is_out else _COLORS.label
        sheet.draw.rounded_rectangle((_MARGIN, top + 2, _WIDTH - _MARGIN, top + _ROW - 2), 8, _COLORS.felt)
        sheet.write(str(line.place), _MARGIN + _PLACE / 2, top + _ROW / 2, _FADED, centred=True)
        sheet.entries.append(_Entry(line.seeding, _MARGIN + _PLACE, top + _ROW / 2, color))
        if line.moves:
            arrow = edges[0] - _ARROW - 4, top + _ROW / 2 + 3 * line.moves, _ARROW
            sheet.draw.regular_polygon(arrow, 3, 90 - 90 * line.moves, _COLORS.accent if line.moves > 0 else _FADED)
        for cell, left, width in zip(line.cells, edges, widths, strict=False):
            if cell == SELF:
                sheet.draw.rectangle((left, top + 2, left + width, top + _ROW - 2), _COLORS.tray)
            else:
                ink = _COLORS.accent if cell == WON else color if cell[:1].isdigit() else _FADED
                sheet.write(cell, left + width / 2, top + _ROW / 2, ink, centred=True)
    return sheet
