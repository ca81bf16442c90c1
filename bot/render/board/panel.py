"""The strip beside the home boards: pip counts, borne-off checkers, the score and the match's terms."""

from bot.render.board import pieces
from bot.render.board.canvas import Canvas
from bot.render.board.layout import MIDDLE_Y, PANEL_WIDTH, RAIL_HEIGHT, SLAB_PITCH, TRAY_HEIGHT, Layout
from bot.render.board.scene import Scene
from bot.render.sketch import Xy
from bot.render.theme import Theme
from engine.color import Color
from engine.position import OFF, Position

_SCORE_HEIGHT = 78


def draw_panel(canvas: Canvas, theme: Theme, layout: Layout, scene: Scene) -> None:
    for color, position in (
        (scene.viewer, scene.position),
        (scene.viewer.opponent, scene.position.flipped()),
    ):
        _draw_race(canvas, theme, layout, color, position)
        _draw_score(canvas, theme, layout, color, scene.score[color])
    _draw_terms(canvas, theme, layout, scene)


def pips_at(layout: Layout, color: Color) -> Xy:
    return layout.panel_x, layout.side_y(color, -RAIL_HEIGHT / 2 - 2)


def score_at(layout: Layout, color: Color) -> Xy:
    return layout.panel_x, layout.side_y(color, TRAY_HEIGHT + 10 + _SCORE_HEIGHT / 2)


def _draw_race(canvas: Canvas, theme: Theme, layout: Layout, color: Color, position: Position) -> None:
    x, off, ink = layout.panel_x, position.mine[OFF], theme.table.quiet_label
    pips = f"{position.pips} {'pip' if position.pips == 1 else 'pips'}"
    canvas.write(pips, pips_at(layout, color), 28, ink)
    if off:
        _, first_y = layout.checker(color, OFF, 0)
        _, last_y = layout.checker(color, OFF, off - 1)
        canvas.stamp(pieces.slabs(theme, color, off), (x, (first_y + last_y) / 2))
        canvas.write(
            f"{off} off",
            (x, layout.side_y(color, TRAY_HEIGHT - 2.2 * SLAB_PITCH)),
            29,
            theme.table.tray_label,
        )


def _draw_score(canvas: Canvas, theme: Theme, layout: Layout, color: Color, score: int) -> None:
    side = theme.side(color)
    x, y = score_at(layout, color)
    canvas.stamp(pieces.plate(PANEL_WIDTH, _SCORE_HEIGHT, side.face, side.gleam), (x, y))
    # Uncaptioned, a number on a plate could be taken for the cube.
    canvas.write("SCORE", (x, y - 22), 20, side.ink)
    canvas.write(str(score), (x, y + 11), min(48, 170 // len(str(score))), side.ink)


def _draw_terms(canvas: Canvas, theme: Theme, layout: Layout, scene: Scene) -> None:
    table = theme.table
    heading, detail = ("Match", f"to {scene.length}") if scene.length else ("Money", "play")
    if scene.crawford:
        canvas.write("Crawford", (layout.panel_x, MIDDLE_Y - 17), 28, table.accent)
    else:
        canvas.write(heading, (layout.panel_x, MIDDLE_Y - 17), 28, table.quiet_label)
    canvas.write(detail, (layout.panel_x, MIDDLE_Y + 16), 33, table.label)
