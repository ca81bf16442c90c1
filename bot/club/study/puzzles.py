"""Positions with a best answer: made from a mistake or from the coach's advice, or taken from the built-in set."""

from dataclasses import replace
from functools import cache
from importlib.resources import files

from bot.coach.advice import CubeAdvice, RankedPlay
from bot.coach.analysis import TurnAnalysis
from bot.coach.coach import Coach
from bot.coach.errors import CoachError
from bot.coach.outside import moment_of
from bot.coach.reasons.cube import explain_cube
from bot.coach.reasons.plays import explain_play
from bot.coach.review import Mistake, MistakeKind
from bot.model.puzzles import Answer, CubeChoice, Puzzle
from bot.model.topics import Topic
from engine.formats.ids import Setup, write_gnubg_id
from engine.plays import Play

CLEAR_MARGIN = 0.08
"""A best answer is clearly so when every other would be a blunder."""
BUILT_IN_FILE = "puzzles.tsv"
_RIGHT_CHOICES = {
    MistakeKind.MISSED_DOUBLE: CubeChoice.DOUBLE,
    MistakeKind.WRONG_DOUBLE: CubeChoice.NO_DOUBLE,
    MistakeKind.WRONG_TAKE: CubeChoice.PASS,
    MistakeKind.WRONG_PASS: CubeChoice.TAKE,
}


def from_mistake(mistake: Mistake, finding: TurnAnalysis) -> Puzzle:
    gnubg_id = write_gnubg_id(moment_of(mistake))
    if mistake.kind is MistakeKind.PLAY and finding.play:
        return Puzzle(gnubg_id, str(finding.play.best), finding.play.margin)
    return Puzzle(gnubg_id, _RIGHT_CHOICES[mistake.kind].value, mistake.loss, Topic.CUBE)


def from_advice(setup: Setup, advice: list[RankedPlay] | CubeAdvice) -> Puzzle | None:
    """None if there is nothing to decide."""
    gnubg_id = write_gnubg_id(setup)
    if isinstance(advice, list):
        return Puzzle(gnubg_id, str(advice[0].play), advice[1].loss) if len(advice) > 1 else None
    if setup.doubled:
        choice = CubeChoice.TAKE if advice.should_take else CubeChoice.PASS
        return Puzzle(gnubg_id, choice.value, abs(advice.take_loss - advice.pass_loss), Topic.CUBE)
    choice = CubeChoice.DOUBLE if advice.should_double else CubeChoice.NO_DOUBLE
    margin = max(advice.no_double_loss, advice.double_loss)
    return Puzzle(gnubg_id, choice.value, margin, Topic.CUBE) if advice.may_double else None


def as_stored(setup: Setup) -> Setup:
    """A GNU ID has no room for beavers, and a puzzle asks nothing about a resignation."""
    return replace(setup, stakes=replace(setup.stakes, beavers=False), beavers=0, resignation=None)


async def reason(coach: Coach, puzzle: Puzzle, answer: Answer | None, *, member: int) -> str:
    """Why a play falls short of the best, or the figures behind a cube action. Empty if there is nothing to say."""
    setup, best = puzzle.setup, puzzle.best
    if isinstance(best, Play):
        if not isinstance(answer, Play) or puzzle.is_best(answer):
            return ""
        return explain_play(setup.position, answer, best, gammons_count=setup.stakes.length != 1)
    try:
        return await explain_cube(coach, setup, None, member=member)
    except CoachError:
        return ""


@cache
def built_in() -> tuple[Puzzle, ...]:
    """Written by scripts/make_puzzles.py."""
    lines = files("bot.club.study").joinpath(BUILT_IN_FILE).read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return tuple(Puzzle(gnubg_id, best, float(margin), Topic(topic)) for gnubg_id, best, margin, topic in rows)
