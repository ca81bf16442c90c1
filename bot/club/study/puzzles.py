"""Positions with a best answer: made from a mistake or from the coach's advice, or taken from the built-in set."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from importlib.resources import files

from bot.coach.advice import CubeAdvice, RankedPlay
from bot.coach.analysis import TurnAnalysis
from bot.coach.coach import Coach
from bot.coach.errors import CoachError
from bot.coach.jargon import Reason
from bot.coach.outside import moment_of
from bot.coach.reasons.cube import cube_reason
from bot.coach.reasons.plays import play_reason
from bot.coach.review import Mistake
from bot.model.study.puzzles import Answer, CubeChoice, Puzzle
from bot.model.study.topics import Topic
from engine.formats.positions.ids import Setup, write_gnubg_id
from engine.plays import Play

CLEAR_MARGIN = 0.08
"""A best answer is clearly so when every other would be a blunder."""
BUILT_IN_FILE = "puzzles.tsv"


@dataclass(frozen=True, slots=True)
class Explanation:
    reason: Reason
    loss: float | None
    """Of the answer that was given; None if the coach could not say."""
    runner_up: Play | None = None
    """What the best play is compared with, when no other was given."""


def from_mistake(mistake: Mistake, finding: TurnAnalysis) -> Puzzle:
    gnubg_id = write_gnubg_id(moment_of(mistake))
    if mistake.right_choice:
        return Puzzle(gnubg_id, mistake.right_choice.value, mistake.loss, Topic.CUBE)
    assert finding.play
    return Puzzle(gnubg_id, str(finding.play.best), finding.play.margin)


def from_advice(setup: Setup, advice: list[RankedPlay] | CubeAdvice) -> Puzzle | None:
    """None if there is nothing to decide."""
    gnubg_id = write_gnubg_id(setup)
    if isinstance(advice, list):
        return Puzzle(gnubg_id, str(advice[0].play), advice[1].loss) if len(advice) > 1 else None
    choice = best_choice(setup, advice)
    if setup.doubled:
        return Puzzle(gnubg_id, choice.value, abs(advice.take_loss - advice.pass_loss), Topic.CUBE)
    margin = max(advice.no_double_loss, advice.double_loss)
    return Puzzle(gnubg_id, choice.value, margin, Topic.CUBE) if advice.may_double else None


def best_choice(setup: Setup, advice: CubeAdvice) -> CubeChoice:
    if setup.doubled:
        return CubeChoice.TAKE if advice.should_take else CubeChoice.PASS
    return CubeChoice.DOUBLE if advice.should_double else CubeChoice.NO_DOUBLE


def as_stored(setup: Setup) -> Setup:
    """A GNU ID has no room for beavers, and a puzzle asks nothing about a resignation."""
    return replace(setup, stakes=replace(setup.stakes, beavers=False), beavers=0, resignation=None)


async def explain(coach: Coach, puzzle: Puzzle, given: Answer, *, member: int) -> Explanation:
    """Why the best answer is best. With the coach off, only a wrong play can be given a reason."""
    if isinstance(puzzle.best, Play):
        wrong = given if isinstance(given, Play) and not puzzle.is_best(given) else None
        return await _explain_play(coach, puzzle, puzzle.best, wrong, member)
    reason = Reason()
    with suppress(CoachError):
        reason = await cube_reason(coach, puzzle.setup, None, member=member, best=puzzle.best)
    return Explanation(reason, 0.0 if puzzle.is_best(given) else puzzle.margin)


async def _explain_play(coach: Coach, puzzle: Puzzle, best: Play, wrong: Play | None, member: int) -> Explanation:
    setup, ranked = puzzle.setup, {}
    with suppress(CoachError):
        plays = await coach.rank_plays(
            setup.position, puzzle.dice, setup.stakes, setup.on_roll, including=wrong, member=member
        )
        ranked = {each.play.result: each for each in plays}
    if not (rival := wrong or next((each.play for result, each in ranked.items() if result != best.result), None)):
        return Explanation(Reason(), 0.0)
    ours, theirs = ranked.get(best.result), ranked.get(rival.result)
    # The answer may have come from a review's quicker search, and figures that dispute it would explain nothing.
    chances = (theirs.chances, ours.chances) if ours and theirs and ours.equity > theirs.equity else None
    job = partial(play_reason, setup.position, rival, best, chances, gammons_count=setup.stakes.gammons_count)
    reason = Reason()
    with suppress(CoachError):
        reason = await coach.work_out(job, member=member)
    return Explanation(reason, theirs.loss if theirs else None) if wrong else Explanation(reason, 0.0, rival)


@cache
def built_in() -> tuple[Puzzle, ...]:
    """Written by scripts/make_puzzles.py."""
    lines = files("bot.club.study").joinpath(BUILT_IN_FILE).read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return tuple(Puzzle(gnubg_id, best, float(margin), Topic(topic)) for gnubg_id, best, margin, topic in rows)
