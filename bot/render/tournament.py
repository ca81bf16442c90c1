"""A page of a tournament, legible at a phone's width."""

import math
from collections.abc import Sequence
from dataclasses import astuple
from functools import cache
from itertools import accumulate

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
_FOR_CELLS, _WIDEST_CELL = 720, 100
_COLORS = Theme.CLASSIC.table
_FADED = mix(_COLORS.felt, _COLORS.label, 0.55)


def draw_page(page: Page, names: Sequence[str]) -> bytes:
    """`names` are by seeding. Winners are gold."""
    match page:
        case Tree():
            return _tree(page, names).png()
        case Column():
            return _column(page, names).png()
        case Table():
            return _table(page, names).png()


class _Sheet:
    def __init__(self, height: int, names: Sequence[str]) -> None:
        self.image = Image.new("RGB", (_WIDTH, _HEADING + height + _MARGIN), _COLORS.frame)
        self.draw = ImageDraw.Draw(self.image)
        self._names = names

    def write(self, text: str, x: float, middle: float, color: Rgb, *, centred: bool = False) -> None:
        self.draw.text((x, middle), text, color, font(), anchor="mm" if centred else "lm")

    def heading(self, text: str, x: float) -> None:
        self.write(_cut(text, 2 * min(x, _WIDTH - x)), x, _HEADING / 2, _COLORS.quiet_label, centred=True)

    def entry(self, seeding: int, x: float, middle: float, width: float, color: Rgb) -> None:
        name = drawable(self._names[seeding - 1])
        self.write(_cut(f"{seeding} {name}", width) if name else f"No. {seeding}", x, middle, color)

    def card(self, fixture: Fixture, left: float, middle: float, width: float) -> None:
        self.draw.rounded_rectangle((left, middle - _LINE, left + width, middle + _LINE), 8, _COLORS.felt)
        self.draw.line((left, middle, left + width, middle), _COLORS.tray, 2)
        for seeding, y in zip(fixture.sides, (middle - _LINE / 2, middle + _LINE / 2), strict=True):
            if seeding:
                color = _COLORS.accent if seeding == fixture.winner else _FADED if fixture.is_decided else _COLORS.label
                self.entry(seeding, left + 8, y, width - 14, color)
            elif fixture.is_decided:
                self.write("bye", left + 8, y, _FADED)

    def png(self) -> bytes:
        return encode_png(_palette().index(self.image))


@cache
def _palette() -> Palette:
    return Palette((*astuple(_COLORS), _FADED))


def _cut(text: str, width: float) -> str:
    shortened = (f"{text[:keep].rstrip()}…" for keep in range(len(text) - 1, -1, -1))
    return (
        text if font().getlength(text) <= width else next(each for each in shortened if font().getlength(each) <= width)
    )


def _tree(tree: Tree, names: Sequence[str]) -> _Sheet:
    sheet = _Sheet(_PITCH * len(tree.columns[0].fixtures), names)
    step = (_WIDTH - _MARGIN) / len(tree.columns)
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
    sheet = _Sheet(_PITCH * rows, names)
    sheet.heading(column.title, _WIDTH / 2)
    for index, fixture in enumerate(column.fixtures):
        half, row = divmod(index, rows)
        sheet.card(fixture, _MARGIN + half * step, _HEADING + _PITCH * (row + 0.5), step - _MARGIN)
    return sheet


def _table(table: Table, names: Sequence[str]) -> _Sheet:
    sheet = _Sheet(_ROW * len(table.lines), names)
    needed = [max(font().getlength(each), font().getlength("W")) + 8 for each in table.headings]
    spare = max(_FOR_CELLS - sum(needed), 0) / len(needed)
    widths = [min(each + spare, _WIDEST_CELL) for each in needed]
    edges = list(accumulate(widths, initial=_WIDTH - _MARGIN - sum(widths)))
    for heading, left, width in zip(table.headings, edges, widths, strict=False):
        sheet.heading(heading, left + width / 2)
    sheet.write(table.title, _MARGIN + 10, _HEADING / 2, _COLORS.quiet_label)
    for index, line in enumerate(table.lines):
        top, color = _HEADING + index * _ROW, _FADED if line.is_out else _COLORS.label
        sheet.draw.rounded_rectangle((_MARGIN, top + 2, _WIDTH - _MARGIN, top + _ROW - 2), 8, _COLORS.felt)
        name_ends = edges[0] - (2 * _ARROW + 8) * bool(line.moves)
        sheet.entry(line.seeding, _MARGIN + 10, top + _ROW / 2, name_ends - _MARGIN - 14, color)
        if line.moves:
            arrow = edges[0] - _ARROW - 4, top + _ROW / 2 + 3 * line.moves, _ARROW
            sheet.draw.regular_polygon(arrow, 3, 90 - 90 * line.moves, _COLORS.accent if line.moves > 0 else _FADED)
        for cell, left, width in zip(line.cells, edges, widths, strict=False):
            if cell == SELF:
                sheet.draw.rectangle((left, top + 2, left + width, top + _ROW - 2), _COLORS.tray)
            else:
                ink = _COLORS.accent if cell == WON else color if cell.isdigit() else _FADED
                sheet.write(cell, left + width / 2, top + _ROW / 2, ink, centred=True)
    return sheet
