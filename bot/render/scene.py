"""Everything that a picture of the board shows."""

from dataclasses import dataclass, field

from engine.color import ByColor, Color
from engine.cube import Cube
from engine.dice import Dice
from engine.position import Position
from engine.steps import Step


@dataclass(frozen=True, slots=True)
class BoardStyle:
    """By default White is at the bottom and both home boards are on the right."""

    own_side_bottom: bool = False
    home_left: bool = False
    high_contrast: bool = False


@dataclass(frozen=True, slots=True)
class Scene:
    position: Position
    """Seen by `viewer`."""
    viewer: Color
    """Whose point numbers are printed, and whose side `own_side_bottom` means."""
    score: ByColor[int] = field(default_factory=lambda: ByColor(0, 0))
    length: int = 1
    """0 for money play."""
    crawford: bool = False
    cube: Cube | None = None
    """None where the game has no cube."""
    doubled: bool = False
    """`viewer` is being offered the cube at twice its value."""
    dice: Dice | None = None
    """The viewer's roll."""
    spent: tuple[int, ...] = ()
    """The dice already played, one entry a step."""
    arrows: tuple[Step, ...] = ()
    """Steps that `position` already includes, in the numbering of `arrows_by`."""
    arrows_by: Color = Color.WHITE
    style: BoardStyle = field(default_factory=BoardStyle)
