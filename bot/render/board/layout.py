"""Where everything goes, in pixels."""

from __future__ import annotations

from dataclasses import dataclass

from bot.render.board.scene import Scene
from bot.render.sketch import Xy
from engine.color import Color
from engine.position import BAR, OFF

WIDTH, HEIGHT = 1000, 750
MIDDLE_Y = HEIGHT // 2

RAIL_HEIGHT = 48
POINT_WIDTH, POINT_HEIGHT = 64, 288
HALF_WIDTH = 6 * POINT_WIDTH
FIELD_HEIGHT = HEIGHT - 2 * RAIL_HEIGHT
BAR_WIDTH = 72
CHECKER_SIZE = 57
PANEL_WIDTH = 116
TRAY_HEIGHT = 196
SLAB_PITCH = 10

_MARGIN = 13
_SHOWN_ON_POINT = 5
_SHOWN_ON_BAR = 3


def shown(point: int) -> int:
    """How many checkers fit on a point or the bar. A taller stack carries its count."""
    return _SHOWN_ON_BAR if point == BAR else _SHOWN_ON_POINT


def stack_depth(slot: int) -> float:
    """From the base of a point to the centre of a checker on it, counting slots from 0."""
    return 1 + (slot + 0.5) * CHECKER_SIZE


@dataclass(frozen=True, slots=True)
class Layout:
    """One orientation of the board. Every place is given by its centre, and points in `color`'s numbering."""

    bottom: Color
    home_left: bool

    @classmethod
    def of(cls, scene: Scene) -> Layout:
        preferred = scene.viewer if scene.style.own_side_bottom else Color.WHITE
        return cls(scene.bottom or preferred, scene.style.home_left)

    @property
    def outer_x(self) -> float:
        return self._x(_MARGIN + HALF_WIDTH / 2)

    @property
    def bar_x(self) -> float:
        return self._x(_MARGIN + HALF_WIDTH + BAR_WIDTH / 2)

    @property
    def home_x(self) -> float:
        return self._x(_MARGIN + HALF_WIDTH * 1.5 + BAR_WIDTH)

    @property
    def panel_x(self) -> float:
        return self._x((_MARGIN + HALF_WIDTH * 2 + BAR_WIDTH + WIDTH) / 2 + 1)

    def side_y(self, color: Color, depth: float) -> float:
        """`depth` into the field from the rail at which `color` sits."""
        return HEIGHT - RAIL_HEIGHT - depth if color is self.bottom else RAIL_HEIGHT + depth

    def on_point(self, color: Color, point: int, depth: float) -> Xy:
        """`depth` along a point from its base."""
        side, column = (color, 12 - point) if point <= 12 else (color.opponent, point - 13)
        x = _MARGIN + (column + 0.5) * POINT_WIDTH + (BAR_WIDTH if column >= 6 else 0)
        return self._x(x), self.side_y(side, depth)

    def number(self, color: Color, point: int) -> Xy:
        return self.on_point(color, point, -RAIL_HEIGHT / 2 - 1)

    def checker(self, color: Color, point: int, slot: int) -> Xy:
        """The checker in `slot`, from 0, of a point, the bar or the tray; or the last one shown."""
        if point == OFF:
            return self.panel_x, self.side_y(color, 5 + (slot + 0.5) * SLAB_PITCH)
        slot = min(slot, shown(point) - 1)
        if point == BAR:
            # Beside the board that they must enter, and clear of the cube wherever that stands.
            return self.bar_x, self.side_y(color.opponent, FIELD_HEIGHT / 2 - 50 - stack_depth(slot))
        return self.on_point(color, point, stack_depth(slot))

    def cube(self, owner: Color | None) -> Xy:
        return self.bar_x, MIDDLE_Y if owner is None else self.side_y(owner, 28)

    def die(self, index: int, dice: int) -> Xy:
        """Dice lie between the home boards, because arrows cross the middle in the other half."""
        return self.home_x + (index - (dice - 1) / 2) * 82, MIDDLE_Y

    def _x(self, x: float) -> float:
        return WIDTH - x if self.home_left else x
