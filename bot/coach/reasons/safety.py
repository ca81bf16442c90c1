"""The risk of being hit, now and next turn."""

from collections.abc import Iterator

from bot.coach.jargon import Jargon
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
from bot.coach.reasons.merit import Matter, Merit, at, by_count
from bot.coach.reasons.next_roll import blotting_rolls, shots
from engine.position import BAR, Position
from engine.text import Text, plural, say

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
        yield _shots_anywhere(weight * (1 if everywhere[0] else 1.5), *everywhere)
    elif saved_outside > 0 and outside == everywhere:
        yield _shots_anywhere(weight_outside, *everywhere)
    elif saved_outside > 0:
        yield by_count(
            weight_outside,
            # Translators: shots at the player's checkers that stand outside the opponent's home board.
            plural(
                "it leaves {count} shot outside the opponent's board instead of {other}",
                "it leaves {count} shots outside the opponent's board instead of {other}",
                outside[0],
                other=outside[1],
            ),
            _BY_BOARD,
        )
    elif saved_inside > 0:
        yield by_count(
            weight_inside,
            plural(
                "it leaves {count} shot inside the opponent's board instead of {other}",
                "it leaves {count} shots inside the opponent's board instead of {other}",
                inside[0],
                other=inside[1],
            ),
            _BY_BOARD,
        )


def fewer_blots(_: Position, this: Position, other: Position) -> Iterator[Merit]:
    ours, others = len(blots(this)), len(blots(other))
    if 0 < ours < others and shots(other):
        weight = (others - ours) * (0.7 + 0.5 * closed(this.flipped()))
        yield by_count(
            weight,
            # Translators: a blot is a lone checker, which can be hit.
            plural(
                "it leaves {count} blot instead of {other}",
                "it leaves {count} blots instead of {other}",
                ours,
                other=others,
            ),
            Jargon.BLOT,
            [Matter.BLOTS],
        )


def tidy_board(_: Position, this: Position, other: Position) -> Iterator[Merit]:
    """A blot at home that is safe for now is a target as soon as the mover hits."""
    ours, others = ({point for point in HOME if each.mine[point] == 1} for each in (this, other))
    fewer = len(others) - len(ours)
    if fewer > 0 and this.rearmost > MIDPOINT and last_opponent(other) >= HOME[-1] and this.has_contact:
        yield by_count(
            1.5 * fewer,
            # Translators: the player's own home board.
            plural(
                "it leaves {count} blot in its home board instead of {other}",
                "it leaves {count} blots in its home board instead of {other}",
                len(ours),
                other=len(others),
            ),
            Jargon.BLOT | Jargon.HOME_BOARD,
            [Matter.BLOTS, *(others - ours)],
        )


def duplication(_: Position, this: Position, other: Position) -> Iterator[Merit]:
    if not 0 < shots(this, _IN_THE_OPEN) <= shots(other, _IN_THE_OPEN) or shots(this) > shots(other):
        return
    for die in DIRECT:
        if (uses := _two_uses(this, die)) and not _two_uses(other, die):
            gain, jargon = uses
            yield Merit(
                3,
                gain,
                # Translators: {die} is a number on a die, from 1 to 6. To duplicate it is to leave the opponent
                # needing it for two jobs.
                say("it does not duplicate the opponent's {die}s", die=die),
                Jargon.DUPLICATION | jargon,
            )
            return


def coming_home(before: Position, this: Position, other: Position) -> Iterator[Merit]:
    """With no checker left to extricate, what remains is to get past the opponent's without a shot."""
    if max(this.rearmost, other.rearmost) > MIDPOINT or not (this.has_contact and other.has_contact):
        return
    if not blots(this) and not blots(other):
        ours, others = blotting_rolls(this), blotting_rolls(other)
        if ours < others:
            yield by_count(
                1 + 0.8 * (others - ours),
                # Translators: of the player's own 36 possible next rolls.
                plural(
                    "it leaves {count} roll that would force a blot next turn instead of {other}",
                    "it leaves {count} rolls that would force a blot next turn instead of {other}",
                    ours,
                    other=others,
                ),
                Jargon.BLOT,
            )
    if lead(this) > 0 and (cleared := {point for point in held(before) & held(other) if point > this.rearmost}):
        yield Merit(
            5,
            # Translators: to clear a point is to move every checker off it safely.
            plural("it clears the {points}-point", "it clears points {points}", len(cleared), points=at(*cleared)),
            plural(
                "it still has the {points}-point to clear",
                "it still has points {points} to clear",
                len(cleared),
                points=at(*cleared),
            ),
            Jargon.CLEAR,
            cleared,
        )


def _shots_anywhere(weight: float, ours: int, others: int) -> Merit:
    return by_count(
        weight,
        # Translators: shots are those of the opponent's 36 possible rolls that would hit.
        plural(
            "it leaves {count} shot instead of {other}",
            "it leaves {count} shots instead of {other}",
            ours,
            other=others,
        ),
        Jargon.SHOT,
    )


def _two_uses(position: Position, die: int) -> tuple[Text, Jargon] | None:
    """The gain, if the opponent would do two things with `die`, one of them a hit."""
    theirs = position.flipped()
    # From the bar, a die can be spent elsewhere only once the other has entered.
    if theirs.mine[BAR] > 1:
        return None
    targets = [point for point in blots(position) if die <= point <= _WORTH_HITTING and theirs.mine[BAR - point + die]]
    if not any(point in _IN_THE_OPEN for point in targets):
        return None
    if len(targets) > 1:
        points = at(*targets[:2])
        # Translators: an item in the list of the best play's gains, like "it makes the 5-point". The
        # opponent needs the same number, {die}, for the two jobs in brackets, so fewer rolls
        # are good. {points} is two points of the board: 8 and 13.
        return say(
            "it duplicates the opponent's {die}s (to hit on points {points})", die=die, points=points
        ), Jargon.HIT
    point = at(*targets)
    if theirs.mine[BAR]:
        needs_it = closed(position) >= 3 and position.mine[die] < 2 and targets[0] != die
        # Translators: an item in the list of the best play's gains, like "it makes the 5-point". To enter is
        # to come in from the bar.
        gain = say(
            "it duplicates the opponent's {die}s (to enter and to hit on the {point}-point)", die=die, point=point
        )
        return (gain, Jargon.HIT) if needs_it else None
    covers = [point for point in HOME[2:] if theirs.mine[point] == 1 and spares(theirs, point + die)]
    if not covers:
        return None
    # Translators: an item in the list of the best play's gains, like "it makes the 5-point". To cover a
    # point is to add a second checker to a lone one there.
    gain = say(
        "it duplicates the opponent's {die}s (to hit on the {point}-point and to cover the {second_point}-point)",
        die=die,
        point=point,
        second_point=at(BAR - covers[-1]),
    )
    return gain, Jargon.HIT | Jargon.COVER
