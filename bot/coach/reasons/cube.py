"""A cube decision's chances, beside the doubling window or the take point."""

from enum import Enum

from bot.coach.advice import Chances, Window
from bot.coach.coach import Coach
from engine.formats.setups import Setup

# The window comes from a formula and the verdict from a search, so this near a mark the formula claims nothing.
_NEAR_TAKE_POINT = 0.02
_NEAR_DOUBLING_POINT = 0.045
_NEAR_TOO_GOOD = 0.03
_SOME_GAMMONS = 0.005


class Standing(Enum):
    """Where the chances lie, in words that have places for the window's figures."""

    BELOW = "That is below the window, where a double risks more than it gains."
    LOW = "That is low in the window: a double usually waits until about {window.doubling_point:.0%}."
    NEAR_DOUBLE = (
        "A double usually becomes right at about {window.doubling_point:.0%}. "
        "This near that mark, it depends on how much the next rolls can change."
    )
    HIGH = "That is high in the window, past the usual doubling point of {window.doubling_point:.0%}."
    TOP = "That is at the very top of the window, where waiting risks losing the opponent's take."
    PAST = "That is past the top of the window, so the opponent should pass a double."
    NEAR_TOO_GOOD = (
        "That is past the top of the window, so the choice is between cashing and playing on for a gammon, which pays "
        "from roughly {window.too_good:.0%}."
    )
    TOO_GOOD = "That is too good: from about {window.too_good:.0%}, playing on for a gammon beats cashing."
    FREE = "Losing this game loses the match anyway, so a double risks nothing."

    PASS = "That is too few wins to take."
    NEAR_TAKE = "This near the take point, the details of the position decide."
    TAKE = "That is enough wins to take."
    NEAR_BEAVER = "That is enough wins to take, and near the {window.beaver_point:.0%} that a beaver needs."
    BEAVER = "That is enough wins even to beaver, which needs about {window.beaver_point:.0%}."


async def explain_cube(coach: Coach, setup: Setup, chances: Chances | None, *, member: int) -> str:
    """Plain sentences. `chances` are those of the side on roll, also when the question is the opponent's take.

    Without them the evaluator searches the position. May raise a CoachError.
    """
    if not setup.doubled and (reason := setup.stakes.why_no_double(setup.on_roll)):
        return f"There is no double to consider, because {reason}."
    if chances is None:
        chances = (await coach.advise_cube(setup.position, setup.stakes, setup.on_roll, member=member)).chances
    window = await coach.doubling_window(setup.position, setup.stakes, setup.on_roll, chances, member=member)
    figures = _take_figures(setup, chances, window) if setup.doubled else _double_figures(setup, chances, window)
    return f"{figures} {standing(setup, chances, window).value.format(window=window)}"


def standing(setup: Setup, chances: Chances, window: Window) -> Standing:
    if setup.doubled:
        return _takers_standing(chances.lose, window)
    win, stakes = chances.win, setup.stakes
    can_be_too_good = window.too_good < 1 and chances.win_gammon >= _SOME_GAMMONS
    if can_be_too_good and win > max(window.too_good - _NEAR_TOO_GOOD, window.cash_point):
        # With few gammons, the formula overrates playing on.
        if chances.win_gammon > chances.lose and win > window.too_good + _NEAR_TOO_GOOD:
            return Standing.TOO_GOOD
        return Standing.NEAR_TOO_GOOD
    if 0 < stakes.length - stakes.score[setup.on_roll.opponent] <= stakes.cube.value:
        return Standing.FREE
    if win > window.cash_point + _NEAR_TAKE_POINT:
        return Standing.PAST
    if win > max(window.cash_point - _NEAR_TAKE_POINT, window.doubling_point + _NEAR_TAKE_POINT):
        return Standing.TOP
    if win > window.doubling_point + _NEAR_DOUBLING_POINT:
        return Standing.HIGH
    if win >= window.doubling_point - _NEAR_DOUBLING_POINT:
        return Standing.NEAR_DOUBLE
    return Standing.BELOW if win < window.opens else Standing.LOW


def _takers_standing(win: float, window: Window) -> Standing:
    if window.beaver_point is not None and win > window.beaver_point - _NEAR_TAKE_POINT:
        return Standing.BEAVER if win > window.beaver_point + _NEAR_TAKE_POINT else Standing.NEAR_BEAVER
    if abs(win - window.take_point) <= _NEAR_TAKE_POINT:
        return Standing.NEAR_TAKE
    return Standing.TAKE if win > window.take_point else Standing.PASS


def _double_figures(setup: Setup, chances: Chances, window: Window) -> str:
    gammons = " with these gammons" if _has_gammons(chances) else ""
    name = "doubling" if setup.stakes.cube.owner is None else "redoubling"
    return (
        f"The player on roll {_outcomes(chances)}. {_at_score(setup)} the {name} window{gammons} "
        f"runs from about {window.opens:.0%} to {window.cash_point:.0%} wins."
    )


def _take_figures(setup: Setup, chances: Chances, window: Window) -> str:
    needed = f"about {window.take_point:.0%}"
    if abs(window.take_point - window.gammonless_take_point) >= _NEAR_TAKE_POINT:
        needed += f" with these gammons ({window.gammonless_take_point:.0%} without any)"
    return f"The player who is doubled {_outcomes(chances.flipped())}. {_at_score(setup)} the take point is {needed}."


def _outcomes(chances: Chances) -> str:
    if not _has_gammons(chances):
        return f"wins {chances.win:.1%} of games"
    return (
        f"wins {chances.win:.1%} of games, wins a gammon in {chances.win_gammon:.1%} "
        f"and loses one in {chances.lose_gammon:.1%}"
    )


def _has_gammons(chances: Chances) -> bool:
    return max(chances.win_gammon, chances.lose_gammon) >= _SOME_GAMMONS


def _at_score(setup: Setup) -> str:
    stakes, color = setup.stakes, setup.on_roll.opponent if setup.doubled else setup.on_roll
    if not stakes.length:
        return "For money,"
    ours, theirs = (stakes.length - stakes.score[each] for each in (color, color.opponent))
    cube = f" with the cube on {stakes.cube.value}" if stakes.cube.value > 1 else ""
    return f"At {ours}-away against {theirs}-away{cube},"
