"""A page of a tournament, legible at a phone's width."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import astuple
from functools import cache
from itertools import accumulate, pairwise
from string import ascii_letters

from PIL import Image, ImageDraw, ImageFont

from bot.render.names import drawable, font
from bot.render.palette import Palette, Rgb, mix
from bot.render.png import encode_png
from bot.render.theme import Theme
from engine.events.field import Fixture
from engine.events.pages import SELF, WON, Column, Page, Table, Tree, entrants_on
from engine.text import PLAIN_ENGLISH, Language, Text, Words, say

_WIDTH, _MARGIN, _HEADING = 1000, 20, 64
_LINE, _ROW, _ARROW = 46, 56, 15
_PITCH, _CARD_PADDING = 2 * _LINE + 16, 14
_PLACE, _NARROWEST_CELL, _CELL_GAP = 70, 50, 18
_FOR_CELLS = 520
"""The least that they share, which leaves room for a long name."""
_SECOND_LINE, _SMALLEST_PX = 36, 22
_COLORS = Theme.CLASSIC.table
_FADED = mix(_COLORS.felt, _COLORS.label, 0.55)
# Translators: drawn in a bracket in the place of an opponent, for a player who goes through without playing.
_BYE = say("bye")


def key_letters(page: Page, names: Sequence[Words]) -> dict[int, str]:
    """By seeding, for those whose names it cannot draw, or cuts so short that they look alike. They need a key.

    They are the same in every language, and go by seeding, so that they change little from one result to the next.
    """
    width = _name_width(page)
    labels = {each: _cut(drawable(str(names[each - 1])), width) for each in sorted(entrants_on(page))}
    drawn_so = defaultdict(set)
    for seeding, label in labels.items():
        drawn_so[label].add(str(names[seeding - 1]))
    unclear = (seeding for seeding, label in labels.items() if not label or len(drawn_so[label]) > 1)
    return dict(zip(unclear, ascii_letters.swapcase(), strict=False))


def draw_page(page: Page, names: Sequence[Words], letters: Mapping[int, str], language: Language) -> bytes:
    """`names` are by seeding, and `letters` are their `key_letters`. Winners are gold."""
    labels, width = {}, _name_width(page)
    for seeding in entrants_on(page):
        name = drawable(_worded(names[seeding - 1], language))
        labels[seeding] = _cut(f"[{letters[seeding]}] {name}" if seeding in letters else name, width)
    match page:
        case Tree():
            sheet = _tree(page, labels, language)
        case Column():
            sheet = _column(page, labels, language)
        case Table():
            sheet = _table(page, labels, language)
    return encode_png(_palette().index(sheet.image))


class _Sheet:
    def __init__(self, height: int, labels: Mapping[int, str], language: Language) -> None:
        self.image = Image.new("RGB", (_WIDTH, height + _MARGIN), _COLORS.frame)
        self.draw = ImageDraw.Draw(self.image)
        self._labels = labels
        self._language = language

    def write(self, words: Words, x: float, middle: float, color: Rgb, room: float, *, centred: bool = False) -> None:
        """What is wider than `room` is made smaller, and cut once that would be too small to read."""
        text, face = _worded(words, self._language), font()
        if (width := face.getlength(text)) > room:
            face = face.font_variant(size=max(math.floor(face.size * room / width) - 1, _SMALLEST_PX))
        self.draw.text((x, middle), _cut(text, room, face), color, face, anchor="mm" if centred else "lm")

    def name(self, seeding: int, x: float, middle: float, color: Rgb) -> None:
        self.draw.text((x, middle), self._labels[seeding], color, font(), anchor="lm")

    def heading(self, words: Words, x: float, room: float, middle: float = _HEADING / 2) -> None:
        self.write(words, x, middle, _COLORS.quiet_label, room, centred=True)

    def card(self, fixture: Fixture, left: float, middle: float, width: float) -> None:
        self.draw.rounded_rectangle((left, middle - _LINE, left + width, middle + _LINE), 8, _COLORS.felt)
        self.draw.line((left, middle, left + width, middle), _COLORS.tray, 2)
        for seeding, y in zip(fixture.sides, (middle - _LINE / 2, middle + _LINE / 2), strict=True):
            if seeding:
                color = _COLORS.accent if seeding == fixture.winner else _FADED if fixture.is_decided else _COLORS.label
                self.name(seeding, left + 8, y, color)
            elif fixture.is_decided:
                self.write(_BYE, left + 8, y, _FADED, width - _CARD_PADDING)


@cache
def _palette() -> Palette:
    return Palette((*astuple(_COLORS), _FADED))


def _worded(words: Words, language: Language) -> str:
    """In English if the font lacks the language's script."""
    return (drawable(language.word(words)) or str(words)) if isinstance(words, Text) else words


def _cut(text: str, width: float, face: ImageFont.FreeTypeFont | None = None) -> str:
    length = (face or font()).getlength
    shortened = (f"{text[:keep].rstrip()}…" for keep in range(len(text) - 1, -1, -1))
    return text if length(text) <= width else next(each for each in shortened if length(each) <= width)


