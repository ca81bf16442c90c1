"""What the reader has to say about a line of a match file."""

from dataclasses import dataclass
from enum import Enum


class Concern(Enum):
    ILLEGAL_PLAY = "illegal play"
    """The play stands, and cannot be graded."""
    IMPOSSIBLE_PLAY = "impossible play"
    """The play cannot stand, so the game's turns stop at this line."""
    NOT_FOLLOWED = "not followed"
    """The game's turns stop at this line, for any other reason."""
    REMARK = "remark"
    """Something was assumed, skipped or corrected."""


@dataclass(frozen=True, slots=True)
class Note:
    line: int
    """Counted from 1."""
    text: str
    concern: Concern = Concern.REMARK
