"""Kinds of decision, by which a member's errors are counted and their practice is dealt."""

from enum import Enum


class Topic(Enum):
    """The cube, or else the game plan of the side that is to play."""

    CUBE = "cube"
    RACE = "race"
    ATTACK = "attack"
    PRIME = "prime"
    ANCHOR = "anchor"
