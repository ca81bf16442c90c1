"""Pointing out a part of the board to someone who has never seen one."""

import math

from bot.render.board.arrows import arrow
from bot.render.board.canvas import Canvas
from bot.render.board.layout import (
    HALF_WIDTH,
    MIDDLE_Y,
    PANEL_WIDTH,
    POINT_HEIGHT,
    POINT_WIDTH,
    RAIL_HEIGHT,
    Layout,
)
from bot.render.board.panel import pips_at, score_at
from bot.render.board.scene import Scene
from bot.render.sketch import CLEAR, Sketch, Xy
from bot.render.theme import Theme
from engine.board_parts import BoardPart
from engine.color import Color
from engine.position import OFF

EXAMPLE_POINT = 10
_PATH_DEPTH = 170
_PATH_SCALE = 1.9
_CURVE_SEGMENTS = 12


def draw_guide(canvas: Canvas, theme: Theme, layout: Layout, scene: Scene) -> None:
    viewer = scene.viewer
    height, depth = POINT_HEIGHT + RAIL_HEIGHT, (POINT_HEIGHT - RAIL_HEIGHT) / 2
    match scene.marked:
        case BoardPart.PATH:
            for spine in _path(layout, viewer):
                canvas.overlay(arrow(theme, spine, _PATH_SCALE))
        case BoardPart.POINT:
            _frame(canvas, theme, layout.on_point(viewer, EXAMPLE_POINT, depth), POINT_WIDTH + 16, height)
        case BoardPart.HOME:
            _frame(canvas, theme, (layout.home_x, layout.side_y(viewer, depth)), HALF_WIDTH + 20, height)
        case BoardPart.PIPS:
            for color in Color:
                _frame(canvas, theme, pips_at(layout, color), PANEL_WIDTH + 26, RAIL_HEIGHT)
        case BoardPart.SCORE:
            tall = abs(score_at(layout, Color.WHITE)[1] - score_at(layout, Color.RED)[1]) + 104
            _frame(canvas, theme, (layout.panel_x, MIDDLE_Y), PANEL_WIDTH + 26, round(tall))
        case BoardPart.CUBE:
            _frame(canvas, theme, layout.cube(scene.cube.owner if scene.cube else None), 104, 104)


def _path(layout: Layout, color: Color) -> list[list[Xy]]:
    """An arrow along the far side, one round the end, and two along the near side, the last into the tray."""

    def at(point: int) -> Xy:
        return layout.on_point(color, point, _PATH_DEPTH)

    (x, far_y), (_, near_y) = at(15), at(10)
    reach, radius = at(13)[0] - x, (far_y - near_y) / 2
    angles = (math.pi * each / _CURVE_SEGMENTS for each in range(_CURVE_SEGMENTS))
    bend = [(x + reach * math.sin(angle), MIDDLE_Y + radius * math.cos(angle)) for angle in angles]
    tray = layout.checker(color, OFF, 0)[0], near_y
    return [
        _straight(at(24), at(19)),
        _straight(at(18), at(15)),
        [*bend[1:], at(10), at(9)],
        _straight(at(8), at(4)),
        _straight(at(3), tray),
    ]


def _straight(start: Xy, end: Xy) -> list[Xy]:
    """Level, with a last segment as long as a point is wide."""
    return [start, (end[0] - math.copysign(POINT_WIDTH, end[0] - start[0]), end[1]), end]


def _frame(canvas: Canvas, theme: Theme, centre: Xy, width: int, height: int) -> None:
    sketch, middle, edge = Sketch(width, height), (width / 2, height / 2), theme.side(Color.WHITE).ink
    for inset, ink in ((0, edge), (1, theme.table.accent), (7, edge), (8, CLEAR)):
        sketch.tile(middle, width - 2 * inset, height - 2 * inset, 16 - inset, ink)
    canvas.stamp(sketch.sprite(), centre)
