"""The boards that a game can begin from, by the name of their variation."""

from collections.abc import Sequence

from engine.formats.conditions import STARTS
from engine.formats.saved.scribe import board_of


def variation_of(board: Sequence[int]) -> str | None:
    """None for a position that was set up."""
    return next((name for name, start in STARTS.items() if board_of(start.mine, start.theirs) == list(board)), None)
