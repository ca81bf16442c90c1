"""The coach in the terms of the world outside: position IDs and match files."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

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
from engine.text import Text, say, say_as
from engine.transcript import Transcript, Turn


class _ByAnswer(NamedTuple):
    beaver: Text
    take: Text
    drop: Text

    def given(self, advice: CubeAdvice) -> Text:
        return self.beaver if advice.should_beaver else self.take if advice.should_take else self.drop


_ANSWER = _ByAnswer(
    # Translators: a heading, which names the right answer to a double.
    say_as("the right cube action", "Beaver"),
    say_as("the right cube action", "Take"),
    say_as("the right cube action", "Pass"),
)
# Translators: these are headings: what the side on roll should do, and then how a double should be answered.
_DOUBLE = _ByAnswer(say("Double, beaver"), say("Double, take"), say("Double, pass"))
_NO_DOUBLE = _ByAnswer(say("No double, beaver"), say("No double, take"), say("No double, pass"))
_TOO_GOOD = _ByAnswer(
    # Translators: "too good" means that playing on for a gammon is worth more than doubling.
    say("Too good to double, beaver"),
    say("Too good to double, take"),
    say("Too good to double, pass"),
)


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


def cube_action(advice: CubeAdvice, *, doubled: bool = False) -> Text:
    """A double that has been made needs an answer, even if the cube was dead."""
    if not advice.may_double and not doubled:
        return say_as("the right cube action", "Roll")
    actions = _DOUBLE if advice.should_double else _TOO_GOOD if advice.too_good else _NO_DOUBLE
    return actions.given(advice)


def cube_answer(advice: CubeAdvice) -> Text:
    return _ANSWER.given(advice)


def plies_of(advice: list[RankedPlay] | CubeAdvice) -> int:
    return advice.plies if isinstance(advice, CubeAdvice) else min((each.plies for each in advice), default=FULL_PLIES)


def caveats(plies: int) -> list[Text]:
    """What must be said with advice from a search that was allowed so many plies."""
    if plies == FULL_PLIES:
        return []
    return [
        say(
            "This is rougher than usual: with so many ways to play, I searched to depth {depth} of {full_depth}.",
            depth=plies,
            full_depth=FULL_PLIES,
        )
    ]


def review_caveats(reviewed: Review) -> list[Text]:
    if not reviewed.shallow_turns:
        return []
    # Translators: {number} is how many such turns there are.
    return [
        say(
            "Turns with too many ways to play for a full search, whose figures are rougher: {number}.",
            number=reviewed.shallow_turns,
        )
    ]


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
