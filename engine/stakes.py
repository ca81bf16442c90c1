"""What a game is being played for: all that, with the checkers, decides the best action."""

from __future__ import annotations

from dataclasses import dataclass, field

from engine.color import ByColor, Color
from engine.cube import Cube
from engine.match import Match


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

    @classmethod
    def of(cls, match: Match) -> Stakes:
        return cls(match.length, match.score, match.cube, match.crawford)

    @property
    def has_cube(self) -> bool:
        return self.length != 1 and not self.crawford

    def may_double(self, color: Color) -> bool:
        alive = not self.length or self.cube.value < self.length - self.score[color]
        return self.has_cube and alive and self.cube.owner is not color.opponent
