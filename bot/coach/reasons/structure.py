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
from bot.coach.reasons.merit import Merit, at, by_count
from bot.coach.reasons.next_roll import rolls_that
from engine.position import BAR, HOME_POINTS, Position
from engine.text import plural, say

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
        yield Merit(
            _worth(made),
            # Translators: to make a point is to put two checkers on it.
            plural("it makes the {points}-point", "it makes points {points}", len(made), points=at(*made)),
            plural(
                "it does not make the {points}-point", "it does not make points {points}", len(made), points=at(*made)
            ),
            Jargon.MADE_POINT,
            made,
        )
    if kept := extra & held(before):
        yield Merit(
            _worth(kept),
            plural("it keeps the {points}-point", "it keeps points {points}", len(kept), points=at(*kept)),
            plural("it gives up the {points}-point", "it gives up points {points}", len(kept), points=at(*kept)),
            Jargon.MADE_POINT,
            kept,
        )


def longer_prime(_: Position, this: Position, other: Position) -> Iterator[Merit]:
    ours, others = prime(this), prime(other)
    if ours > max(others, 2) and not _is_well_cleared(other, this.rearmost) and last_opponent(this) < MIDPOINT:
        yield by_count(
            (ours - 2) * 2.5,
            # Translators: the length of its prime, a wall of points.
            plural(
                "it blocks with {count} point in a row instead of {other}",
                "it blocks with {count} points in a row instead of {other}",
                ours,
                other=others,
            ),
            Jargon.PRIME,
        )


def slot(before: Position, this: Position, other: Position) -> Iterator[Merit]:
    for point in _wanted(this, other)[:2]:
        if this.mine[point] and not other.mine[point] and builders(this, point) and _is_worth_a_slot(this, point):
            if before.mine[point] == 1:
                yield Merit(
                    2.5,
                    # Translators: it leaves one checker there, hoping to add a second next turn.
                    say("it keeps the {point}-point slotted", point=at(point)),
                    plural(
                        "it leaves the {points}-point empty", "it leaves points {points} empty", 1, points=at(point)
                    ),
                    Jargon.SLOT,
                    [point],
                )
            elif not before.mine[point] and not before.opposing(point):
                yield Merit(
                    3,
                    # Translators: to slot a point is to put one checker there, hoping to add a second.
                    say("it slots the {point}-point", point=at(point)),
                    say("it does not slot the {point}-point", point=at(point)),
                    Jargon.SLOT,
                    [point],
                )
            return


def more_builders(_: Position, this: Position, other: Position) -> Iterator[Merit]:
    """For the best open point on which the plays differ, so that the two never both claim it."""
    for point in _wanted(this, other)[:3]:
        ours, others = builders(this, point), builders(other, point)
        if ours != others and this.mine[point] == other.mine[point]:
            if ours > others and this.mine[point]:
                yield by_count(
                    (ours - others) * 3.5,
                    # Translators: a builder is a free checker within one die of that point. To cover it is to add a
                    # second checker to a lone one.
                    plural(
                        "it has {count} builder to cover the {point}-point instead of {other}",
                        "it has {count} builders to cover the {point}-point instead of {other}",
                        ours,
                        other=others,
                        point=at(point),
                    ),
                    Jargon.BUILDER | Jargon.COVER,
                    [point],
                )
            elif ours > max(others, 1):
                yield by_count(
                    (ours - others) * 2.5,
                    plural(
                        "it has {count} builder for the {point}-point instead of {other}",
                        "it has {count} builders for the {point}-point instead of {other}",
                        ours,
                        other=others,
                        point=at(point),
                    ),
                    Jargon.BUILDER,
                    [point],
                )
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
    if ours <= others:
        return
    weight = 0.4 * min(ours - others, 8)
    if len(wanted) == 1:
        yield by_count(
            weight,
            # Translators: of the player's 36 possible next rolls, so many make it.
            plural(
                "it can make the {point}-point next turn with {count} roll instead of {other}",
                "it can make the {point}-point next turn with {count} rolls instead of {other}",
                ours,
                other=others,
                point=at(*wanted),
            ),
            Jargon.MADE_POINT,
            wanted,
        )
    else:
        yield by_count(
            weight,
            plural(
                "it can make point {point} or {second_point} next turn with {count} roll instead of {other}",
                "it can make point {point} or {second_point} next turn with {count} rolls instead of {other}",
                ours,
                other=others,
                point=at(min(wanted)),
                second_point=at(max(wanted)),
            ),
            Jargon.MADE_POINT,
            wanted,
        )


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
        if len(deep) == 1:
            yield Merit(
                3.5 * extra,
                # Translators: to bury a checker is to move it so deep that it can no longer help.
                plural(
                    "it avoids burying a checker on the {point}-point",
                    "it avoids burying {count} checkers on the {point}-point",
                    added,
                    point=at(*deep),
                ),
                plural(
                    "it buries a checker on the {point}-point",
                    "it buries {count} checkers on the {point}-point",
                    added,
                    point=at(*deep),
                ),
                Jargon.BURY,
                deep,
            )
        else:
            yield Merit(
                3.5 * extra,
                plural(
                    "it avoids burying a checker on points {points}",
                    "it avoids burying {count} checkers on points {points}",
                    added,
                    points=at(*deep),
                ),
                plural(
                    "it buries a checker on points {points}",
                    "it buries {count} checkers on points {points}",
                    added,
                    points=at(*deep),
                ),
                Jargon.BURY,
                deep,
            )


