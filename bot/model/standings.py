"""A season, and where a player stands in it."""

from dataclasses import dataclass, field
from enum import Enum

from engine.rating import Rating


@dataclass(frozen=True, slots=True)
class Season:
    guild_id: int
    number: int = 1


@dataclass(frozen=True, slots=True)
class Standing:
    rating: Rating = field(default_factory=Rating)
    wins: int = 0
    losses: int = 0
    pr: float | None = None
    """Over recent matches; None with too few decisions."""


class Order(Enum):
    RATING = "rating"
    WINS = "wins"
    SKILL = "skill"
