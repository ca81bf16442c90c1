"""The last play, as an arrow for each step."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

from bot.render.board import pieces
from bot.render.board.canvas import Canvas
from bot.render.board.layout import MIDDLE_Y, Layout, shown
from bot.render.board.scene import Scene
from bot.render.board.stencil import Stencil
from bot.render.sketch import Xy
from bot.render.theme import Theme
from engine.color import Color

_HEAD_LENGTH, _HEAD_RADIUS = 27, 15
_TAIL_RADIUS, _NECK_RADIUS = 2.5, 4.75
_OUTLINE = 2
_SEGMENT_LENGTH = 20
_STOP_SHORT = 15
_KEPT_ARROWS = 512
"""Of about 15 kB each."""


@dataclass(frozen=True, slots=True)
class _Flight:
    start: Xy
    end: Xy


def draw_arrows(canvas: Canvas, theme: Theme, layout: Layout, scene: Scene) -> None:
    mover = scene.arrows_by
    position = scene.position if mover is scene.viewer else scene.position.flipped()
    routes: defaultdict[tuple[int, int], list[_Flight]] = defaultdict(list)
    # Taking the play back finds the place that each checker left, and the place that it took.
    counts = list(position.mine)
    for step in reversed(scene.arrows):
        counts[step.target] = max(counts[step.target] - 1, 0)
        slot = counts[step.source]
        start = layout.checker(mover, step.source, slot)
        end = layout.checker(mover, step.target, counts[step.target])
        counts[step.source] += 1
        routes[step.source, step.target].append(_Flight(start, end))
        if position.mine[step.source] <= slot < shown(step.source):
            canvas.stamp(pieces.vacancy(theme, mover), start)
        if step.hits:
            canvas.stamp(pieces.hit_mark(theme), end)

    drawn: Counter[_Flight] = Counter()
    for flight in chain.from_iterable(map(_uncrossed, routes.values())):
        (x0, y0), (x1, y1) = flight.start, flight.end
        # It bows towards the middle of the board.
        is_bowed_right = (x1 - x0) * (MIDDLE_Y - (y0 + y1) / 2) >= 0
        stencil = _curved_arrow(theme, x1 - x0, y1 - y0, is_bowed_right, drawn[flight])
        canvas.overlay(stencil, round(x0), round(y0))
        drawn[flight] += 1


def arrow(theme: Theme, spine: list[Xy], scale: float = 1) -> Stencil:
    """The last segment of `spine` is the head. `scale` thickens the arrow."""
    outline, body = (_silhouette(spine, grow, scale) for grow in (_OUTLINE, 0))
    return Stencil.of([(outline, theme.side(Color.WHITE).ink), (body, theme.table.accent)])


def _uncrossed(flights: list[_Flight]) -> Iterator[_Flight]:
    """Checkers that go the same way are interchangeable, so their arrows can run side by side."""
    return map(_Flight, sorted(flight.start for flight in flights), sorted(flight.end for flight in flights))


@lru_cache(maxsize=_KEPT_ARROWS)
def _curved_arrow(theme: Theme, x: float, y: float, is_bowed_right: bool, repeats: int) -> Stencil:
    """From the origin, so that one serves all along the board. It bows further for each repeat of the same flight."""
    if not (length := math.hypot(x, y)):
        return arrow(theme, [(0, -_HEAD_LENGTH - 1), (0, -_HEAD_LENGTH), (0, 0)])
    bow = (min(0.2 * length, 56) + 30 * repeats) * (1 if is_bowed_right else -1)
    pull_x, pull_y = x / 2 - bow * y / length, y / 2 + bow * x / length

    def at(t: float) -> Xy:
        pull, end = 2 * t * (1 - t), t**2
        return pull * pull_x + end * x, pull * pull_y + end * y

    speed = 2 * math.dist((pull_x, pull_y), (x, y))
    neck = max(1 - (_STOP_SHORT + _HEAD_LENGTH) / speed, 0.1)
    segments = math.ceil(length / _SEGMENT_LENGTH)
    return arrow(theme, [*(at(neck * i / segments) for i in range(segments + 1)), at(1 - _STOP_SHORT / speed)])


def _silhouette(spine: list[Xy], grow: float, scale: float) -> list[Xy]:
    """The corners of a tapering arrow along `spine`, widened all round by `grow`."""
    left: list[Xy] = []
    right: list[Xy] = []

    def rib(index: int, ahead: float, radius: float) -> None:
        segment = min(index, neck)
        (x0, y0), (x1, y1), (x, y) = spine[segment], spine[segment + 1], spine[index]
        length = math.hypot(x1 - x0, y1 - y0)
        dx, dy = (x1 - x0) / length, (y1 - y0) / length
        x, y, radius = x + dx * ahead * scale, y + dy * ahead * scale, radius * scale
        left.append((x - dy * radius, y + dx * radius))
        right.append((x + dy * radius, y - dx * radius))

    neck = len(spine) - 2
    tail = _TAIL_RADIUS + grow
    rib(0, -tail, 0.35 * tail)
    rib(0, -0.6 * tail, 0.85 * tail)
    for index in range(neck):
        rib(index, 0, tail + (_NECK_RADIUS - _TAIL_RADIUS) * index / neck)
    rib(neck, -grow, _NECK_RADIUS + grow)
    rib(neck, -3 - 1.3 * grow, _HEAD_RADIUS + 1.8 * grow)
    rib(neck + 1, 2 * grow, 0)
    return left + right[::-1]
