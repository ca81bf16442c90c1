"""Choosing a play by rules of thumb. Unlike the evaluator, they run on every machine and answer at once."""

from engine.dice import Dice
from engine.plays import Play, legal_plays
from engine.position import BAR, Position

_HOME = 6
_LONGEST_DIRECT_SHOT = 6


def sensible_play(position: Position, dice: Dice) -> Play:
    return max(legal_plays(position, dice), key=lambda play: _worth(play.result))


def _worth(position: Position) -> float:
    """To the side that has just moved, roughly in pips."""
    mine = position.mine
    outside = sum((point - _HOME) * mine[point] for point in range(_HOME + 1, BAR + 1))
    lead = position.flipped().pips - position.pips
    if not position.has_contact:
        return lead - outside - sum(mine[1:])
    made = sum(6 if 4 <= point <= 8 else 3 for point in range(2, BAR) if mine[point] >= 2)
    risk = sum(_risk(position, point) for point in range(1, BAR) if mine[point] == 1)
    return lead + made - risk - outside / 5 - sum(mine[1:])


def _risk(position: Position, point: int) -> float:
    """The chance that a blot is hit, times the pips and the half roll that this would cost."""
    shots = [point - each for each in range(point) if position.theirs[BAR - each]]
    chance = sum(0.3 if distance <= _LONGEST_DIRECT_SHOT else 0.05 for distance in shots)
    return min(chance, 0.7) * (BAR - point + 4)
