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
    Level.BEGINNER: 24.6,
    Level.CASUAL: 14.2,
    Level.INTERMEDIATE: 7.7,
    Level.EXPERT: 2.7,
    Level.WORLD_CLASS: 0.5,
}
