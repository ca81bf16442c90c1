"""The parts of the board that a lesson can point out."""

from enum import Enum, auto


class BoardPart(Enum):
    POINT = auto()
    PATH = auto()
    PIPS = auto()
    HOME = auto()
    SCORE = auto()
    CUBE = auto()
