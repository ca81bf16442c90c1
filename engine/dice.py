"""Dice that anyone can check: every roll follows from a seed that was committed to before play."""

import hashlib
import hmac

Dice = tuple[int, int]

SEED_BYTES = 32
_FAIR_BELOW = 252  # The largest multiple of six that a byte holds; higher bytes would favour 1 to 4.


def commitment(seed: bytes) -> str:
    """What is published before play: it fixes the seed without revealing it."""
    return hashlib.sha256(seed).hexdigest()


def roll(seed: bytes, salt: int, number: int) -> Dice:
    """Roll `number` of a match, counted from 1. In an opening roll the first die is White's."""
    message = f"{salt}:{number}".encode("ascii")
    faces: list[int] = []
    while len(faces) < 2:
        message = hmac.digest(seed, message, "sha256")
        faces += [byte % 6 + 1 for byte in message if byte < _FAIR_BELOW]
    return faces[0], faces[1]


def dice_to_play(dice: Dice) -> tuple[int, ...]:
    """The steps that a roll gives, larger first: four for a double."""
    if len(dice) != 2 or not all(isinstance(die, int) and 1 <= die <= 6 for die in dice):
        raise ValueError(f"dice are two numbers from 1 to 6, not {dice!r}")
    high, low = max(dice), min(dice)
    return (high,) * 4 if high == low else (high, low)


def dice_text(dice: Dice) -> str:
    return f"{max(dice)}-{min(dice)}"
