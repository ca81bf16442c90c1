"""Backgammon itself, with no I/O, clock or randomness of its own. Only `formats` needs more than the standard library.

The names below are the public interface. The submodules are internal and may change.
"""

from engine.errors import AmbiguousPlay, IllegalPlay, InvalidPosition, PlayError, UnreadablePlay
from engine.parsing import parse_play
from engine.plays import Play, legal_plays
from engine.position import Position

__all__ = [
    "AmbiguousPlay",
    "IllegalPlay",
    "InvalidPosition",
    "Play",
    "PlayError",
    "Position",
    "UnreadablePlay",
    "legal_plays",
    "parse_play",
]
