"""One checker moved by one die."""

from typing import NamedTuple

from engine.position import BAR, HOME_POINTS, OFF, Position, unchecked_position


class Step(NamedTuple):
    source: int
    target: int
    die: int
    hits: bool

    def __str__(self) -> str:
        return f"{point_name(self.source)}/{point_name(self.target)}{'*' if self.hits else ''}"


def point_name(point: int) -> str:
    return {BAR: "bar", OFF: "off"}.get(point, str(point))


def obstacle(position: Position, source: int, die: int) -> str | None:
    """Why `die` cannot move a checker from `source`, or None if it can."""
    target = source - die
    if position.mine[BAR] and source != BAR:
        return "you must enter from the bar first"
    if source == OFF or not position.mine[source]:
        return f"you have no checker on the {'bar' if source == BAR else f'{source}-point'}"
    if target > OFF:
        return f"the {target}-point is blocked" if position.opposing(target) > 1 else None
    if position.rearmost > HOME_POINTS:
        return "you cannot bear off until all your checkers are in your home board"
    if target < OFF and position.rearmost > source:
        return (
            f"a {die} cannot bear off from the {source}-point while you have a checker on the {position.rearmost}-point"
        )
    return None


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
