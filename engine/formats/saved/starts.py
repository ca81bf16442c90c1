"""The boards that a game can begin from: that of a variation, or a position that was set up."""

from collections.abc import Sequence

from engine.formats.checking.conditions import STARTS
from engine.formats.saved.sheet_builder import board_of
from engine.position import BAR, Position


def position_of(board: Sequence[int]) -> Position:
    """The reverse of `board_of`. Raises InvalidPosition."""
    mine = {point: count for point, count in enumerate(board) if count > 0}
    return Position.of(mine, {BAR - point: -count for point, count in enumerate(board) if count < 0})


def variation_of(board: Sequence[int]) -> str | None:
    """None for a position that was set up."""
    return next((name for name, start in STARTS.items() if board_of(start.mine, start.theirs) == list(board)), None)
