"""What a game is being played for: all that, with the checkers, decides the best action."""

from dataclasses import dataclass, field

from engine.color import ByColor, Color
from engine.cube import Cube
from engine.text import Text, say

_ONE_POINT = say("a 1-point match has no cube")
_CRAWFORD = say("the Crawford game has no cube")
_NOT_YOURS = say("your opponent owns the cube")
_DEAD = say("the cube is dead: winning this game already wins you the match")


@dataclass(frozen=True, slots=True)
class Stakes:
    length: int
    """0 for money play."""
    score: ByColor[int] = field(default_factory=lambda: ByColor(0, 0))
    cube: Cube = field(default_factory=Cube)
    """Before any pending double."""
    crawford: bool = False
    jacoby: bool = False
    beavers: bool = False
    """Like `jacoby`, for money play only."""

    @property
    def has_cube(self) -> bool:
        return self.length != 1 and not self.crawford

    @property
    def gammons_count(self) -> bool:
        """Not where a plain win gives either side the match."""
        return not self.length or self.cube.value < self.length - min(self.score.both)

    def may_double(self, color: Color) -> bool:
        return self.why_no_double(color) is None

    def why_no_double(self, color: Color) -> Text | None:
        """What stops `color` doubling before a roll, or None if nothing does."""
        if self.length == 1:
            return _ONE_POINT
        if self.crawford:
            return _CRAWFORD
        if self.cube.owner is color.opponent:
            return _NOT_YOURS
        if self.length and self.cube.value >= self.length - self.score[color]:
            return _DEAD
        return None
