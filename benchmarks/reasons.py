"""How many of a review's mistakes are given a reason. The review benchmark supplies the mistakes."""

import asyncio
import time
from collections.abc import Iterable
from statistics import median

from benchmarks.report import Report
from bot.coach.advice import CubeAdvice
from bot.coach.coach import Coach
from bot.coach.outside import moment_of
from bot.coach.reasons.cube import Standing, cube_reason, standing
from bot.coach.reasons.plays import balance, play_reason
from bot.coach.review import Mistake

_DOUBLES = {Standing.HIGH, Standing.TOP, Standing.PAST, Standing.FREE}
_WAITS = {Standing.BELOW, Standing.LOW, Standing.TOO_GOOD}
_TAKES = {Standing.TAKE, Standing.NEAR_BEAVER, Standing.BEAVER}
_PASSES = {Standing.PASS, Standing.PAST}


def measure(report: Report, mistakes: Iterable[Mistake]) -> None:
    """Starts an evaluator of its own, so it is called from outside an event loop.

    A play has a reason if its text names a gain on the board: the chances alone are none. A cube action has one if its
    text gives the window or take point and does not argue against the verdict.
    """
    found = list(mistakes)
    plays, cubes = [each for each in found if each.best_play], [each for each in found if not each.best_play]
    gains, costs, seconds = zip(*map(_read_play, plays), strict=True)
    sound_cubes = asyncio.run(_read_cubes(cubes))
    unexplained_plays, unexplained_cubes = gains.count(False), sound_cubes.count(False)
    report.figure("mistakes with the checkers", len(plays), f"({unexplained_plays} without a reason)")
    report.figure("mistakes with the cube", len(cubes), f"({unexplained_cubes} whose figures argue the other way)")
    share = (unexplained_plays + unexplained_cubes) / (len(plays) + len(cubes))
    report.at_most("mistakes without a reason", 100 * share, 5, "%")
    only_costs = sum(cost and not gain for gain, cost in zip(gains, costs, strict=True))
    report.at_most("reasons that name only a cost", only_costs, 0)
    report.figure("median CPU for a play's reason", 1000 * median(seconds), "ms")
    report.figure("most CPU for a play's reason", 1000 * max(seconds), "ms")


def argues_against(said: Standing, advice: CubeAdvice) -> bool:
    """Whether a reader would draw the wrong action from the words."""
    return (
        said in (_WAITS if advice.should_double else _DOUBLES)
        or said in (_PASSES if advice.should_take else _TAKES)
        or (said is Standing.BEAVER and not advice.should_beaver)
        or (said is Standing.TAKE and advice.should_beaver)
    )


def _read_play(mistake: Mistake) -> tuple[bool, bool, float]:
    """Whether the text names a gain, whether it names a cost, and the time that it took."""
    position, made, best = mistake.turn.position, mistake.turn.play, mistake.best_play
    assert made and best
    start = time.process_time()
    text = str(play_reason(position, made, best, mistake.play_chances).text)
    seconds = time.process_time() - start
    found = balance(position, made, best)
    return (
        any(str(each.gain) in text for each in found.gains),
        any(str(each.cost) in text for each in found.costs),
        seconds,
    )


async def _read_cubes(mistakes: list[Mistake]) -> list[bool]:
    coach = Coach()
    try:
        return [await _is_sound(coach, mistake) for mistake in mistakes]
    finally:
        await coach.close()


async def _is_sound(coach: Coach, mistake: Mistake) -> bool:
    setup, chances = moment_of(mistake), mistake.cube_chances
    assert chances and mistake.cube_equities
    text = str((await cube_reason(coach, setup, chances, member=0)).text)
    window = await coach.doubling_window(setup.position, setup.stakes, setup.on_roll, chances, member=0)
    advice = CubeAdvice(*mistake.cube_equities, chances, may_beaver=setup.stakes.beavers)
    mark = window.take_point if setup.doubled else window.cash_point
    return f"{mark:.0%}" in text and not argues_against(standing(setup, chances, window), advice)
