"""Everything that a picture of the board shows."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from engine.board_parts import BoardPart
from engine.color import ByColor, Color
from engine.cube import Cube
from engine.dice import Dice
from engine.formats.positions.setups import Setup
from engine.plays import Play
from engine.position import Position
from engine.stakes import Stakes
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
    """The side to act is being offered the cube at twice its value."""
    dice: Dice | None = None
    """The roll of the side to act."""
    spent: tuple[int, ...] = ()
    """The dice already played, one entry a step."""
    arrows: tuple[Step, ...] = ()
    """Steps that `position` already includes, in the numbering of `arrows_by`."""
    arrows_by: Color = Color.WHITE
    style: BoardStyle = field(default_factory=BoardStyle)
    bottom: Color | None = None
    """The side to keep at the bottom, whatever `style` says."""
    marked: BoardPart | None = None
    """What a lesson points out."""
    is_opponents_turn: bool = False

    @property
    def to_act(self) -> Color:
        return self.viewer.opponent if self.is_opponents_turn else self.viewer

    @classmethod
    def of(cls, position: Position, viewer: Color, stakes: Stakes, style: BoardStyle) -> Scene:
        cube = stakes.cube if stakes.has_cube else None
        return cls(position, viewer, stakes.score, stakes.length, stakes.crawford, cube, style=style)

    @classmethod
    def of_setup(cls, setup: Setup, style: BoardStyle) -> Scene:
        viewer = setup.to_act if setup.doubled else setup.on_roll
        cube = replace(setup.stakes.cube, value=setup.stakes.cube.value * 2**setup.beavers)
        scene = cls.of(setup.seen_by(viewer), viewer, replace(setup.stakes, cube=cube), style)
        return replace(scene, doubled=setup.doubled, dice=setup.dice)

    def renumbered(self) -> Scene:
        """The same, in the other side's numbers."""
        is_waiting = not self.is_opponents_turn
        return replace(
            self, position=self.position.flipped(), viewer=self.viewer.opponent, is_opponents_turn=is_waiting
        )

    def after(self, play: Play) -> Scene:
        """With the viewer's play made, and shown as arrows."""
        return replace(self, position=play.result, arrows=play.steps, arrows_by=self.viewer)
