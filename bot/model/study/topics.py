"""Kinds of decision, by which a member's errors are counted and their practice is dealt."""

from enum import Enum

from engine.text import Text, say_as


class Topic(Enum):
    """The cube, or else the game plan of the side that is to play."""

    CUBE = "cube"
    RACE = "race"
    ATTACK = "attack"
    PRIME = "prime"
    ANCHOR = "anchor"

    @property
    def label(self) -> Text:
        return _LABELS[self]


_LABELS = {
    # Translators: decisions about doubling. Each kind is a noun, shown in a list or after a colon.
    Topic.CUBE: say_as("kind of decision", "cube"),
    # Translators: positions whose plan is to run for home.
    Topic.RACE: say_as("kind of decision", "race"),
    # Translators: positions whose plan is to hit a lone checker and keep it on the bar.
    Topic.ATTACK: say_as("kind of decision", "attack"),
    # Translators: positions whose plan is to build a wall of points in a row.
    Topic.PRIME: say_as("kind of decision", "prime"),
    # Translators: positions whose plan is to wait on a point in the opponent's home board.
    Topic.ANCHOR: say_as("kind of decision", "anchor"),
}
