"""Hitting, and having the checkers to go on with it."""

from collections.abc import Iterator

from bot.coach.jargon import Jargon
from bot.coach.reasons.counts import DIRECT, HOME, MIDPOINT, OUTFIELDS, closed, zone
from bot.coach.reasons.merit import Merit, by_count, named
from engine.position import BAR, HOME_POINTS, OFF, Position

_FULL_ZONE = 12


def hits(before: Position, this: Position, other: Position) -> Iterator[Merit]:
    ours, others = _hit_points(before, this), _hit_points(before, other)
    extra, spared = ours - others, others - ours
    if len(extra) > len(spared):
        weight = 7 + 2 * closed(this) + (sum(extra) - sum(spared)) / 2
        if not others:
            yield Merit(weight, f"hits on {named(ours)}", f"does not hit on {named(ours)}", Jargon.HIT)
        else:
            yield by_count(weight, "hits {}", "checker", len(ours), len(others), Jargon.HIT)
    elif len(extra) == len(spared) and (pips := sum(extra) - sum(spared)) > 0:
        phrase = "sets the opponent back {}"
        yield by_count(pips / 2, phrase, "pip", sum(ours), sum(others), Jargon.PIP)


def entering(_: Position, this: Position, other: Position) -> Iterator[Merit]:
    if this.theirs[BAR] == other.theirs[BAR] == 1 and closed(this) > closed(other):
        misses = closed(this) ** 2, closed(other) ** 2
        yield by_count(
            (misses[0] - misses[1]) / 2, "keeps the opponent on the bar with {}", "roll", *misses, Jargon.HIT
        )


def ammunition(_: Position, this: Position, other: Position) -> Iterator[Merit]:
    has_target = this.theirs[BAR] or any(this.opposing(point) == 1 for point in HOME)
    if has_target and zone(this) > zone(other) and zone(other) < _FULL_ZONE and not other.mine[OFF]:
        weight = 2.5 * (zone(this) - zone(other))
        yield by_count(weight, "has {} in the attack zone", "checker", zone(this), zone(other), Jargon.ATTACK_ZONE)


def aim(_: Position, this: Position, other: Position) -> Iterator[Merit]:
    """Only a blot that both plays leave, and outside the home board, where hitting it would win ground."""
    if this.mine[BAR]:
        return
    for point in range(BAR - 2, HOME.stop - 1, -1):
        if this.opposing(point) == other.opposing(point) == 1:
            ours, others = _hitting_numbers(this, point), _hitting_numbers(other, point)
            if ours > others:
                phrase = f"aims {{}} at the blot on {named([point])}"
                yield by_count(2, phrase, "direct number", ours, others, Jargon.DIRECT_NUMBER | Jargon.BLOT)
                return


def outfield_control(_: Position, this: Position, other: Position) -> Iterator[Merit]:
    """Against a lone checker that has yet to run."""
    stragglers = sum(this.theirs[BAR - HOME_POINTS :]), sum(other.theirs[BAR - HOME_POINTS :])
    ours, others = (sum(each.mine[point] > 0 for point in OUTFIELDS) for each in (this, other))
    if stragglers == (1, 1) and ours > others and this.rearmost > MIDPOINT:
        yield by_count(1.5 * (ours - others), "covers the outfield from {}", "point", ours, others, Jargon.OUTFIELD)


def _hit_points(before: Position, after: Position) -> set[int]:
    return {point for point in range(1, BAR) if before.opposing(point) and not after.opposing(point)}


def _hitting_numbers(position: Position, point: int) -> int:
    return sum(position.mine[point + die] > 0 for die in DIRECT if point + die < BAR)
