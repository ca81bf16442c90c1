"""The strip beside the home boards: pip counts, borne-off checkers, the score and the match's terms."""

from functools import lru_cache

from bot.render.board import pieces
from bot.render.board.canvas import Canvas
from bot.render.board.layout import FIELD_HEIGHT, MIDDLE_Y, PANEL_WIDTH, RAIL_HEIGHT, SLAB_PITCH, TRAY_HEIGHT, Layout
from bot.render.board.scene import Scene
from bot.render.sketch import Xy
from bot.render.text import text_mask
from bot.render.theme import Theme, palette_of
from engine.color import ByColor, Color
from engine.position import OFF, Position
from engine.text import Language, Text, plural, say_as

_SCORE_HEIGHT = 78
_PIPS_PX = 28
_SCOREBOARD_SIZE = PANEL_WIDTH + 24, FIELD_HEIGHT - 2 * (TRAY_HEIGHT + 10)
_ROOM_ON_PLATE, _ROOM_ON_FRAME = PANEL_WIDTH - 10, PANEL_WIDTH + 8
# Translators: a caption in capitals, over one side's score in the match. There is room for 7 capitals.
_SCORE = say_as("on the board", "SCORE")


def draw_panel(canvas: Canvas, theme: Theme, layout: Layout, scene: Scene, language: Language) -> None:
    for color, position in (
        (scene.viewer, scene.position),
        (scene.viewer.opponent, scene.position.flipped()),
    ):
        _draw_race(canvas, theme, layout, color, position, language)
    scoreboard = _scoreboard(theme, layout, scene.score, scene.length, scene.crawford, language)
    canvas.paste(scoreboard, (layout.panel_x, MIDDLE_Y))


def pips_at(layout: Layout, color: Color) -> Xy:
    return layout.panel_x, layout.side_y(color, -RAIL_HEIGHT / 2 - 2)


def score_at(layout: Layout, color: Color) -> Xy:
    return layout.panel_x, layout.side_y(color, TRAY_HEIGHT + 10 + _SCORE_HEIGHT / 2)


def _draw_race(
    canvas: Canvas, theme: Theme, layout: Layout, color: Color, position: Position, language: Language
) -> None:
    x, off = layout.panel_x, position.mine[OFF]
    canvas.paste(_pips(theme, position.pips, language), pips_at(layout, color))
    if off:
        _, first_y = layout.checker(color, OFF, 0)
        _, last_y = layout.checker(color, OFF, off - 1)
        canvas.stamp(pieces.slabs(theme, color, off), (x, (first_y + last_y) / 2))
        label_y = layout.side_y(color, TRAY_HEIGHT - 2.2 * SLAB_PITCH)
        canvas.write(_off(off, language), (x, label_y), 29, theme.table.tray_label, _ROOM_ON_PLATE)


@lru_cache(maxsize=512)
def _pips(theme: Theme, count: int, language: Language) -> Canvas:
    # Translators: also drawn in the board's corners, where there is room for 10 characters with a count of 3 digits.
    words = language.word(plural("{count} pip", "{count} pips", count))
    width, height = size = text_mask(words, _PIPS_PX, _ROOM_ON_FRAME).size
    patch = Canvas.blank(size, theme.table.frame, palette_of(theme))
    patch.write(words, (width / 2, height / 2), _PIPS_PX, theme.table.quiet_label, _ROOM_ON_FRAME)
    return patch


@lru_cache(maxsize=128)
def _off(count: int, language: Language) -> str:
    # Translators: in the tray, the checkers that are borne off. There is room for 9 characters, with 2 digits.
    return language.word(say_as("on the board", "{checkers} off", checkers=count))


@lru_cache(maxsize=128)
def _scoreboard(
    theme: Theme, layout: Layout, score: ByColor[int], length: int, crawford: bool, language: Language
) -> Canvas:
    """All that lies between the trays, which stays the same for a whole game."""
    table, (width, height) = theme.table, _SCOREBOARD_SIZE
    patch = Canvas.blank(_SCOREBOARD_SIZE, table.frame, palette_of(theme))
    x, middle = width / 2 + layout.panel_x % 1, height / 2
    for color in Color:
        side, y = theme.side(color), middle + score_at(layout, color)[1] - MIDDLE_Y
        patch.stamp(pieces.plate(PANEL_WIDTH, _SCORE_HEIGHT, side.face, side.gleam), (x, y))
        # Uncaptioned, a number on a plate could be taken for the cube.
        patch.write(language.word(_SCORE), (x, y - 22), 21, side.ink, _ROOM_ON_PLATE)
        patch.write(str(score[color]), (x, y + 11), 48, side.ink, _ROOM_ON_PLATE)
    heading, _, detail = language.word(_terms(length, crawford)).partition("\n")
    patch.write(heading, (x, middle - 17), 28, table.accent if crawford else table.quiet_label, _ROOM_ON_FRAME)
    patch.write(detail, (x, middle + 16), 33, table.label, _ROOM_ON_FRAME)
    return patch


def _terms(length: int, crawford: bool) -> Text:
    if not length:
        # Translators: single games, with no match score to reach. Drawn on the board: two lines of 10 characters.
        return say_as("on the board", "Money\nplay")
    if crawford:
        # Translators: the Crawford game of a match to that score. Drawn on the board: two lines of 10 characters.
        return plural("Crawford\nto {count}", "Crawford\nto {count}", length)
    # Translators: the score that wins the match. Drawn on the board: two lines of 10 characters.
    return plural("Match\nto {count}", "Match\nto {count}", length)
