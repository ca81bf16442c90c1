"""Bearing in and off."""

from collections.abc import Iterator

from bot.coach.jargon import Jargon
from bot.coach.reasons.counts import HOME, crossovers, pips_to_get_home, pips_to_get_out
from bot.coach.reasons.merit import Matter, Merit, at, by_count
from bot.coach.reasons.next_roll import rolls_that
from engine.position import CHECKERS, HOME_POINTS, OFF, Position
from engine.text import plural

_MOST_IN_ONE_ROLL = 4
_NEARLY_OFF = 5
"""The opposing checkers off from which a backgammon is a threat."""


def borne_off(before: Position, this: Position, other: Position) -> Iterator[Merit]:
    ours, others = this.mine[OFF] - before.mine[OFF], other.mine[OFF] - before.mine[OFF]
    if ours > others:
        yield by_count(
            (ours - others) * (4 if this.has_contact else 10),
            plural(
                "it bears off {count} checker instead of {other}",
                "it bears off {count} checkers instead of {other}",
                ours,
                other=others,
            ),
            Jargon.BEAR_OFF,
        )


def last_roll(_: Position, this: Position, other: Position) -> Iterator[Merit]:
    """The last checker off wins the game, and the first saves a gammon."""
    if not this.pips or not other.pips:
        return
    if CHECKERS - this.mine[OFF] <= _MOST_IN_ONE_ROLL:
        goal = CHECKERS
    elif not this.mine[OFF] + other.mine[OFF] and _faces_gammon(this) and crossovers(this) < _MOST_IN_ONE_ROLL:
        goal = 1
    else:
        return
    ours, others = (rolls_that(each, lambda result: result.mine[OFF] >= goal) for each in (this, other))
    if ours <= others:
        return
    weight = 5 + ours - others
    if goal == CHECKERS:
        yield by_count(
            weight,
            # Translators: of the player's 36 possible next rolls, so many bear off every checker.
            plural(
                "it finishes next turn with {count} roll instead of {other}",
                "it finishes next turn with {count} rolls instead of {other}",
                ours,
                other=others,
            ),
            Jargon.BEAR_OFF,
        )
    else:
        yield by_count(
            weight,
            # Translators: of the player's 36 possible next rolls, so many bear off a first checker.
            plural(
                "it gets a checker off next turn with {count} roll instead of {other}",
                "it gets a checker off next turn with {count} rolls instead of {other}",
                ours,
                other=others,
            ),
            Jargon.BEAR_OFF,
        )


def getting_home(_: Position, this: Position, other: Position) -> Iterator[Merit]:
    if this.has_contact and not _faces_gammon(this):
        return
    about = [Matter.GETTING_HOME]
    if (ours := crossovers(this)) < (others := crossovers(other)):
        jargon = Jargon.CROSSOVER | Jargon.HOME_BOARD
        yield by_count(
            3 * (others - ours),
            # Translators: after the play, so many are still needed to bring every checker home. A crossover is a
            # move from one quarter of the board into the next.
            plural(
                "it needs {count} crossover to get home instead of {other}",
                "it needs {count} crossovers to get home instead of {other}",
                ours,
                other=others,
            ),
            jargon,
            about,
        )
    if (ours := pips_to_get_home(this)) < (others := pips_to_get_home(other)):
        yield by_count(
            1 + others - ours,
            plural(
                "it needs {count} pip to get home instead of {other}",
                "it needs {count} pips to get home instead of {other}",
                ours,
                other=others,
            ),
            Jargon.PIP | Jargon.HOME_BOARD,
            about,
        )


def saving_backgammon(_: Position, this: Position, other: Position) -> Iterator[Merit]:
    ours, others = pips_to_get_out(this), pips_to_get_out(other)
    if ours < others and _faces_gammon(this) and this.theirs[OFF] >= _NEARLY_OFF:
        yield by_count(
            3 + others - ours,
            # Translators: the opponent's home board. Leaving it saves a backgammon, the triple loss.
            plural(
                "it needs {count} pip to leave the opponent's board instead of {other}",
                "it needs {count} pips to leave the opponent's board instead of {other}",
                ours,
                other=others,
            ),
            Jargon.PIP | Jargon.HOME_BOARD,
            [Matter.GETTING_HOME],
        )


def wastage(_: Position, this: Position, other: Position) -> Iterator[Merit]:
    """Large numbers are wasted on low points, and a number whose point is empty takes nothing off."""
    if this.has_contact or other.has_contact:
        return
    # Checkers that should have been borne off are no credit to the points that they fill.
    if this.mine[OFF] < other.mine[OFF]:
        return
    if (ours := sum(this.mine[1:3])) < (others := sum(other.mine[1:3])) and this.mine[OFF] == other.mine[OFF]:
        yield by_count(
            2 * (others - ours),
            # Translators: the two lowest points, where big dice will be wasted in bearing off.
            plural(
                "it leaves {count} checker wasted on points {points} instead of {other}",
                "it leaves {count} checkers wasted on points {points} instead of {other}",
                ours,
                other=others,
                points=at(1, 2),
            ),
            Jargon.WASTE,
            [1, 2],
        )
    gaps = [point for point in HOME if this.mine[point] and not other.mine[point] and point < other.rearmost]
    if gaps := [point for point in gaps if point > 2 or this.rearmost <= HOME_POINTS]:
        yield Merit(
            2.5 * len(gaps),
            # Translators: a gap is an empty point in the home board.
            plural(
                "it leaves no gap on the {points}-point",
                "it leaves no gap on points {points}",
                len(gaps),
                points=at(*gaps),
            ),
            plural(
                "it leaves the {points}-point empty", "it leaves points {points} empty", len(gaps), points=at(*gaps)
            ),
            Jargon.WASTE,
            gaps,
        )
    if (pips := other.pips - this.pips) > 0:
        yield Merit(
            2 * pips,
            # Translators: pips are wasted when a checker is borne off with a bigger die than it needs.
            plural("it wastes {count} pip less of the roll", "it wastes {count} pips less of the roll", pips),
            plural("it wastes {count} pip more of the roll", "it wastes {count} pips more of the roll", pips),
            Jargon.WASTE | Jargon.PIP,
        )


def _faces_gammon(position: Position) -> bool:
    return not position.mine[OFF] and position.theirs[OFF] > 0 and position.flipped().rearmost <= HOME_POINTS
