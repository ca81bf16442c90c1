"""Bearing off by a fixed rule, for a player who would rather not tap it out."""

from engine.dice import Dice
from engine.plays import Play, legal_plays
from engine.position import HOME_POINTS, OFF, Position


def routine_play(position: Position, dice: Dice) -> Play | None:
    """None until contact is over and every checker is home.

    The play takes off the most checkers, then leaves the most points occupied, then clears from the rear.
    """
    if position.has_contact or position.rearmost > HOME_POINTS:
        return None
    return max(legal_plays(position, dice), key=_merit)


def _merit(play: Play) -> tuple[int, int, list[int]]:
    home = play.result.mine[1 : HOME_POINTS + 1]
    return play.result.mine[OFF], sum(map(bool, home)), [-count for count in reversed(home)]
