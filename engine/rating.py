"""The FIBS rating formula."""

import math
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Rating:
    points: float = 1500.0
    experience: int = 0
    """The summed lengths of the player's rated matches."""


def rate(winner: Rating, loser: Rating, length: int) -> tuple[Rating, Rating]:
    """Both players' ratings after a match. A newcomer's moves up to five times as far."""
    losers_chance = 1 / (10 ** ((winner.points - loser.points) * math.sqrt(length) / 2000) + 1)
    stake = 4 * math.sqrt(length) * losers_chance
    return _moved(winner, stake, length), _moved(loser, -stake, length)


def _moved(rating: Rating, stake: float, length: int) -> Rating:
    speed = max(1.0, 5 - rating.experience / 100)
    return Rating(rating.points + speed * stake, rating.experience + length)
