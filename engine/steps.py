"""One checker moved by one die."""

from functools import cache
from typing import NamedTuple

from engine.position import BAR, HOME_POINTS, OFF, Position, unchecked_position
from engine.text import Text, say

# Translators: the reasons under engine/ begin in lower case and have no full stop: both are added later.
ENTER_FIRST = say("you must enter from the bar first")
_NONE_ON_THE_BAR = say("you have no checker on the bar")
_NOT_ALL_HOME = say("you cannot bear off until all your checkers are in your home board")


class Step(NamedTuple):
    source: int
    target: int
    die: int
    hits: bool

    def __str__(self) -> str:
        return f"{point_name(self.source)}/{point_name(self.target)}{'*' if self.hits else ''}"


def point_name(point: int) -> str:
    return {BAR: "bar", OFF: "off"}.get(point, str(point))


def obstacle(position: Position, source: int, die: int) -> Text | None:
    """Why `die` cannot move a checker from `source`, or None if it can.

    Searches ask this of every point, so each reason is made only once.
    """
    target = source - die
    if position.mine[BAR] and source != BAR:
        return ENTER_FIRST
    if source == OFF or not position.mine[source]:
        return _NONE_ON_THE_BAR if source == BAR else _no_checker(source)
    if target > OFF:
        return blocked(target) if position.opposing(target) > 1 else None
    if position.rearmost > HOME_POINTS:
        return _NOT_ALL_HOME
    if target < OFF and position.rearmost > source:
        return _checker_behind(die, source, position.rearmost)
    return None


@cache
def blocked(point: int) -> Text:
    # Translators: {point} is the number of a point on the board, from 1 to 24.
    return say("the {point}-point is blocked", point=point)


@cache
def _no_checker(point: int) -> Text:
    # Translators: {point} is the number of a point on the board.
    return say("you have no checker on the {point}-point", point=point)


@cache
def _checker_behind(die: int, point: int, higher_point: int) -> Text:
    # Translators: {die} is the number on a die. The others are numbers of points on the board.
    return say(
        "a {die} cannot bear off from the {point}-point while you have a checker on the {higher_point}-point",
        die=die,
        point=point,
        higher_point=higher_point,
    )


def take_step(position: Position, source: int, die: int) -> tuple[Step, Position]:
    """Make a step that `obstacle` allows."""
    target = max(source - die, OFF)
    hits = position.opposing(target) == 1
    mine, theirs = bytearray(position.mine), bytearray(position.theirs)
    mine[source] -= 1
    mine[target] += 1
    if hits:
        theirs[BAR - target] = 0
        theirs[BAR] += 1
    return Step(source, target, die, hits), unchecked_position(bytes(mine), bytes(theirs))


def without_die(dice: tuple[int, ...], die: int) -> tuple[int, ...]:
    index = dice.index(die)
    return dice[:index] + dice[index + 1 :]
