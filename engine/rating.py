"""The FIBS rating formula."""

import math
from dataclasses import dataclass

STARTS = range(100, 5001)
"""The ratings at which a club may have everyone begin."""


@dataclass(frozen=True, slots=True)
class Rating:
    points: float = 1500.0
    experience: int = 0
    """The summed lengths of the player's rated matches."""


@dataclass(frozen=True, slots=True)
class RatingRules:
    start: int = 1500
    has_ramp: bool = True
    """Whether a newcomer's rating moves up to five times as far."""

    @property
    def newcomer(self) -> Rating:
        return Rating(float(self.start))


def rate(winner: Rating, loser: Rating, length: int, *, has_ramp: bool = True) -> tuple[Rating, Rating]:
    """Both players' ratings after a match."""
    losers_chance = 1 / (10 ** ((winner.points - loser.points) * math.sqrt(length) / 2000) + 1)
    stake = 4 * math.sqrt(length) * losers_chance

    def moved(rating: Rating, by: float) -> Rating:
        speed = max(1.0, 5 - rating.experience / 100) if has_ramp else 1.0
        return Rating(rating.points + speed * by, rating.experience + length)

    return moved(winner, stake), moved(loser, -stake)
