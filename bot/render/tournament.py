"""A knockout's bracket and a round robin's cross table, legible at a phone's width."""

import math
from collections.abc import Collection, Sequence

from PIL import Image, ImageDraw

from bot.render.palette import Rgb, mix
from bot.render.png import encode_png
from bot.render.text import text_mask
from bot.render.theme import Theme
from engine.bracket import Fixture, Format, ranking

_WIDTH, _MARGIN, _HEADING = 1000, 20, 64
_LINE, _TEXT_PX = 46, 30
_TREE_ROUNDS = 4
"""More columns than this would make the names too small, so earlier rounds are drawn one at a time."""
_COLORS = Theme.CLASSIC.table
_FADED = mix(_COLORS.felt, _COLORS.label, 0.55)


def can_draw(name: str) -> bool:
    """The bundled font covers ASCII alone. Any other name is drawn as its seeding."""
    return name.isascii() and name.isprintable() and bool(name.strip())


def round_name(number: int, rounds: int) -> str:
    return {0: "Final", 1: "Semi-finals", 2: "Quarter-finals"}.get(rounds - number, f"Round {number}")


class _Sheet:
    def __init__(self, height: int, names: Sequence[str]) -> None:
        self.image = Image.new("RGB", (_WIDTH, height), _COLORS.frame)
        self.draw = ImageDraw.Draw(self.image)
        self._names = names

    def write(self, text: str, x: float, middle: float, color: Rgb, *, centred: bool = False) -> None:
        mask = text_mask(text, _TEXT_PX)
        self.image.paste(color, (round(x - mask.width / 2 * centred), round(middle - mask.height / 2)), mask)

    def entry(self, seeding: int, x: float, middle: float, width: float, color: Rgb) -> None:
        name = self._names[seeding - 1]
        if not can_draw(name):
            self.write(f"No. {seeding}", x, middle, color)
            return
        number = f"{seeding} "
        label = next(
            each
            for each in (number + name, *(f"{number}{name[:keep].rstrip()}." for keep in range(len(name), -1, -1)))
            if text_mask(each, _TEXT_PX).width <= width
        )
        self.write(label, x, middle, color)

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
        return encode_png(self.image.quantize(128, dither=Image.Dither.NONE))


def draw_bracket(names: Sequence[str], fixtures: Collection[Fixture]) -> bytes:
    """`names` are by seeding. Winners are gold."""
    rounds = Format.KNOCKOUT.rounds(len(names))
    known = {(each.round, each.slot): each for each in fixtures}
    first = max(rounds - _TREE_ROUNDS + 1, 1)
    earliest_open = min((each.round for each in fixtures if not each.is_decided), default=rounds)
    if earliest_open < first:
        return _draw_round(names, known, earliest_open, rounds)
    pitch, columns = 2 * _LINE + 16, rounds - first + 1
    sheet = _Sheet(_HEADING + pitch * 2 ** (columns - 1) + _MARGIN, names)
    step = (_WIDTH - _MARGIN) / columns
    for column, number in enumerate(range(first, rounds + 1)):
        left, width = _MARGIN + column * step, step - _MARGIN
        sheet.write(round_name(number, rounds), left + width / 2, _HEADING / 2, _COLORS.quiet_label, centred=True)
        for slot in range(2 ** (rounds - number)):
            middle = _HEADING + pitch * 2**column * (slot + 0.5)
            sheet.card(_fixture_at(known, number, slot), left, middle, width)
            if number < rounds:
                onward, corner = _HEADING + pitch * 2**column * (slot // 2 * 2 + 1), left + width + _MARGIN / 2
                path = (left + width, middle, corner, middle, corner, onward, left + step, onward)
                sheet.draw.line(path, _COLORS.trim, 3)
    return sheet.png()


def draw_cross_table(names: Sequence[str], fixtures: Collection[Fixture], withdrawn: Collection[int]) -> bytes:
    """In the present order. A column is headed by the opponent's seeding."""
    order = ranking(len(names), fixtures, withdrawn)
    row_height, cell = 60, min(100, 620 // len(names))
    cells_left = _WIDTH - _MARGIN - 90 - cell * len(names)
    sheet = _Sheet(_HEADING + row_height * len(names) + _MARGIN, names)
    centres = {seeding: cells_left + cell * (index + 0.5) for index, seeding in enumerate(order)}
    for text, x in [*((str(seeding), x) for seeding, x in centres.items()), ("Wins", _WIDTH - _MARGIN - 44)]:
        sheet.write(text, x, _HEADING / 2, _COLORS.quiet_label, centred=True)
    for index, seeding in enumerate(order):
        top = _HEADING + index * row_height
        middle = top + row_height / 2
        sheet.draw.rounded_rectangle((_MARGIN, top + 2, _WIDTH - _MARGIN, top + row_height - 2), 8, _COLORS.felt)
        sheet.draw.rectangle(
            (centres[seeding] - cell / 2, top + 2, centres[seeding] + cell / 2, top + row_height - 2), _COLORS.tray
        )
        sheet.entry(
            seeding, _MARGIN + 10, middle, cells_left - _MARGIN - 14, _FADED if seeding in withdrawn else _COLORS.label
        )
        for fixture in fixtures:
            if seeding in fixture.sides:
                other = next(side for side in fixture.sides if side and side != seeding)
                mark = "..." if not fixture.is_decided else "W" if fixture.winner == seeding else "L"
                sheet.write(mark, centres[other], middle, _COLORS.accent if mark == "W" else _FADED, centred=True)
        wins = sum(each.winner == seeding for each in fixtures)
        sheet.write(str(wins), _WIDTH - _MARGIN - 44, middle, _COLORS.label, centred=True)
    return sheet.png()


def _draw_round(names: Sequence[str], known: dict[tuple[int, int], Fixture], number: int, rounds: int) -> bytes:
    fixtures = [_fixture_at(known, number, slot) for slot in range(2 ** (rounds - number))]
    columns = 4 if len(fixtures) > 16 else 2
    pitch, step, rows = 2 * _LINE + 16, (_WIDTH - _MARGIN) / columns, math.ceil(len(fixtures) / columns)
    sheet = _Sheet(_HEADING + pitch * rows + _MARGIN, names)
    sheet.write(f"Round {number} of {rounds}", _WIDTH / 2, _HEADING / 2, _COLORS.quiet_label, centred=True)
    for index, fixture in enumerate(fixtures):
        column, row = divmod(index, rows)
        sheet.card(fixture, _MARGIN + column * step, _HEADING + pitch * (row + 0.5), step - _MARGIN)
    return sheet.png()


def _fixture_at(known: dict[tuple[int, int], Fixture], number: int, slot: int) -> Fixture:
    """One that does not exist yet shows whoever has already reached it."""
    upper, lower = (known.get((number - 1, 2 * slot + side)) for side in (0, 1))
    sides = upper.winner if upper else None, lower.winner if lower else None
    return known.get((number, slot)) or Fixture(number, slot, sides)