def _name_width(page: Page) -> float:
    """The same in every language, since the key depends on it."""
    if isinstance(page, Table):
        arrows = (2 * _ARROW + 8) * any(line.moves for line in page.lines)
        return _WIDTH - 2 * _MARGIN - _PLACE - 4 - arrows - _for_cells(page)
    return _step(page) - _MARGIN - _CARD_PADDING


def _step(page: Tree | Column) -> float:
    """From one column of cards to the next."""
    return (_WIDTH - _MARGIN) / (len(page.columns) if isinstance(page, Tree) else 2)


def _tree(tree: Tree, labels: Mapping[int, str], language: Language) -> _Sheet:
    step, sheet = _step(tree), _Sheet(_HEADING + _PITCH * len(tree.columns[0].fixtures), labels, language)
    for index, column in enumerate(tree.columns):
        left, width, pitch = _MARGIN + index * step, step - _MARGIN, _PITCH * 2**index
        sheet.heading(column.title, left + width / 2, width)
        for slot, fixture in enumerate(column.fixtures):
            middle = _HEADING + pitch * (slot + 0.5)
            sheet.card(fixture, left, middle, width)
            if len(column.fixtures) > 1:
                onward, corner = _HEADING + pitch * (slot // 2 * 2 + 1), left + width + _MARGIN / 2
                path = (left + width, middle, corner, middle, corner, onward, left + step, onward)
                sheet.draw.line(path, _COLORS.trim, 3)
    return sheet


def _column(column: Column, labels: Mapping[int, str], language: Language) -> _Sheet:
    """Drawn in two halves, side by side."""
    step, rows = _step(column), math.ceil(len(column.fixtures) / 2)
    sheet = _Sheet(_HEADING + _PITCH * rows, labels, language)
    sheet.heading(column.title, _WIDTH / 2, _WIDTH - 2 * _MARGIN)
    for index, fixture in enumerate(column.fixtures):
        half, row = divmod(index, rows)
        sheet.card(fixture, _MARGIN + half * step, _HEADING + _PITCH * (row + 0.5), step - _MARGIN)
    return sheet


def _needs(table: Table, language: Language) -> list[float]:
    """The width that each column takes, with its heading in that language."""
    headings = (_worded(each, language) for each in table.headings)
    columns = zip(headings, *(map(str, line.cells) for line in table.lines), strict=True)
    return [max(max(map(font().getlength, each)) + _CELL_GAP, _NARROWEST_CELL) for each in columns]


def _for_cells(table: Table) -> float:
    return max(sum(_needs(table, PLAIN_ENGLISH)), _FOR_CELLS)


def _table(table: Table, labels: Mapping[int, str], language: Language) -> _Sheet:
    """Headings that are too long to stand side by side take turns on two lines."""
    needs, room = _needs(table, language), _for_cells(table)
    if is_staggered := sum(needs) > room:
        widths = [room / len(needs)] * len(needs)
    else:
        widths = [each + (room - sum(needs)) / len(needs) for each in needs]
    edges, head = list(accumulate(widths, initial=_WIDTH - _MARGIN - room)), _HEADING + _SECOND_LINE * is_staggered
    sheet = _Sheet(head + _ROW * len(table.lines), labels, language)
    for index, (heading, (left, right)) in enumerate(zip(table.headings, pairwise(edges), strict=True)):
        x, is_low = (left + right) / 2, is_staggered and index % 2
        span = min((right - left) * (1 + is_staggered), 2 * (_WIDTH - x)) - _CELL_GAP / 2
        sheet.heading(heading, x, span, _HEADING / 2 + _SECOND_LINE * is_low)
    sheet.write(table.title, _MARGIN + 10, head - _HEADING / 2, _COLORS.quiet_label, edges[0] - _MARGIN - 10)
    for index, line in enumerate(table.lines):
        top, color = head + index * _ROW, _FADED if line.is_out else _COLORS.label
        sheet.draw.rounded_rectangle((_MARGIN, top + 2, _WIDTH - _MARGIN, top + _ROW - 2), 8, _COLORS.felt)
        sheet.write(str(line.place), _MARGIN + _PLACE / 2, top + _ROW / 2, _FADED, _PLACE, centred=True)
        sheet.name(line.seeding, _MARGIN + _PLACE, top + _ROW / 2, color)
        if line.moves:
            arrow = edges[0] - _ARROW - 4, top + _ROW / 2 + 3 * line.moves, _ARROW
            sheet.draw.regular_polygon(arrow, 3, 90 - 90 * line.moves, _COLORS.accent if line.moves > 0 else _FADED)
        for cell, left, width in zip(line.cells, edges, widths, strict=False):
            if cell == SELF:
                sheet.draw.rectangle((left, top + 2, left + width, top + _ROW - 2), _COLORS.tray)
            else:
                ink = _COLORS.accent if cell == WON else color if str(cell)[:1].isdigit() else _FADED
                sheet.write(cell, left + width / 2, top + _ROW / 2, ink, width, centred=True)
    return sheet
