from dataclasses import astuple

import pytest
from PIL import Image, ImageChops, ImageDraw

from bot.render.board.canvas import Canvas
from bot.render.board.stencil import Stencil
from bot.render.palette import BLACK, WHITE, Palette
from bot.render.theme import Theme, palette_of
from engine.color import Color


def blank() -> Canvas:
    return Canvas.blank((300, 300), BLACK, Palette([BLACK, WHITE]))


@pytest.mark.parametrize("theme", Theme)
def test_flat_colours_survive_the_palette(theme: Theme) -> None:
    for group in (theme.table, theme.side(Color.WHITE), theme.side(Color.RED)):
        for color in astuple(group):
            assert palette_of(theme).index(Image.new("RGB", (1, 1), color)).convert("RGB").getpixel((0, 0)) == color


def test_text_is_centred_and_anti_aliased() -> None:
    canvas = blank()
    canvas.write("808", (150, 100), 40, WHITE)
    left, top, right, bottom = canvas.image.convert("L").getbbox() or (0, 0, 0, 0)
    assert ((left + right) / 2, (top + bottom) / 2) == pytest.approx((150, 100), abs=1.5)
    assert len(canvas.image.getcolors() or []) > 4


def test_a_long_diagonal_polygon_is_drawn_without_gaps() -> None:
    corners = [(10, 10), (30, 10), (290, 290), (270, 290)]
    canvas, expected = blank(), Image.new("L", (300, 300))
    canvas.overlay(Stencil.of([(corners, WHITE)]))
    ImageDraw.Draw(expected).polygon([(16, 12), (28, 12), (284, 288), (272, 288)], 255)
    assert ImageChops.subtract(expected, canvas.image.convert("L")).getbbox() is None
