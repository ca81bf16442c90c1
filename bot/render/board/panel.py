"""The strip beside the home boards: pip counts, borne-off checkers, the score and the match's terms."""

from functools import lru_cache

from bot.render.board import pieces
from bot.render.board.canvas import Canvas
from bot.render.board.layout import FIELD_HEIGHT, MIDDLE_Y, PANEL_WIDTH, RAIL_HEIGHT, SLAB_PITCH, TRAY_HEIGHT, Layout
from bot.render.board.scene import Scene
from bot.render.sketch import Xy
from bot.render.theme import Theme, palette_of
from engine.color import ByColor, Color
from engine.position import OFF, Position

_SCORE_HEIGHT = 78
_SCOREBOARD_SIZE = PANEL_WIDTH + 24, FIELD_HEIGHT - 2 * (TRAY_HEIGHT + 10)


def draw_panel(canvas: Canvas, theme: Theme, layout: Layout, scene: Scene) -> None:
    for color, position in (
        (scene.viewer, scene.position),
        (scene.viewer.opponent, scene.position.flipped()),
    ):
        _draw_race(canvas, theme, layout, color, position)
    canvas.paste(_scoreboard(theme, layout, scene.score, scene.length, scene.crawford), (layout.panel_x, MIDDLE_Y))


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


@lru_cache(maxsize=128)
def _scoreboard(theme: Theme, layout: Layout, score: ByColor[int], length: int, crawford: bool) -> Canvas:
    """All that lies between the trays, which stays the same for a whole game."""
    table, (width, height) = theme.table, _SCOREBOARD_SIZE
    patch = Canvas.blank(_SCOREBOARD_SIZE, table.frame, palette_of(theme))
    x, middle = width / 2 + layout.panel_x % 1, height / 2
    for color in Color:
        side, y = theme.side(color), middle + score_at(layout, color)[1] - MIDDLE_Y
        patch.stamp(pieces.plate(PANEL_WIDTH, _SCORE_HEIGHT, side.face, side.gleam), (x, y))
        # Uncaptioned, a number on a plate could be taken for the cube.
        patch.write("SCORE", (x, y - 22), 20, side.ink)
        patch.write(str(score[color]), (x, y + 11), min(48, 170 // len(str(score[color]))), side.ink)
    heading, detail = ("Match", f"to {length}") if length else ("Money", "play")
    if crawford:
        patch.write("Crawford", (x, middle - 17), 28, table.accent)
    else:
        patch.write(heading, (x, middle - 17), 28, table.quiet_label)
    patch.write(detail, (x, middle + 16), 33, table.label)
    return patch
