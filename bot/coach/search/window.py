"""The doubling window at a score, by bgsage's formulas. Nothing is searched."""

from dataclasses import astuple

from bot.coach.advice import Chances, Window
from bot.coach.search.situation import Situation
from engine.position import Position


def doubling_window(position: Position, situation: Situation, chances: Chances) -> Window:
    import bgbot_cpp as native
    from bgsage.cube_points import cube_action_points

    stakes, outcomes = situation.stakes, astuple(chances)
    cube_life = native.cube_efficiency(outcomes, not position.has_contact, position.pips, position.flipped().pips)
    points = cube_action_points(
        outcomes,
        "centered" if stakes.cube.owner is None else "player",
        stakes.cube.value,
        *situation.away,
        cube_life_index=cube_life,
        jacoby=stakes.jacoby,
        beaver=stakes.beavers,
    )
    return Window(points.double.dead, points.double.janowski, points.cash.janowski, points.too_good.janowski)
