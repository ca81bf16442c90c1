"""What the reader has to say about a place in a match file."""

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple


class Concern(Enum):
    ILLEGAL_PLAY = "illegal play"
    """The play stands, and cannot be graded."""
    IMPOSSIBLE_PLAY = "impossible play"
    """The play cannot stand, so the game's turns stop at this line."""
    NOT_FOLLOWED = "not followed"
    """The game's turns stop at this line, for any other reason."""
    REMARK = "remark"
    """Something was assumed, skipped or corrected."""


class Place(NamedTuple):
    """Where something stands in a file that nobody reads by its lines."""

    line: int
    """In a binary file, the record."""
    name: str
    """Such as "Game 2, turn 14"."""


@dataclass(frozen=True, slots=True)
class Note:
    line: int
    """Counted from 1."""
    text: str
    concern: Concern = Concern.REMARK
    place_name: str | None = None

    @property
    def place(self) -> str:
        """Where to look, in words that can begin a sentence."""
        return self.place_name or f"Line {self.line}"
