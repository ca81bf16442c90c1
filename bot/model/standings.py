"""A season, and where a player stands in it."""

import math
from dataclasses import dataclass, field
from enum import Enum

from bot.model.players import Player
from engine.rating import Rating, RatingRules

PROVISIONAL_MATCHES = 10
PROVISIONAL_OPPONENTS = 3


@dataclass(frozen=True, slots=True)
class Season:
    home_id: int
    number: int = 1


@dataclass(frozen=True, slots=True)
class Standing:
    rating: Rating = field(default_factory=Rating)
    wins: int = 0
    losses: int = 0
    pr: float | None = None
    """Over recent matches; None with too few decisions."""
    is_ranked: bool = False
    """False while the rating is provisional."""

    @property
    def shown_points(self) -> int:
        return math.floor(self.rating.points + 0.5)


class Order(Enum):
    RATING = "rating"
    WINS = "wins"
    SKILL = "skill"


@dataclass(frozen=True, slots=True)
class SeasonPlan:
    """What an admin may say of a season."""

    name: str = ""
    ends_at: float | None = None


@dataclass(frozen=True, slots=True)
class SeasonRecord:
    number: int
    plan: SeasonPlan = SeasonPlan()
    channel_id: int | None = None
    """Where its end is still to be announced."""
    champion: Player | None = None
    ended_in: int | None = None
    """The channel that was told of its end, and is told if its champion changes."""
    rules: RatingRules = field(default_factory=RatingRules)


@dataclass(frozen=True, slots=True)
class LiveTable:
    """The leaderboard that stands in a channel."""

    home_id: int
    channel_id: int
    placed_id: int
    """The command that placed it."""
    message_id: int | None
    version: int
    """Rises with each change that it should show."""
