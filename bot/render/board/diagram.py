"""The board in monospaced text, for where no picture can be shown."""

from bot.render.board.alt_text import SIDES
from bot.render.board.layout import Layout
from bot.render.board.scene import Scene
from engine.color import Color
from engine.position import BAR, OFF
from engine.text import Text, Words, laid_out, lines, say

_MARKS = {Color.WHITE: "O", Color.RED: "X"}
_TALLEST = 5
"""A taller stack ends in its count."""


def draw_diagram(scene: Scene) -> Words:
    """Numbered and turned as the picture is, in 35 columns, which a phone shows without wrapping."""
    layout = Layout.of(scene)
    near, far = list(range(12, OFF, -1)), list(range(13, BAR))
    if layout.home_left:
        near, far = near[::-1], far[::-1]
    top, bottom = (far, near) if layout.bottom is scene.viewer else (near, far)
    rows = [*_half(scene, top), [""] * 12, *reversed(_half(scene, bottom))]
    return lines(*map(_line, rows), *(_key(scene, color) for color in Color))


def _half(scene: Scene, points: list[int]) -> list[list[str]]:
    """From the numbers inwards."""
    columns = [[str(point), *_stack(scene, point)] for point in points]
    return [[each[row] if row < len(each) else "" for each in columns] for row in range(max(map(len, columns)))]


def _stack(scene: Scene, point: int) -> list[str]:
    mine, theirs = scene.position.mine[point], scene.position.theirs[BAR - point]
    marks = [_MARKS[scene.viewer]] * mine + [_MARKS[scene.viewer.opponent]] * theirs
    return [*marks[: _TALLEST - 1], str(len(marks))] if len(marks) > _TALLEST else marks or ["."]


def _line(cells: list[str]) -> str:
    return "|".join(" ".join(each.rjust(2) for each in half) for half in (cells[:6], cells[6:])).rstrip()


def _key(scene: Scene, color: Color) -> Text:
    own = scene.position if color is scene.viewer else scene.position.flipped()
    side, bar, off = SIDES[color], own.mine[BAR], own.mine[OFF]
    # Translators: under a board that is made of text: "White: bar 1, off 7, pips 117". The first two count checkers,
    # on the bar and borne off. A phone wraps it after 33 characters.
    counts = say("{side}: bar {bar}, off {off}, pips {pips}", side=side, bar=bar, off=off, pips=own.pips)
    return laid_out("{} {}", _MARKS[color], counts)
