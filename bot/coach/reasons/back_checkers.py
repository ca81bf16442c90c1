"""Anchoring, splitting, running and staying."""

from collections.abc import Iterator

from bot.coach.jargon import Jargon
from bot.coach.reasons.counts import BACK, DIRECT, MIDPOINT, back_checkers, held, last_opponent, lead, prime
from bot.coach.reasons.merit import Matter, Merit, at, by_count
from engine.position import BAR, Position
from engine.text import Text, plural, say

_ANCHORS = {18: 8, 19: 9, 20: 12, 21: 10, 22: 7, 23: 4.5, 24: 3}
_FAR_BEHIND = 10
_BACKGAME = 50
"""The pips behind at which a second anchor is worth its checkers."""


def anchor(before: Position, this: Position, other: Position) -> Iterator[Merit]:
    ours, others = _anchors(this), _anchors(other)
    if not ours - others:
        return
    point = max(ours - others, key=_ANCHORS.__getitem__)
    better_by = _ANCHORS[point] - _best_anchor(other)
    if better_by > 0 or (len(ours) > len(others) and lead(this) < -_BACKGAME):
        weight, about = max(better_by, 3), (point, Matter.ANCHORING)
        if point in held(before):
            yield Merit(
                weight,
                # Translators: an anchor is a point held with two checkers in or near the opponent's home board.
                say("it keeps the anchor on the {point}-point", point=at(point)),
                say("it gives up the anchor on the {point}-point", point=at(point)),
                Jargon.ANCHOR,
                about,
            )
        else:
            yield Merit(
                weight,
                # Translators: to anchor is to make an anchor.
                say("it anchors on the {point}-point", point=at(point)),
                say("it does not anchor on the {point}-point", point=at(point)),
                Jargon.ANCHOR,
                about,
            )


def running(_: Position, this: Position, other: Position) -> Iterator[Merit]:
    ours, others = back_checkers(this), back_checkers(other)
    if ours < others and (lead(this) > -_FAR_BEHIND or others > 2 or prime(this.flipped()) >= 3 or ours):
        weight = (others - ours) * (3.5 if ours else 6) + min(max(lead(this), 0), 30) / 8
        yield Merit(
            weight,
            _escape(others - ours, lead(this), are_last=not ours),
            # Translators: "back" is on the far side, in or near the opponent's home board.
            plural(
                "it leaves {count} checker back instead of {other}",
                "it leaves {count} checkers back instead of {other}",
                others,
                other=ours,
            ),
            Jargon.BACK_CHECKER | Jargon.PIP,
            [Matter.STAYING_BACK, Matter.GETTING_HOME],
        )


def advancing(before: Position, this: Position, other: Position) -> Iterator[Merit]:
    """Towards a better anchor, or to where a 6 leaps the blockade."""
    if back_checkers(this) != back_checkers(other) or _anchors(this) - _anchors(other):
        return
    fresh = [point for point in BACK if this.mine[point] and not other.mine[point]]
    if edge := [point for point in fresh if _is_edge(this, point)]:
        yield Merit(
            5,
            # Translators: it has a checker on that point, right behind the opponent's prime (a wall of points),
            # from where a 6 leaps it.
            plural(
                "it stands at the edge of the prime on the {points}-point",
                "it stands at the edge of the prime on points {points}",
                len(edge),
                points=at(*edge),
            ),
            plural(
                "it is not at the edge of the prime on the {points}-point",
                "it is not at the edge of the prime on points {points}",
                len(edge),
                points=at(*edge),
            ),
            Jargon.PRIME,
            edge,
        )
        return
    point = _front(this)
    if back_checkers(this) < 2 or point >= _front(other) or _best_anchor(this) >= _ANCHORS[point]:
        return
    about = point, Matter.ANCHORING
    if before.mine[point]:
        yield Merit(
            3,
            say("it stays on the {point}-point to try for an anchor", point=at(point)),
            # Translators: it moves its checker away from that point.
            say("it leaves the {point}-point", point=at(point)),
            Jargon.ANCHOR,
            about,
        )
    else:
        yield Merit(
            3.5,
            # Translators: to split is to move two back checkers apart, and to come up is to advance one.
            say("it splits to the {point}-point to try for an anchor", point=at(point))
            if _occupied(this) > _occupied(other)
            else say("it comes up to the {point}-point to try for an anchor", point=at(point)),
            say("it does not come up to the {point}-point", point=at(point)),
            Jargon.ANCHOR | Jargon.BACK_CHECKER,
            about,
        )


