"""Bearing in and off."""

from collections.abc import Iterator

from bot.coach.jargon import Jargon
from bot.coach.reasons.counts import HOME, crossovers, pips_to_get_home, pips_to_get_out
from bot.coach.reasons.merit import Matter, Merit, by_count, counted, named
from bot.coach.reasons.next_roll import rolls_that
from engine.position import CHECKERS, HOME_POINTS, OFF, Position

_MOST_IN_ONE_ROLL = 4
_NEARLY_OFF = 5
"""The opposing checkers off from which a backgammon is a threat."""


def borne_off(before: Position, this: Position, other: Position) -> Iterator[Merit]:
    ours, others = this.mine[OFF] - before.mine[OFF], other.mine[OFF] - before.mine[OFF]
    if ours > others:
        yield by_count(
            (ours - others) * (4 if this.has_contact else 10), "bears off {}", "checker", ours, others, Jargon.BEAR_OFF
        )


def last_roll(_: Position, this: Position, other: Position) -> Iterator[Merit]:
    """The last checker off wins the game, and the first saves a gammon."""
    if not this.pips or not other.pips:
        return
    if CHECKERS - this.mine[OFF] <= _MOST_IN_ONE_ROLL:
        goal, phrase = CHECKERS, "finishes next turn with {}"
    elif not this.mine[OFF] + other.mine[OFF] and _faces_gammon(this) and crossovers(this) < _MOST_IN_ONE_ROLL:
        goal, phrase = 1, "gets a checker off next turn with {}"
    else:
        return
    ours, others = (rolls_that(each, lambda result: result.mine[OFF] >= goal) for each in (this, other))
    if ours > others:
        yield by_count(5 + ours - others, phrase, "roll", ours, others, Jargon.BEAR_OFF)


def getting_home(_: Position, this: Position, other: Position) -> Iterator[Merit]:
    if this.has_contact and not _faces_gammon(this):
        return
    phrase, about = "needs {} to get home", [Matter.GETTING_HOME]
    if (ours := crossovers(this)) < (others := crossovers(other)):
        jargon = Jargon.CROSSOVER | Jargon.HOME_BOARD
        yield by_count(3 * (others - ours), phrase, "crossover", ours, others, jargon, about)
    if (ours := pips_to_get_home(this)) < (others := pips_to_get_home(other)):
        yield by_count(1 + others - ours, phrase, "pip", ours, others, Jargon.PIP | Jargon.HOME_BOARD, about)


def saving_backgammon(_: Position, this: Position, other: Position) -> Iterator[Merit]:
    ours, others = pips_to_get_out(this), pips_to_get_out(other)
    if ours < others and _faces_gammon(this) and this.theirs[OFF] >= _NEARLY_OFF:
        phrase, jargon = "needs {} to leave the opponent's board", Jargon.PIP | Jargon.HOME_BOARD
        yield by_count(3 + others - ours, phrase, "pip", ours, others, jargon, [Matter.GETTING_HOME])


def wastage(_: Position, this: Position, other: Position) -> Iterator[Merit]:
    """Large numbers are wasted on low points, and a number whose point is empty takes nothing off."""
    if this.has_contact or other.has_contact:
        return
    # Checkers that should have been borne off are no credit to the points that they fill.
    if this.mine[OFF] < other.mine[OFF]:
        return
    if (ours := sum(this.mine[1:3])) < (others := sum(other.mine[1:3])) and this.mine[OFF] == other.mine[OFF]:
        phrase = f"leaves {{}} wasted on {named([1, 2])}"
        yield by_count(2 * (others - ours), phrase, "checker", ours, others, Jargon.WASTE, [1, 2])
    gaps = [point for point in HOME if this.mine[point] and not other.mine[point] and point < other.rearmost]
    if gaps := [point for point in gaps if point > 2 or this.rearmost <= HOME_POINTS]:
        yield Merit(
            2.5 * len(gaps), f"leaves no gap on {named(gaps)}", f"leaves {named(gaps)} empty", Jargon.WASTE, gaps
        )
    if this.pips < other.pips:
        pips = counted(other.pips - this.pips, "pip")
        gain, cost = f"wastes {pips} less of the roll", f"wastes {pips} more of the roll"
        yield Merit(2 * (other.pips - this.pips), gain, cost, Jargon.WASTE | Jargon.PIP)


def _faces_gammon(position: Position) -> bool:
    return not position.mine[OFF] and position.theirs[OFF] > 0 and position.flipped().rearmost <= HOME_POINTS
