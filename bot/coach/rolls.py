"""The 21 different rolls."""

from engine.dice import Dice

ROLLS = tuple((high, low) for high in range(1, 7) for low in range(1, high + 1))
OPENING_ROLLS = tuple((high, low) for high, low in ROLLS if high != low)


def ways(dice: Dice) -> int:
    """In how many of the 36 throws the roll comes up."""
    return 1 if dice[0] == dice[1] else 2
