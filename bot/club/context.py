"""What the club's operations work with. Time and dice are passed in, so that tests can choose them."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.coach.coach import Coach
from bot.store.database import Database
from bot.store.shards import Shards
from engine.dice import Dice

Roller = Callable[[bytes, int, int], Dice]
"""From a seed, a salt and a roll's number to that roll."""


@dataclass(frozen=True, slots=True)
class Club:
    db: Database
    now: Callable[[], float]
    """Unix seconds."""
    roll: Roller
    coach: Coach
    shards: Shards
