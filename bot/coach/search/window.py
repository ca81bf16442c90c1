"""The doubling window at a score, by Janowski's formulas as bgsage has them. Nothing is searched."""

from dataclasses import astuple, replace
from functools import partial
from math import ceil

from bot.coach.advice import Chances, Window
from bot.coach.search.network import Network
from bot.coach.search.situation import Situation
from engine.position import CHECKERS, OFF, Position

# What each further roll of a bear-off adds to the worth of holding the cube, which is nothing on the last.
_LIFE_PER_ROLL = 0.3
_PIPS_PER_ROLL = 8
_ABOUT_TO_FINISH = 3
_TINY = 1e-6


def doubling_window(network: Network, position: Position, situation: Situation, chances: Chances) -> Window:
    from bgsage.cube_points import cube_action_points

    stakes, life = situation.stakes, _cube_life(position, chances)
    is_centred = stakes.cube.owner is None
    points_for = partial(
        cube_action_points,
        astuple(chances),
        "centered" if is_centred else "player",
        stakes.cube.value,
        *situation.away,
        cube_life_index=life,
        jacoby=stakes.jacoby,
        beaver=stakes.beavers,
    )
    points = points_for()
    window = Window(
        opens=min(points.double.dead, points.double.janowski),
        doubling_point=points.double.janowski,
        cash_point=points.cash.janowski,
        # Under the Jacoby rule, playing on with the cube centred wins no gammon.
        too_good=1.0 if stakes.jacoby and is_centred else points.too_good.janowski,
        gammonless_take_point=1 - points_for(no_gammons=True).cash.janowski,
        beaver_point=points.W / (points.W + points.L + life / 2) if stakes.beavers else None,
    )
    taker = situation.taken().flipped()
    # Against a taker who is about to bear off, a miss is a loss before the cube can go any higher.
    if not (taker.may_double and taker.doubling_is_free) or position.flipped().pips <= _ABOUT_TO_FINISH:
        return window
    # The formulas miss that this taker has nothing to lose, and will redouble at once.
    opens, cash_point = _before_redouble(network, situation, chances)
    _, gammonless = _before_redouble(network, situation, Chances(chances.win, 0, 0, 0, 0))
    height = (window.doubling_point - window.opens) / max(window.cash_point - window.opens, _TINY)
    return replace(
        window,
        opens=opens,
        doubling_point=opens + height * (cash_point - opens),
        cash_point=cash_point,
        too_good=max(window.too_good, cash_point),
        gammonless_take_point=1 - gammonless,
    )


def _before_redouble(network: Network, situation: Situation, chances: Chances) -> tuple[float, float]:
    """Where the window opens and closes if a double sends the cube two levels up, and it dies there."""
    wins, losses = max(chances.win, _TINY), max(chances.lose, _TINY)
    won = Chances(1, chances.win_gammon / wins, chances.win_backgammon / wins, 0, 0)
    lost = Chances(0, 0, 0, chances.lose_gammon / losses, chances.lose_backgammon / losses)
    win, loss, high_win, high_loss = (
        network.match_chance(network.equity_of_ending(ending, level), level)
        for level in (situation, situation.taken().flipped().taken().flipped())
        for ending in (won, lost)
    )
    risk, gain = loss - high_loss, high_win - win
    cash_point = (network.match_chance(1, situation) - high_loss) / (high_win - high_loss)
    return min(risk / max(risk + gain, _TINY), cash_point), cash_point


def _cube_life(position: Position, chances: Chances) -> float:
    """From 0 for a cube that will never be turned again to 1 for one that is always turned at the perfect moment."""
    import bgbot_cpp as native

    usual: float = native.cube_efficiency(
        astuple(chances), not position.has_contact, position.pips, position.flipped().pips
    )
    if position.has_contact:
        return usual
    rolls = min(
        ceil(max((CHECKERS - side.mine[OFF]) / 2, side.pips / _PIPS_PER_ROLL))
        for side in (position, position.flipped())
    )
    return min(usual, _LIFE_PER_ROLL * (rolls - 1))
