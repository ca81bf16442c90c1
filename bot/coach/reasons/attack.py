"""Hitting, and having the checkers to go on with it."""

from collections.abc import Iterator

from bot.coach.jargon import Jargon
from bot.coach.reasons.counts import DIRECT, HOME, MIDPOINT, OUTFIELDS, closed, zone
from bot.coach.reasons.merit import Merit, at, by_count
from engine.position import BAR, HOME_POINTS, OFF, Position
from engine.text import plural

_FULL_ZONE = 12


def hits(before: Position, this: Position, other: Position) -> Iterator[Merit]:
    ours, others = _hit_points(before, this), _hit_points(before, other)
    extra, spared = ours - others, others - ours
    if len(extra) > len(spared):
        weight = 7 + 2 * closed(this) + (sum(extra) - sum(spared)) / 2
        if not others:
            yield Merit(
                weight,
                # Translators: to hit is to land on a lone checker, which goes to the bar.
                plural("it hits on the {points}-point", "it hits on points {points}", len(ours), points=at(*ours)),
                plural(
                    "it does not hit on the {points}-point",
                    "it does not hit on points {points}",
                    len(ours),
                    points=at(*ours),
                ),
                Jargon.HIT,
            )
        else:
            yield by_count(
                weight,
                plural(
                    "it hits {count} checker instead of {other}",
                    "it hits {count} checkers instead of {other}",
                    len(ours),
                    other=len(others),
                ),
                Jargon.HIT,
            )
    elif len(extra) == len(spared) and (pips := sum(extra) - sum(spared)) > 0:
        yield by_count(
            pips / 2,
            # Translators: by hitting. A pip is one step of a checker.
            plural(
                "it sets the opponent back {count} pip instead of {other}",
                "it sets the opponent back {count} pips instead of {other}",
                sum(ours),
                other=sum(others),
            ),
            Jargon.PIP,
        )


def entering(_: Position, this: Position, other: Position) -> Iterator[Merit]:
    if this.theirs[BAR] == other.theirs[BAR] == 1 and closed(this) > closed(other):
        ours, others = closed(this) ** 2, closed(other) ** 2
        yield by_count(
            (ours - others) / 2,
            # Translators: of the opponent's 36 possible rolls, so many fail to enter.
            plural(
                "it keeps the opponent on the bar with {count} roll instead of {other}",
                "it keeps the opponent on the bar with {count} rolls instead of {other}",
                ours,
                other=others,
            ),
            Jargon.HIT,
        )


def ammunition(_: Position, this: Position, other: Position) -> Iterator[Merit]:
    has_target = this.theirs[BAR] or any(this.opposing(point) == 1 for point in HOME)
    if has_target and zone(this) > zone(other) and zone(other) < _FULL_ZONE and not other.mine[OFF]:
        weight = 2.5 * (zone(this) - zone(other))
        yield by_count(
            weight,
            # Translators: the attack zone is points 1 to 11.
            plural(
                "it has {count} checker in the attack zone instead of {other}",
                "it has {count} checkers in the attack zone instead of {other}",
                zone(this),
                other=zone(other),
            ),
            Jargon.ATTACK_ZONE,
        )


def aim(_: Position, this: Position, other: Position) -> Iterator[Merit]:
    """Only a blot that both plays leave, and outside the home board, where hitting it would win ground."""
    if this.mine[BAR]:
        return
    for point in range(BAR - 2, HOME.stop - 1, -1):
        if this.opposing(point) == other.opposing(point) == 1:
            ours, others = _hitting_numbers(this, point), _hitting_numbers(other, point)
            if ours > others:
                yield by_count(
                    2,
                    # Translators: a direct number hits with one die. A blot is a lone checker, here the opponent's.
                    plural(
                        "it aims {count} direct number at the blot on the {point}-point instead of {other}",
                        "it aims {count} direct numbers at the blot on the {point}-point instead of {other}",
                        ours,
                        other=others,
                        point=at(point),
                    ),
                    Jargon.DIRECT_NUMBER | Jargon.BLOT,
                )
                return


def outfield_control(_: Position, this: Position, other: Position) -> Iterator[Merit]:
    """Against a lone checker that has yet to run."""
    stragglers = sum(this.theirs[BAR - HOME_POINTS :]), sum(other.theirs[BAR - HOME_POINTS :])
    ours, others = (sum(each.mine[point] > 0 for point in OUTFIELDS) for each in (this, other))
    if stragglers == (1, 1) and ours > others and this.rearmost > MIDPOINT:
        yield by_count(
            1.5 * (ours - others),
            # Translators: it has checkers on so many different points between 7 and 18, to watch for a runner.
            plural(
                "it covers the outfield from {count} point instead of {other}",
                "it covers the outfield from {count} points instead of {other}",
                ours,
                other=others,
            ),
            Jargon.OUTFIELD,
        )


def _hit_points(before: Position, after: Position) -> set[int]:
    return {point for point in range(1, BAR) if before.opposing(point) and not after.opposing(point)}


def _hitting_numbers(position: Position, point: int) -> int:
    return sum(position.mine[point + die] > 0 for die in DIRECT if point + die < BAR)
