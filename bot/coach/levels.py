"""How well the computer plays."""

from enum import Enum


class Level(Enum):
    BEGINNER = "beginner"
    CASUAL = "casual"
    INTERMEDIATE = "intermediate"
    EXPERT = "expert"
    WORLD_CLASS = "world-class"

    @property
    def measured_pr(self) -> float:
        """What `scripts/bench strength` found, judged by GNU Backgammon at 2-ply. Lower is stronger."""
        return _MEASURED_PR[self]


_MEASURED_PR = {
    Level.BEGINNER: 25.0,
    Level.CASUAL: 15.0,
    Level.INTERMEDIATE: 8.0,
    Level.EXPERT: 3.0,
    Level.WORLD_CLASS: 0.5,
}
