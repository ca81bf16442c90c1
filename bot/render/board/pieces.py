"""The things that stand on the board, as RGBA sprites. They are cached and shared: do not modify one."""

import math
from functools import cache, lru_cache

from PIL import Image

from bot.render.board.layout import CHECKER_SIZE, PANEL_WIDTH, SLAB_PITCH
from bot.render.palette import Rgb, mix
from bot.render.sketch import CLEAR, Ink, Sketch
from bot.render.text import lettering
from bot.render.theme import Theme
from engine.color import Color

_SHADOW: Ink = (0, 0, 0, 80)
_DIAGONAL, _OTHER_DIAGONAL, _CENTRE = ((-1, 1), (1, -1)), ((-1, -1), (1, 1)), ((0, 0),)
_SPOTS = {
    1: _CENTRE,
    2: _DIAGONAL,
    3: _DIAGONAL + _CENTRE,
    4: _DIAGONAL + _OTHER_DIAGONAL,
    5: _DIAGONAL + _OTHER_DIAGONAL + _CENTRE,
    6: (*_DIAGONAL, *_OTHER_DIAGONAL, (-1, 0), (1, 0)),
}


@cache
def checker(theme: Theme, color: Color) -> Image.Image:
    side, radius = theme.side(color), CHECKER_SIZE / 2
    sketch = Sketch(65, 65)
    x = y = 32.5
    sketch.disc((x + 1, y + 2.5), radius + 0.5, _SHADOW)
    sketch.disc((x, y), radius + 0.25, side.edge)
    sketch.disc((x, y), radius - 1.25, side.shade)
    sketch.disc((x, y - 1.25), radius - 2.75, side.gleam)
    sketch.disc((x, y - 0.25), radius - 3.25, side.face)
    # A dished centre, lit from above like the rim.
    sketch.disc((x, y + 0.75), 18.5, side.gleam)
    sketch.disc((x, y - 0.75), 18.5, side.shade)
    sketch.disc((x, y + 0.25), 17.25, side.face)
    return sketch.sprite()


@cache
def vacancy(theme: Theme, color: Color) -> Image.Image:
    """A ring where a checker stood before the last play."""
    side = theme.side(color)
    sketch = Sketch(CHECKER_SIZE, CHECKER_SIZE)
    centre = (CHECKER_SIZE / 2, CHECKER_SIZE / 2)
    sketch.disc(centre, 23, (*side.gleam, 210))
    sketch.disc(centre, 20.5, CLEAR)
    return sketch.sprite()


@cache
def stack_count(theme: Theme, color: Color, count: int) -> Image.Image:
    """Covers the centre of the last checker shown."""
    side, radius = theme.side(color), 22
    sketch = Sketch(2 * radius + 1, 2 * radius + 1)
    sketch.disc((radius + 0.5, radius + 0.5), radius, side.face)
    return _labelled(sketch, str(count), 38 if count < 10 else 34, side.ink)


@cache
def slabs(theme: Theme, color: Color, count: int) -> Image.Image:
    """A pile of borne-off checkers, seen edge on."""
    side, width = theme.side(color), PANEL_WIDTH - 28
    sketch = Sketch(width, count * SLAB_PITCH)
    for slot in range(count):
        y = (slot + 0.5) * SLAB_PITCH
        sketch.tile((width / 2, y), width, SLAB_PITCH - 2, 3.5, side.gleam)
        sketch.tile((width / 2, y + 0.5), width, SLAB_PITCH - 3, 3, side.face)
    return sketch.sprite()


@cache
def die(theme: Theme, color: Color, face: int, spent: bool) -> Image.Image:
    side = theme.side(color)
    sketch = Sketch(74, 74)
    centre = (37, 37)
    if spent:
        sketch.tile(centre, 58, 58, 12, theme.table.odd_point)
    else:
        sketch.tile((38, 40), 68, 68, 15, _SHADOW)
        sketch.tile(centre, 68, 68, 15, side.edge)
        sketch.tile(centre, 65, 65, 13.5, side.shade)
        sketch.tile((37, 35.5), 63, 61, 13, side.gleam)
        sketch.tile((37, 36), 63, 60, 13, side.face)
    faded = mix(theme.table.felt, theme.table.label, 0.3)
    pitch, radius, ink = (15, 5.5, faded) if spent else (17, 6.5, side.ink)
    for column, row in _SPOTS[face]:
        sketch.disc((37 + column * pitch, 36.5 + row * pitch), radius, ink)
    return sketch.sprite()


@lru_cache(maxsize=32)
def cube(theme: Theme, value: int, offered: bool) -> Image.Image:
    """An offered cube is larger, and lit."""
    table, white = theme.table, theme.side(Color.WHITE)
    size = 74 if offered else 56
    sketch = Sketch(size, size)
    middle = size / 2
    sketch.tile((middle, middle), size, size, 10, white.edge)
    sketch.tile((middle, middle), size - 3, size - 3, 8.5, table.hit if offered else white.shade)
    sketch.tile((middle, middle - 2), size - 5, size - 8, 8, table.accent if offered else white.face)
    text = str(value)
    return _labelled(sketch, text, round(size * min(0.72, 1.25 / len(text))), white.ink, lift_px=1)


@cache
def hit_mark(theme: Theme) -> Image.Image:
    """A burst around the checker that hit: a shape, so that it does not rely on colour."""
    sketch = Sketch(85, 85)
    middle, rays = 42.5, 12
    for grow, ink in ((2, theme.side(Color.WHITE).ink), (0, theme.table.hit)):
        corners = []
        for corner in range(2 * rays):
            radius, angle = (30 + grow * 0.8 if corner % 2 else 38 + grow * 1.4), math.pi * corner / rays
            corners.append((middle + radius * math.cos(angle), middle + radius * math.sin(angle)))
        sketch.polygon(corners, ink)
    sketch.disc((middle, middle), CHECKER_SIZE / 2 - 1, theme.side(Color.WHITE).ink)
    sketch.disc((middle, middle), CHECKER_SIZE / 2 - 2.5, CLEAR)
    return sketch.sprite()


@lru_cache(maxsize=32)
def plate(width: int, height: int, fill: Rgb, border: Rgb) -> Image.Image:
    """A rounded panel to write on."""
    sketch = Sketch(width, height)
    centre = (width / 2, height / 2)
    sketch.tile(centre, width, height, 10, border)
    sketch.tile(centre, width - 4, height - 4, 8, fill)
    return sketch.sprite()


def _labelled(sketch: Sketch, text: str, size_px: int, ink: Rgb, lift_px: int = 0) -> Image.Image:
    sprite, label = sketch.sprite(), lettering(text, size_px, ink)
    corner = ((sprite.width - label.width) // 2, (sprite.height - label.height) // 2 - lift_px)
    sprite.alpha_composite(label, corner)
    return sprite
