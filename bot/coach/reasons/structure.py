"""The points that block and contain, and the checkers that will make more of them."""

from collections.abc import Iterator

from bot.coach.jargon import Jargon
from bot.coach.reasons.counts import (
    BACK,
    DIRECT,
    HOME,
    MIDPOINT,
    blots,
    builders,
    closed,
    held,
    last_opponent,
    lead,
    prime,
    spare_pips,
    spread,
)
from bot.coach.reasons.merit import Merit, by_count, counted, named
from bot.coach.reasons.next_roll import rolls_that
from engine.position import BAR, HOME_POINTS, Position

_WORTH = {1: 3, 2: 4, 3: 7, 4: 10, 5: 12, 6: 13, 7: 8, 8: 6, 9: 4, 10: 3.5, 11: 3, MIDPOINT: 4}
_OUTFIELD_WORTH = 2.5
_WANTED = (6, 5, 4, 7, 3, 8, 2)
"""The points that a player builds towards, the best first."""
_STACK = 5
_STACKABLE = range(3, MIDPOINT + 1)


def points(before: Position, this: Position, other: Position) -> Iterator[Merit]:
    extra = {
        point for point in held(this) - held(other) if _is_useful(this, point) and not _is_well_cleared(other, point)
    }
    if made := extra - held(before):
        yield Merit(_worth(made), f"makes {named(made)}", f"does not make {named(made)}", Jargon.MADE_POINT, made)
    if kept := extra & held(before):
        yield Merit(_worth(kept), f"keeps {named(kept)}", f"gives up {named(kept)}", Jargon.MADE_POINT, kept)


def longer_prime(_: Position, this: Position, other: Position) -> Iterator[Merit]:
    ours, others = prime(this), prime(other)
    if ours > max(others, 2) and not _is_well_cleared(other, this.rearmost) and last_opponent(this) < MIDPOINT:
        yield by_count((ours - 2) * 2.5, "blocks with {} in a row", "point", ours, others, Jargon.PRIME)


def slot(before: Position, this: Position, other: Position) -> Iterator[Merit]:
    for point in _wanted(this, other)[:2]:
        if this.mine[point] and not other.mine[point] and builders(this, point) and _is_worth_a_slot(this, point):
            if before.mine[point] == 1:
                yield Merit(
                    2.5, f"keeps {named([point])} slotted", f"leaves {named([point])} empty", Jargon.SLOT, [point]
                )
            elif not before.mine[point] and not before.opposing(point):
                yield Merit(3, f"slots {named([point])}", f"does not slot {named([point])}", Jargon.SLOT, [point])
            return


def more_builders(_: Position, this: Position, other: Position) -> Iterator[Merit]:
    """For the best open point on which the plays differ, so that the two never both claim it."""
    for point in _wanted(this, other)[:3]:
        ours, others = builders(this, point), builders(other, point)
        if ours != others and this.mine[point] == other.mine[point]:
            if ours > others and ours + this.mine[point] > 1:
                verb, jargon = (
                    ("to cover", Jargon.BUILDER | Jargon.COVER) if this.mine[point] else ("for", Jargon.BUILDER)
                )
                weight = (ours - others) * (3.5 if this.mine[point] else 2.5)
                yield by_count(weight, f"has {{}} {verb} {named([point])}", "builder", ours, others, jargon, [point])
            return


def point_making(_: Position, this: Position, other: Position) -> Iterator[Merit]:
    """Where builders on different points, and further back, show their worth."""
    wanted, kept = _wanted(this, other)[:2], held(this) & _WORTH.keys()
    if not wanted or kept != held(other) & _WORTH.keys() or this.mine[BAR] or other.mine[BAR]:
        return
    # A point made by breaking another from the 8-point down is no progress.
    kept = {point for point in kept if point <= 8}

    def makes_one(result: Position) -> bool:
        return any(result.mine[point] > 1 for point in wanted) and all(result.mine[point] > 1 for point in kept)

    ours, others = rolls_that(this, makes_one), rolls_that(other, makes_one)
    if ours > others:
        where = named(wanted).replace(" and ", " or ").removesuffix("s")
        phrase = f"can make {where} next turn with {{}}"
        yield by_count(0.4 * min(ours - others, 8), phrase, "roll", ours, others, Jargon.MADE_POINT, wanted)


