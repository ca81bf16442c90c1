"""How well the computer plays."""

from enum import Enum

from engine.text import Text, say_as


class Level(Enum):
    BEGINNER = "beginner"
    CASUAL = "casual"
    INTERMEDIATE = "intermediate"
    EXPERT = "expert"
    WORLD_CLASS = "world-class"

    @property
    def label(self) -> Text:
        return _LABELS[self]

    @property
    def measured_pr(self) -> float:
        """What `scripts/bench strength` found, judged by GNU Backgammon at 2-ply. Lower is stronger."""
        return _MEASURED_PR[self]


_LABELS = {
    Level.BEGINNER: say_as("the computer's level", "beginner"),
    Level.CASUAL: say_as("the computer's level", "casual"),
    Level.INTERMEDIATE: say_as("the computer's level", "intermediate"),
    Level.EXPERT: say_as("the computer's level", "expert"),
    Level.WORLD_CLASS: say_as("the computer's level", "world-class"),
}
_MEASURED_PR = {
    Level.BEGINNER: 24.6,
    Level.CASUAL: 14.2,
    Level.INTERMEDIATE: 7.7,
    Level.EXPERT: 2.7,
    Level.WORLD_CLASS: 0.5,
}