def distribution(before: Position, this: Position, other: Position) -> Iterator[Merit]:
    if this.rearmost <= HOME_POINTS:
        return
    lighter = [point for point in _STACKABLE if 1 < this.mine[point] < other.mine[point] >= _STACK]
    if lighter and _heaping(this) < _heaping(other):
        stack, tallest = max((other.mine[point], point) for point in lighter)
        yield by_count(
            (stack - 3.5) * 1.2,
            # Translators: piled up on one point, which is a fault.
            plural(
                "it leaves {count} checker stacked on the {point}-point instead of {other}",
                "it leaves {count} checkers stacked on the {point}-point instead of {other}",
                this.mine[tallest],
                other=stack,
                point=at(tallest),
            ),
            about=[tallest],
        )
    for point in (MIDPOINT, 8, 6):
        if min(before.mine[point], this.mine[point]) > other.mine[point] == 2 and this.rearmost > MIDPOINT:
            yield Merit(
                1.8,
                # Translators: a spare checker can move without giving up the point.
                say("it keeps a spare checker on the {point}-point", point=at(point)),
                # Translators: it leaves only two checkers there, with none to spare.
                say("it strips the {point}-point", point=at(point)),
                Jargon.SPARE,
                [point],
            )
            return
    ours, others = spread(this), spread(other)
    if ours > max(others, 1) and held(this) >= held(other) and len(blots(this)) <= len(blots(other)):
        yield by_count(
            1.4,
            # Translators: its spare checkers stand on so many different points of the player's half of the
            # board.
            plural(
                "it spreads its spares over {count} point on its own side instead of {other}",
                "it spreads its spares over {count} points on its own side instead of {other}",
                ours,
                other=others,
            ),
            Jargon.SPARE,
        )


def timing(_: Position, this: Position, other: Position) -> Iterator[Merit]:
    """For a player who waits on an anchor for a shot, and must find moves that break nothing."""
    ours, others = spare_pips(this), spare_pips(other)
    anchors = {point for point in held(this) if point >= BACK.start}
    if anchors and lead(this) < 0 and others + 3 <= ours and others < 20 and held(other) - held(this) <= set(HOME):
        yield by_count(
            1.5 + (ours - others) / 5,
            # Translators: how far its spare checkers on points 7 to 18 can move, while the rest wait for a
            # chance to hit.
            plural(
                "it has {count} spare pip in the outfield to wait with instead of {other}",
                "it has {count} spare pips in the outfield to wait with instead of {other}",
                ours,
                other=others,
            ),
            Jargon.SPARE | Jargon.PIP | Jargon.OUTFIELD,
        )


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