def checkers_in_play(before: Position, this: Position, other: Position) -> Iterator[Merit]:
    """A checker that goes deep to hit, or to make a point there, is not wasted."""
    deep = [
        point
        for point in (1, 2)
        if other.mine[point] > max(this.mine[point], before.mine[point])
        and not before.opposing(point)
        and not (other.mine[point] == 2 and _is_useful(other, point))
    ]
    extra = sum(other.mine[1:3]) - sum(this.mine[1:3])
    if deep and extra > 0 and this.rearmost > HOME_POINTS:
        added = sum(other.mine[point] - max(this.mine[point], before.mine[point]) for point in deep)
        what = f"{'a checker' if added == 1 else counted(added, 'checker')} on {named(deep)}"
        yield Merit(3.5 * extra, f"avoids burying {what}", f"buries {what}", Jargon.BURY, deep)


def distribution(before: Position, this: Position, other: Position) -> Iterator[Merit]:
    if this.rearmost <= HOME_POINTS:
        return
    lighter = [point for point in _STACKABLE if 1 < this.mine[point] < other.mine[point] >= _STACK]
    if lighter and _heaping(this) < _heaping(other):
        stack, tallest = max((other.mine[point], point) for point in lighter)
        phrase = f"leaves {{}} stacked on {named([tallest])}"
        yield by_count((stack - 3.5) * 1.2, phrase, "checker", this.mine[tallest], stack, about=[tallest])
    for point in (MIDPOINT, 8, 6):
        if min(before.mine[point], this.mine[point]) > other.mine[point] == 2 and this.rearmost > MIDPOINT:
            yield Merit(
                1.8, f"keeps a spare checker on {named([point])}", f"strips {named([point])}", Jargon.SPARE, [point]
            )
            return
    ours, others = spread(this), spread(other)
    if ours > max(others, 1) and held(this) >= held(other) and len(blots(this)) <= len(blots(other)):
        yield by_count(1.4, "spreads its spares over {} on its own side", "point", ours, others, Jargon.SPARE)


def timing(_: Position, this: Position, other: Position) -> Iterator[Merit]:
    """For a player who waits on an anchor for a shot, and must find moves that break nothing."""
    ours, others = spare_pips(this), spare_pips(other)
    anchors = {point for point in held(this) if point >= BACK.start}
    if anchors and lead(this) < 0 and others + 3 <= ours and others < 20 and held(other) - held(this) <= set(HOME):
        phrase, jargon = "has {} in the outfield to wait with", Jargon.SPARE | Jargon.PIP | Jargon.OUTFIELD
        yield by_count(1.5 + (ours - others) / 5, phrase, "spare pip", ours, others, jargon)


def _is_useful(position: Position, point: int) -> bool:
    """Anchors are weighed with the back checkers."""
    last, is_last_to_clear = last_opponent(position), position.rearmost <= MIDPOINT and lead(position) > 0
    if point >= BACK.start:
        return False
    if point in HOME:
        return point > 1 or closed(position) == HOME_POINTS or (position.theirs[BAR] > 0 and closed(position) > 2)
    blocks = any(position.opposing(point - die) for die in DIRECT)
    if is_last_to_clear:
        return blocks or point < position.rearmost
    return point > last or position.rearmost > point


def _is_well_cleared(position: Position, point: int) -> bool:
    return position.rearmost < point <= MIDPOINT and lead(position) > 0


def _is_worth_a_slot(position: Position, point: int) -> bool:
    return 3 <= point <= (7 if position.rearmost > MIDPOINT else HOME_POINTS)


def _heaping(position: Position) -> int:
    """Taking from one stack to add to a taller one is no gain."""
    return sum(max(position.mine[point] - 3, 0) ** 2 for point in _STACKABLE)


def _worth(some: set[int]) -> float:
    return sum(_WORTH.get(point, _OUTFIELD_WORTH) for point in some)


def _wanted(this: Position, other: Position) -> list[int]:
    """Open after either play. Once the mover is only coming home, the points above the home board are not."""
    return [
        point
        for point in _WANTED
        if max(this.mine[point], other.mine[point], this.opposing(point), other.opposing(point)) < 2
        and point < this.rearmost
        and (point in HOME or point > last_opponent(this))
    ]
