"""The empty board, and its points with their checkers: drawn once, then only copied."""

from functools import cache

from bot.render.board import pieces
from bot.render.board.canvas import Canvas
from bot.render.board.layout import (
    BAR_WIDTH,
    HALF_WIDTH,
    HEIGHT,
    MIDDLE_Y,
    PANEL_WIDTH,
    POINT_HEIGHT,
    POINT_WIDTH,
    RAIL_HEIGHT,
    TRAY_HEIGHT,
    WIDTH,
    Layout,
    shown,
    stack_depth,
)
from bot.render.sketch import Sketch
from bot.render.theme import Theme, palette_of
from engine.color import Color
from engine.position import BAR

_NUMBER_PX = 35
_TIP_DEPTH = 268


@cache
def empty_table(theme: Theme, layout: Layout, viewer: Color) -> Canvas:
    """Shared: draw on a copy. There are 16 at most, of 750 kB each."""
    colors = theme.table
    canvas = Canvas.blank((WIDTH, HEIGHT), colors.frame, palette_of(theme))
    for x in (layout.outer_x, layout.home_x):
        left, right = round(x - HALF_WIDTH / 2), round(x + HALF_WIDTH / 2)
        for grow, fill in ((4, colors.trim), (2, colors.well), (0, colors.felt)):
            canvas.fill((left - grow, RAIL_HEIGHT - grow, right + grow, HEIGHT - RAIL_HEIGHT + grow), fill)
    left, right = round(layout.bar_x - BAR_WIDTH / 2), round(layout.bar_x + BAR_WIDTH / 2)
    canvas.fill((left, RAIL_HEIGHT - 4, right, HEIGHT - RAIL_HEIGHT + 4), colors.well)
    canvas.fill((left + 5, 0, right - 5, HEIGHT), colors.bar)
    for point in range(1, BAR):
        draw_point(canvas, theme, layout, viewer, point, 0)
        canvas.write(str(point), layout.number(viewer, point), _NUMBER_PX, colors.label)
    tray = pieces.plate(PANEL_WIDTH, TRAY_HEIGHT + 4, colors.tray, colors.trim)
    for color in Color:
        canvas.stamp(tray, (layout.panel_x, layout.side_y(color, TRAY_HEIGHT / 2 - 2)))
    return canvas


def draw_point(canvas: Canvas, theme: Theme, layout: Layout, color: Color, point: int, count: int) -> None:
    """Draw `color`'s `point` with as many of `count` checkers as fit."""
    centre = layout.on_point(color, point, POINT_HEIGHT / 2)
    # Shades follow White's numbering, so that a point keeps its shade from turn to turn.
    odd = (point if color is Color.WHITE else BAR - point) % 2 == 1
    canvas.paste(_point(theme, odd, centre[1] < MIDDLE_Y, color, min(count, shown(point))), centre)


@cache
def _point(theme: Theme, odd: bool, hanging: bool, color: Color, count: int) -> Canvas:
    def y(depth: float) -> float:
        return depth if hanging else POINT_HEIGHT - depth

    colors, middle = theme.table, POINT_WIDTH / 2
    patch = Canvas.blank((POINT_WIDTH, POINT_HEIGHT), colors.felt, palette_of(theme))
    if count:
        patch = _point(theme, odd, hanging, color, 0).copy()
    else:
        sketch = Sketch(POINT_WIDTH, POINT_HEIGHT)
        corners = [(1, y(0)), (POINT_WIDTH - 1, y(0)), (middle, y(_TIP_DEPTH))]
        sketch.polygon(corners, colors.odd_point if odd else colors.even_point)
        patch.stamp(sketch.sprite(), (middle, POINT_HEIGHT / 2))
    # From the top down, so that each checker covers the shadow of the one above.
    for checker_y in sorted(y(stack_depth(slot)) for slot in range(count)):
        patch.stamp(pieces.checker(theme, color), (middle + 0.5, checker_y))
    return patch
