"""What a player counts by going through the 36 rolls. Each takes the position after the mover's play."""

from collections.abc import Callable
from functools import lru_cache

from bot.coach.reasons.counts import blots
from bot.coach.rolls import ROLLS, ways
from engine.dice import Dice
from engine.plays import Play, legal_plays
from engine.position import BAR, Position

EVERYWHERE = range(1, BAR)


def shots(position: Position, at: range = EVERYWHERE) -> int:
    """The opponent's rolls that can hit a blot on one of the points `at`."""
    if not any(point in at for point in blots(position)):
        return 0
    return sum(ways(dice) for dice, points in _hits(position).items() if any(point in at for point in points))


def blotting_rolls(position: Position) -> int:
    """The mover's next rolls that must leave a blot in front of an opposing checker, if the opponent stays put."""
    return sum(
        ways(dice)
        for dice, plays in _plays(position).items()
        if all(blots(result) for result in [play.result for play in plays] or [position])
    )


def rolls_that(position: Position, achieves: Callable[[Position], bool]) -> int:
    """The mover's next rolls that can be played to such a result, if the opponent stays put."""
    return sum(ways(dice) for dice, plays in _plays(position).items() if any(achieves(play.result) for play in plays))


# One explanation asks several things of the same few positions.
@lru_cache(maxsize=4)
def _plays(position: Position) -> dict[Dice, list[Play]]:
    return {dice: legal_plays(position, dice) for dice in ROLLS}


@lru_cache(maxsize=4)
def _hits(position: Position) -> dict[Dice, set[int]]:
    theirs = position.flipped()
    return {
        dice: {BAR - step.target for play in legal_plays(theirs, dice) for step in play.steps if step.hits}
        for dice in ROLLS
    }
