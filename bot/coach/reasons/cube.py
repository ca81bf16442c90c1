"""A cube decision's chances, beside the doubling window or the take point."""

from dataclasses import asdict
from enum import Enum

from bot.coach.advice import Chances, Window
from bot.coach.coach import Coach
from bot.coach.jargon import Jargon, Reason
from bot.model.study.puzzles import CubeChoice
from engine.color import Color
from engine.formats.positions.setups import Setup

# The window comes from a formula and the verdict from a search, so this near a mark the formula claims nothing.
_NEAR_TAKE_POINT = 0.02
_NEAR_DOUBLING_POINT = 0.045
_NEAR_TOO_GOOD = 0.03
_SOME_GAMMONS = 0.005


class Standing(Enum):
    """Where the chances lie: words with places for the window's figures, and the choice that they argue for."""

    BELOW = "That is below the window, where a double risks more than it gains.", CubeChoice.NO_DOUBLE
    LOW = (
        "That is low in the window, where waiting pays more than doubling, until about {doubling_point:.0%}.",
        CubeChoice.NO_DOUBLE,
    )
    NEAR_DOUBLE = "That is near the usual mark for doubling, {doubling_point:.0%}, so the figures leave it open.", None
    HIGH = "That is high in the window, past the usual mark for doubling, {doubling_point:.0%}.", CubeChoice.DOUBLE
    TOP = "That is about the top of the window: after one more good roll, the opponent would pass.", CubeChoice.DOUBLE
    PAST = "That is past the top of the window, so the opponent should pass a double.", CubeChoice.DOUBLE
    NEAR_TOO_GOOD = (
        "Playing on for a gammon beats doubling from roughly {too_good:.0%}, so it is one or the other.",
        None,
    )
    TOO_GOOD = (
        "That is too good to double: from about {too_good:.0%}, playing on for a gammon wins more.",
        CubeChoice.NO_DOUBLE,
    )
    FREE = "Losing this game loses the match anyway, so a double risks nothing.", CubeChoice.DOUBLE

    PASS = "That is too few wins to take.", CubeChoice.PASS
    NEAR_TAKE = "That is so near the take point that the figures leave it open.", None
    TAKE = "That is enough wins to take.", CubeChoice.TAKE
    NEAR_BEAVER = "That is enough wins to take, and near the {beaver_point:.0%} that a beaver needs.", CubeChoice.TAKE
    BEAVER = "That is enough wins even to beaver, which needs about {beaver_point:.0%}.", CubeChoice.TAKE

    def __init__(self, words: str, choice: CubeChoice | None) -> None:
        self.words = words
        self.choice = choice


_JARGON = {
    Standing.NEAR_TOO_GOOD: Jargon.TOO_GOOD,
    Standing.TOO_GOOD: Jargon.TOO_GOOD,
    Standing.NEAR_BEAVER: Jargon.BEAVER,
    Standing.BEAVER: Jargon.BEAVER,
}
_EXCEPTION = "Those figures are a rule of thumb, and a search finds this position to be an exception."


async def cube_reason(
    coach: Coach, setup: Setup, chances: Chances | None, *, member: int, best: CubeChoice | None = None
) -> Reason:
    """Plain sentences, which never argue against `best`. May raise a CoachError.

    `chances` are those of the side on roll, also when the question is the opponent's take. Without them the evaluator
    searches the position.
    """
    if not setup.doubled and (reason := setup.stakes.why_no_double(setup.on_roll)):
        return Reason(f"There is no double to consider, because {reason}.", Jargon.CUBE)
    if chances is None:
        chances = (await coach.advise_cube(setup.position, setup.stakes, setup.on_roll, member=member)).chances
    window = await coach.doubling_window(setup.position, setup.stakes, setup.on_roll, chances, member=member)
    return worded(setup, chances, window, best)


def worded(setup: Setup, chances: Chances, window: Window, best: CubeChoice | None = None) -> Reason:
    said, window = standing(setup, chances, window), _as_shown(window)
    figures = _take_figures(setup, chances, window) if setup.doubled else _double_figures(setup, chances, window)
    jargon = Jargon.CUBE | (Jargon.TAKE_POINT if setup.doubled else Jargon.WINDOW)
    jargon |= Jargon.AWAY if setup.stakes.length else Jargon.MONEY_PLAY
    if _has_gammons(chances):
        jargon |= Jargon.GAMMON
    if best and said.choice not in (best, None):
        return Reason(f"{figures} {_EXCEPTION}", jargon)
    return Reason(f"{figures} {said.words.format(**asdict(window))}", jargon | _JARGON.get(said, Jargon.NONE))


def standing(setup: Setup, chances: Chances, window: Window) -> Standing:
    """It is judged on the figures that the reader is given, or rounding could put one on the wrong side of another."""
    window = _as_shown(window)
    if setup.doubled:
        return _takers_standing(round(chances.lose, 3), window)
    win, stakes = round(chances.win, 3), setup.stakes
    can_be_too_good = window.too_good < 1 and chances.win_gammon >= _SOME_GAMMONS
    if can_be_too_good and win > max(window.too_good - _NEAR_TOO_GOOD, window.cash_point - _NEAR_TAKE_POINT):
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


def _as_shown(window: Window) -> Window:
    """In whole percentages."""
    return Window(**{name: mark and round(mark, 2) for name, mark in asdict(window).items()})


def _takers_standing(win: float, window: Window) -> Standing:
    if window.beaver_point is not None and win > window.beaver_point - _NEAR_TAKE_POINT:
        return Standing.BEAVER if win > window.beaver_point + _NEAR_TAKE_POINT else Standing.NEAR_BEAVER
    if abs(win - window.take_point) <= _NEAR_TAKE_POINT:
        return Standing.NEAR_TAKE
    return Standing.TAKE if win > window.take_point else Standing.PASS


def _double_figures(setup: Setup, chances: Chances, window: Window) -> str:
    return (
        f"{_outcomes(setup.on_roll, chances)} {_at_score(setup)} the doubling window "
        f"runs from about {window.opens:.0%} to {window.cash_point:.0%} wins."
    )


def _take_figures(setup: Setup, chances: Chances, window: Window) -> str:
    needed = f"about {window.take_point:.0%}"
    if abs(window.take_point - window.gammonless_take_point) >= _NEAR_TAKE_POINT:
        needed += f" with these gammons ({window.gammonless_take_point:.0%} without any)"
    return f"{_outcomes(setup.on_roll.opponent, chances.flipped())} {_at_score(setup)} the take point is {needed}."


def _outcomes(color: Color, chances: Chances) -> str:
    side = color.value.title()
    if not _has_gammons(chances):
        return f"{side} wins {chances.win:.1%} of games."
    return (
        f"{side} wins {chances.win:.1%} of games, wins a gammon in {chances.win_gammon:.1%} "
        f"and loses one in {chances.lose_gammon:.1%}."
    )


def _has_gammons(chances: Chances) -> bool:
    return max(chances.win_gammon, chances.lose_gammon) >= _SOME_GAMMONS


def _at_score(setup: Setup) -> str:
    stakes, color = setup.stakes, setup.on_roll.opponent if setup.doubled else setup.on_roll
    if not stakes.length:
        return "In money play,"
    ours, theirs = (stakes.length - stakes.score[each] for each in (color, color.opponent))
    cube = f" with the cube on {stakes.cube.value}" if stakes.cube.value > 1 else ""
    return f"At {ours}-away against {theirs}-away{cube},"
