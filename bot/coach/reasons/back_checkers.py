"""Anchoring, splitting, running and staying."""

from collections.abc import Iterator

from bot.coach.jargon import Jargon
from bot.coach.reasons.counts import BACK, DIRECT, MIDPOINT, back_checkers, held, last_opponent, lead, prime
from bot.coach.reasons.merit import Matter, Merit, by_count, counted, named
from engine.position import BAR, Position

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
        weight, where, about = max(better_by, 3), named([point]), (point, Matter.ANCHORING)
        if point in held(before):
            yield Merit(weight, f"keeps the anchor on {where}", f"gives up the anchor on {where}", Jargon.ANCHOR, about)
        else:
            yield Merit(weight, f"anchors on {where}", f"does not anchor on {where}", Jargon.ANCHOR, about)


def running(_: Position, this: Position, other: Position) -> Iterator[Merit]:
    ours, others = back_checkers(this), back_checkers(other)
    if ours < others and (lead(this) > -_FAR_BEHIND or others > 2 or prime(this.flipped()) >= 3 or ours):
        weight = (others - ours) * (3.5 if ours else 6) + min(max(lead(this), 0), 30) / 8
        race = f" while {counted(lead(this), 'pip')} ahead" if lead(this) > 0 else ""
        if ours:
            gain = f"gets {'a back checker' if others - ours == 1 else f'{others - ours} back checkers'} out{race}"
        else:
            gain = f"gets {'the last back checker' if others == 1 else f'the last {others} back checkers'} out{race}"
        cost = f"leaves {counted(others, 'checker')} back instead of {ours or 'none'}"
        yield Merit(weight, gain, cost, Jargon.BACK_CHECKER | Jargon.PIP, [Matter.STAYING_BACK, Matter.GETTING_HOME])


def advancing(before: Position, this: Position, other: Position) -> Iterator[Merit]:
    """Towards a better anchor, or to where a 6 leaps the blockade."""
    if back_checkers(this) != back_checkers(other) or _anchors(this) - _anchors(other):
        return
    fresh = [point for point in BACK if this.mine[point] and not other.mine[point]]
    if edge := [point for point in fresh if _is_edge(this, point)]:
        where = f"the edge of the prime on {named(edge)}"
        yield Merit(5, f"stands at {where}", f"is not at {where}", Jargon.PRIME, edge)
        return
    point = _front(this)
    if back_checkers(this) < 2 or point >= _front(other) or _best_anchor(this) >= _ANCHORS[point]:
        return
    where, about = named([point]), (point, Matter.ANCHORING)
    if before.mine[point]:
        yield Merit(3, f"stays on {where} to try for an anchor", f"leaves {where}", Jargon.ANCHOR, about)
    else:
        verb = "splits to" if _occupied(this) > _occupied(other) else "comes up to"
        gain, cost = f"{verb} {where} to try for an anchor", f"does not come up to {where}"
        yield Merit(3.5, gain, cost, Jargon.ANCHOR | Jargon.BACK_CHECKER, about)


def contact(_: Position, this: Position, other: Position) -> Iterator[Merit]:
    """The leader in the race wants less of it, and the trailer more."""
    pips = lead(this)
    if pips > 0 and other.has_contact and not this.has_contact:
        race = f"while {counted(pips, 'pip')} ahead"
        yield Merit(8, f"breaks contact {race}", "does not break contact", Jargon.CONTACT | Jargon.PIP)
    elif pips < 0 and this.has_contact:
        race = f"while {counted(-pips, 'pip')} behind"
        ours, others = _still_to_pass(this), _still_to_pass(other)
        if not other.has_contact:
            yield Merit(
                10, f"keeps contact {race}", "breaks contact", Jargon.CONTACT | Jargon.PIP, [Matter.STAYING_BACK]
            )
        elif ours > others and this.rearmost > other.rearmost and not back_checkers(this.flipped()):
            yield Merit(
                2 + min(ours - others, 6) / 2 + min(-pips, 40) / 20,
                f"stays back on {named([this.rearmost])} for a shot {race}",
                f"no longer waits on {named([this.rearmost])} for a shot",
                Jargon.SHOT | Jargon.PIP,
                [Matter.STAYING_BACK],
            )


def connection(_: Position, this: Position, other: Position) -> Iterator[Merit]:
    ours, others = _gap(this), _gap(other)
    if ours in DIRECT and others > DIRECT[-1] and this.rearmost > MIDPOINT:
        yield by_count(2, "leaves its last checker {} from the next", "pip", ours, others, Jargon.PIP)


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