def contact(_: Position, this: Position, other: Position) -> Iterator[Merit]:
    """The leader in the race wants less of it, and the trailer more."""
    pips = lead(this)
    if pips > 0 and other.has_contact and not this.has_contact:
        yield Merit(
            8,
            # Translators: once contact is broken, the sides have passed each other and only race. A pip is one
            # step of a checker.
            plural("it breaks contact while {count} pip ahead", "it breaks contact while {count} pips ahead", pips),
            say("it does not break contact"),
            Jargon.CONTACT | Jargon.PIP,
        )
    elif pips < 0 and this.has_contact:
        ours, others = _still_to_pass(this), _still_to_pass(other)
        if not other.has_contact:
            yield Merit(
                10,
                plural(
                    "it keeps contact while {count} pip behind", "it keeps contact while {count} pips behind", -pips
                ),
                say("it breaks contact"),
                Jargon.CONTACT | Jargon.PIP,
                [Matter.STAYING_BACK],
            )
        elif ours > others and this.rearmost > other.rearmost and not back_checkers(this.flipped()):
            yield Merit(
                2 + min(ours - others, 6) / 2 + min(-pips, 40) / 20,
                # Translators: a shot is a chance to hit. The player is so many pips behind in the race.
                plural(
                    "it stays back on the {point}-point for a shot while {count} pip behind",
                    "it stays back on the {point}-point for a shot while {count} pips behind",
                    -pips,
                    point=at(this.rearmost),
                ),
                say("it no longer waits on the {point}-point for a shot", point=at(this.rearmost)),
                Jargon.SHOT | Jargon.PIP,
                [Matter.STAYING_BACK],
            )


def connection(_: Position, this: Position, other: Position) -> Iterator[Merit]:
    ours, others = _gap(this), _gap(other)
    if ours in DIRECT and others > DIRECT[-1] and this.rearmost > MIDPOINT:
        yield by_count(
            2,
            # Translators: the distance between the player's two rearmost checkers.
            plural(
                "it leaves its last checker {count} pip from the next instead of {other}",
                "it leaves its last checker {count} pips from the next instead of {other}",
                ours,
                other=others,
            ),
            Jargon.PIP,
        )


def _escape(freed: int, pips: int, *, are_last: bool) -> Text:
    if pips > 0 and are_last:
        # Translators: an item in the list of the best play's gains, like "it makes the 5-point". Back
        # checkers start in the opponent's home board, and here they escape. {lead} is how many
        # pips the player is ahead in the race.
        return plural(
            "it gets the last back checker out with a pip lead of {lead}",
            "it gets the last {count} back checkers out with a pip lead of {lead}",
            freed,
            lead=pips,
        )
    if pips > 0:
        # Translators: an item in the list of the best play's gains, like "it makes the 5-point".
        return plural(
            "it gets a back checker out with a pip lead of {lead}",
            "it gets {count} back checkers out with a pip lead of {lead}",
            freed,
            lead=pips,
        )
    if are_last:
        # Translators: an item in the list of the best play's gains, like "it makes the 5-point".
        return plural("it gets the last back checker out", "it gets the last {count} back checkers out", freed)
    # Translators: an item in the list of the best play's gains, like "it makes the 5-point".
    return plural("it gets a back checker out", "it gets {count} back checkers out", freed)


def _anchors(position: Position) -> set[int]:
    return {point for point in held(position) & _ANCHORS.keys() if point > last_opponent(position)}


def _best_anchor(position: Position) -> float:
    return max((_ANCHORS[point] for point in _anchors(position)), default=0)


def _is_edge(position: Position, point: int) -> bool:
    return all(position.opposing(point - distance) > 1 for distance in (1, 2, 3)) and position.opposing(point - 6) < 2


def _front(position: Position) -> int:
    return min((point for point in BACK if position.mine[point]), default=BAR)


def _occupied(position: Position) -> int:
    return sum(position.mine[point] > 0 for point in BACK)


def _still_to_pass(position: Position) -> int:
    """The opposing checkers that have yet to get by the mover's rearmost."""
    return sum(position.theirs[BAR - position.rearmost + 1 :])


def _gap(position: Position) -> int:
    places = [point for point, count in enumerate(position.mine) for _ in range(count)]
    return places[-1] - places[-2]
