"""The coach in the terms of the world outside: position IDs and match files."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.coach.advice import FULL_PLIES, CubeAdvice, RankedPlay
from bot.coach.analysis import TurnAnalysis
from bot.coach.coach import Coach
from bot.coach.jargon import Reason
from bot.coach.reasons.cube import cube_reason
from bot.coach.reasons.plays import play_reason
from bot.coach.review import Mistake, MistakeKind, Review, review
from engine.color import Color
from engine.errors import InvalidPosition
from engine.formats.positions.ids import Setup
from engine.plays import Play
from engine.transcript import Transcript, Turn


async def advise(
    coach: Coach, setup: Setup, *, including: Play | None = None, member: int
) -> list[RankedPlay] | CubeAdvice:
    """The best plays if the dice are rolled, and otherwise the cube action."""
    if reason := setup.why_no_analysis():
        raise InvalidPosition(reason)
    if setup.dice:
        return await coach.rank_plays(
            setup.position, setup.dice, setup.stakes, setup.on_roll, including=including, member=member
        )
    return await coach.advise_cube(setup.position, setup.stakes, setup.on_roll, member=member)


def cube_action(advice: CubeAdvice, *, doubled: bool = False) -> str:
    """A double that has been made needs an answer, even if the cube was dead."""
    if not advice.may_double and not doubled:
        return "Roll"
    double = "Double" if advice.should_double else "Too good to double" if advice.too_good else "No double"
    return f"{double}, {cube_answer(advice)}"


def cube_answer(advice: CubeAdvice) -> str:
    return "beaver" if advice.should_beaver else "take" if advice.should_take else "pass"


def plies_of(advice: list[RankedPlay] | CubeAdvice) -> int:
    return advice.plies if isinstance(advice, CubeAdvice) else min((each.plies for each in advice), default=FULL_PLIES)


def caveats(plies: int) -> list[str]:
    """What must be said with advice from a search that was allowed so many plies."""
    if plies == FULL_PLIES:
        return []
    return [f"This is rougher than usual: with so many ways to play, I searched to depth {plies} of {FULL_PLIES}."]


def review_caveats(reviewed: Review) -> list[str]:
    if not reviewed.shallow_turns:
        return []
    return [f"Turns with too many ways to play for a full search, whose figures are rougher: {reviewed.shallow_turns}."]


def review_file(transcript: Transcript, findings: Sequence[TurnAnalysis], *, cube_limit: int) -> Review:
    """Players are not blamed for leaving alone a cube that was at its limit."""
    allowed = [
        replace(each, double=None) if turn.stakes.cube.value >= cube_limit and not turn.doubled else each
        for turn, each in zip(transcript.turns, findings, strict=True)
    ]
    return review(transcript, allowed)


async def explain(coach: Coach, mistake: Mistake, *, member: int, for_opponent: bool = False) -> Reason:
    """`for_opponent` names a play's points in the opponent's numbers."""
    turn = mistake.turn
    if not (mistake.best_play and turn.play):
        return await cube_reason(
            coach, moment_of(mistake), mistake.cube_chances, member=member, best=mistake.right_choice
        )
    reason = partial(
        play_reason,
        turn.position,
        turn.play,
        mistake.best_play,
        mistake.play_chances,
        gammons_count=turn.stakes.gammons_count,
        for_opponent=for_opponent,
    )
    return await coach.work_out(reason, member=member)


def moment_of(mistake: Mistake) -> Setup:
    return decision_in(mistake.turn, mistake.by, is_play=mistake.kind is MistakeKind.PLAY)


def decision_in(turn: Turn, by: Color, *, is_play: bool) -> Setup:
    """The position as it stood when `by` chose a play, or else a cube action."""
    if is_play:
        return Setup(turn.position, turn.by, turn.play_stakes, turn.dice)
    return Setup(turn.position, turn.by, turn.stakes, doubled=by is not turn.by)
