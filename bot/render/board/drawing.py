"""The picture of the board."""

from collections import Counter

from bot.render.board import pieces
from bot.render.board.arrows import draw_arrows
from bot.render.board.canvas import Canvas
from bot.render.board.guides import draw_guide
from bot.render.board.layout import MIDDLE_Y, Layout, shown
from bot.render.board.panel import draw_panel
from bot.render.board.scene import Scene
from bot.render.board.table import draw_point, empty_table
from bot.render.png import encode_png
from bot.render.text import text_mask
from bot.render.theme import Theme
from engine.color import Color
from engine.cube import Cube
from engine.dice import dice_to_play
from engine.position import BAR
from engine.text import PLAIN_ENGLISH, Language, say_as

# Translators: the cube follows it, and shows the value that is offered. There is room for about 22 letters.
_DOUBLED_TO = say_as("on the board", "Doubled to")
_OFFER_PX, _OFFER_ROOM = 31, 272


def draw_board(scene: Scene, language: Language = PLAIN_ENGLISH) -> bytes:
    """A 1000×750 PNG. Equal scenes give equal bytes, and any number of threads may call this at once."""
    theme = Theme.HIGH_CONTRAST if scene.style.high_contrast else Theme.CLASSIC
    layout = Layout.of(scene)
    sides = {scene.viewer: scene.position.mine, scene.viewer.opponent: scene.position.theirs}
    canvas = empty_table(theme, layout, scene.viewer).copy()
    for color, counts in sides.items():
        _draw_checkers(canvas, theme, layout, color, counts)
    draw_panel(canvas, theme, layout, scene, language)
    draw_arrows(canvas, theme, layout, scene)
    # What has to be read goes over the arrows.
    for color, counts in sides.items():
        _draw_counts(canvas, theme, layout, color, counts)
    _draw_dice(canvas, theme, layout, scene)
    _draw_cube(canvas, theme, layout, scene, language)
    draw_guide(canvas, theme, layout, scene)
    return encode_png(canvas.image)


def _draw_checkers(canvas: Canvas, theme: Theme, layout: Layout, color: Color, counts: bytes) -> None:
    for point in range(1, BAR):
        if counts[point]:
            draw_point(canvas, theme, layout, color, point, counts[point])
    for centre in sorted({layout.checker(color, BAR, slot) for slot in range(counts[BAR])}):
        canvas.stamp(pieces.checker(theme, color), centre)


def _draw_counts(canvas: Canvas, theme: Theme, layout: Layout, color: Color, counts: bytes) -> None:
    for point, count in enumerate(counts[1:], 1):
        if count > shown(point):
            canvas.stamp(pieces.stack_count(theme, color, count), layout.checker(color, point, count - 1))


def _draw_dice(canvas: Canvas, theme: Theme, layout: Layout, scene: Scene) -> None:
    if scene.dice is None:
        return
    faces, spent = dice_to_play(scene.dice), Counter(scene.spent)
    for index, face in enumerate(faces):
        canvas.stamp(pieces.die(theme, scene.to_act, face, spent[face] > 0), layout.die(index, len(faces)))
        spent[face] -= 1


def _draw_cube(canvas: Canvas, theme: Theme, layout: Layout, scene: Scene, language: Language) -> None:
    if scene.doubled:
        table, x = theme.table, layout.outer_x if scene.dice else layout.home_x
        words = language.word(_DOUBLED_TO)
        width = text_mask(words, _OFFER_PX, _OFFER_ROOM).width
        canvas.stamp(pieces.plate(width + 80, 56, table.well, table.accent), (x - 12, MIDDLE_Y))
        canvas.write(words, (x - 36, MIDDLE_Y), _OFFER_PX, table.label, _OFFER_ROOM)
        canvas.stamp(pieces.cube(theme, 2 * (scene.cube or Cube()).value, True), (x + width / 2 + 14, MIDDLE_Y))
    elif scene.cube:
        canvas.stamp(pieces.cube(theme, scene.cube.value, False), layout.cube(scene.cube.owner))
