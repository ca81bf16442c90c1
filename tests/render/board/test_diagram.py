from dataclasses import replace

import pytest

from bot.render.board.diagram import draw_diagram
from bot.render.board.layout import Layout
from bot.render.board.scene import BoardStyle, Scene
from engine.color import Color
from engine.position import Position

SCENE = Scene(Position.of({25: 1, 13: 2, 6: 11}, {24: 2, 6: 5, 1: 1}), Color.WHITE)


def test_it_shows_every_checker_in_35_columns():
    assert str(draw_diagram(SCENE)).splitlines() == [
        "13 14 15 16 17 18|19 20 21 22 23 24",
        " O  .  .  .  .  .| X  .  .  .  .  X",
        " O               | X",
        "                 | X",
        "                 | X",
        "                 | X",
        "                 |",
        "                 |11",
        "                 | O",
        "                 | O",
        "                 | O              X",
        " .  .  .  .  .  .| O  .  .  .  .  X",
        "12 11 10  9  8  7| 6  5  4  3  2  1",
        "O White: bar 1, off 1, pips 117",
        "X Red: bar 0, off 7, pips 79",
    ]


@pytest.mark.parametrize("style", [BoardStyle(), BoardStyle(own_side_bottom=True), BoardStyle(home_left=True)])
def test_its_numbers_stand_where_the_pictures_do(style):
    scene = replace(SCENE.renumbered(), style=style)
    top, *_, bottom, white, _ = str(draw_diagram(scene)).replace("|", " ").splitlines()
    in_reading_order = sorted(range(1, 25), key=lambda point: Layout.of(scene).number(Color.RED, point)[::-1])
    assert list(map(int, f"{top} {bottom}".split())) == in_reading_order
    assert white == "O White: bar 1, off 1, pips 117"
