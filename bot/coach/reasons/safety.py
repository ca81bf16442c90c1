"""The risk of being hit, now and next turn."""

from collections.abc import Iterator

from bot.coach.jargon import Jargon, Reason
from bot.coach.reasons.counts import (
    DIRECT,
    HOME,
    MIDPOINT,
    OPPOSING_HOME,
    blots,
    closed,
    held,
    last_opponent,
    lead,
    spares,
)
from bot.coach.reasons.merit import Matter, Merit, by_count, named
from bot.coach.reasons.next_roll import blotting_rolls, shots
from engine.position import BAR, Position

_IN_THE_OPEN = range(1, OPPOSING_HOME.start)
# Deeper in its own board, the opponent seldom wants to hit.
_WORTH_HITTING = 21
_BY_BOARD = Jargon.SHOT | Jargon.HOME_BOARD


def fewer_shots(_: Position, this: Position, other: Position) -> Iterator[Merit]:
    """A back checker loses little by being hit, so the shots at it are set apart where they would hide the others."""
    everywhere = shots(this), shots(other)
    outside = shots(this, _IN_THE_OPEN), shots(other, _IN_THE_OPEN)
    inside = shots(this, OPPOSING_HOME), shots(other, OPPOSING_HOME)
    saved, saved_outside, saved_inside = (theirs - ours for ours, theirs in (everywhere, outside, inside))
    danger = 0.3 + 0.12 * max(closed(this.flipped()), 1) ** 1.3
    weight_outside, weight_inside = danger * saved_outside, danger * saved_inside * 0.35
    if saved > 0 and saved_outside >= 0 and saved_inside >= 0 and saved >= saved_outside:
        weight = weight_outside + danger * (saved - saved_outside) * 0.35
        yield by_count(weight * (1 if everywhere[0] else 1.5), "leaves {}", "shot", *everywhere, Jargon.SHOT)
    elif saved_outside > 0:
        phrase = "leaves {}" if outside == everywhere else "leaves {} outside the opponent's board"
        yield by_count(weight_outside, phrase, "shot", *outside, Jargon.SHOT if outside == everywhere else _BY_BOARD)
    elif saved_inside > 0:
        yield by_count(weight_inside, "leaves {} inside the opponent's board", "shot", *inside, _BY_BOARD)


def fewer_blots(_: Position, this: Position, other: Position) -> Iterator[Merit]:
    ours, others = len(blots(this)), len(blots(other))
    if 0 < ours < others and shots(other):
        weight = (others - ours) * (0.7 + 0.5 * closed(this.flipped()))
        yield by_count(weight, "leaves {}", "blot", ours, others, Jargon.BLOT, [Matter.BLOTS])


def tidy_board(_: Position, this: Position, other: Position) -> Iterator[Merit]:
    """A blot at home that is safe for now is a target as soon as the mover hits."""
    ours, others = ({point for point in HOME if each.mine[point] == 1} for each in (this, other))
    fewer = len(others) - len(ours)
    if fewer > 0 and this.rearmost > MIDPOINT and last_opponent(other) >= HOME[-1] and this.has_contact:
        phrase, jargon = "leaves {} in its home board", Jargon.BLOT | Jargon.HOME_BOARD
        yield by_count(1.5 * fewer, phrase, "blot", len(ours), len(others), jargon, [Matter.BLOTS, *(others - ours)])


def duplication(_: Position, this: Position, other: Position) -> Iterator[Merit]:
    if not 0 < shots(this, _IN_THE_OPEN) <= shots(other, _IN_THE_OPEN) or shots(this) > shots(other):
        return
    for die in DIRECT:
        if (uses := _two_uses(this, die)) and not _two_uses(other, die):
            gain, cost = f"duplicates the opponent's {die}s ({uses.text})", f"does not duplicate the opponent's {die}s"
            yield Merit(3, gain, cost, Jargon.DUPLICATION | uses.jargon)
            return


def coming_home(before: Position, this: Position, other: Position) -> Iterator[Merit]:
    """With no checker left to extricate, what remains is to get past the opponent's without a shot."""
    if max(this.rearmost, other.rearmost) > MIDPOINT or not (this.has_contact and other.has_contact):
        return
    if not blots(this) and not blots(other):
        ours, others = blotting_rolls(this), blotting_rolls(other)
        if ours < others:
            phrase = "leaves {} that would force a blot next turn"
            yield by_count(1 + 0.8 * (others - ours), phrase, "roll", ours, others, Jargon.BLOT)
    if lead(this) > 0 and (cleared := {point for point in held(before) & held(other) if point > this.rearmost}):
        yield Merit(5, f"clears {named(cleared)}", f"still has {named(cleared)} to clear", Jargon.CLEAR, cleared)


def _two_uses(position: Position, die: int) -> Reason | None:
    """Two things that the opponent would do with `die`, one of them a hit."""
    theirs = position.flipped()
    # From the bar, a die can be spent elsewhere only once the other has entered.
    if theirs.mine[BAR] > 1:
        return None
    targets = [point for point in blots(position) if die <= point <= _WORTH_HITTING and theirs.mine[BAR - point + die]]
    if not any(point in _IN_THE_OPEN for point in targets):
        return None
    if len(targets) > 1:
        return Reason(f"to hit on {named(targets[:2])}", Jargon.HIT)
    if theirs.mine[BAR]:
        needs_it = closed(position) >= 3 and position.mine[die] < 2 and targets[0] != die
        return Reason(f"to enter and to hit on {named(targets)}", Jargon.HIT) if needs_it else None
    covers = [point for point in HOME[2:] if theirs.mine[point] == 1 and spares(theirs, point + die)]
    if not covers:
        return None
    return Reason(f"to hit on {named(targets)} and to cover {named([BAR - covers[-1]])}", Jargon.HIT | Jargon.COVER)
