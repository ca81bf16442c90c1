"""A cube decision's chances, beside the doubling window or the take point."""

from bot.coach.advice import Chances
from bot.coach.coach import Coach
from engine.formats.setups import Setup


async def explain_cube(coach: Coach, setup: Setup, chances: Chances | None, *, member: int) -> str:
    """Plain sentences. `chances` are those of the side on roll, also when the question is the opponent's take."""
    if not setup.doubled and (reason := setup.stakes.why_no_double(setup.on_roll)):
        return f"There is no double to consider: {reason}."
    if chances is None:
        chances = (await coach.advise_cube(setup.position, setup.stakes, setup.on_roll, member=member)).chances
    window = await coach.doubling_window(setup.position, setup.stakes, setup.on_roll, chances, member=member)
    if setup.doubled:
        return (
            f"The taker wins {chances.lose:.0%} of games and loses a gammon in {chances.win_gammon:.0%}. "
            f"The take point is about {window.take_point:.0%}."
        )
    return (
        f"The player on roll wins {chances.win:.0%} of games, and a gammon in {chances.win_gammon:.0%}. "
        f"The doubling window runs from about {window.opens:.0%} to {window.cash_point:.0%}."
    )
