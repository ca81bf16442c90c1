"""The coach's help during a match: hints, and the tutor's warnings. Each comes with its reason."""

from dataclasses import dataclass
from functools import partial

from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.play.seats import Seat
from bot.club.study import fair_play
from bot.club.study.puzzles import best_choice
from bot.coach.advice import CubeAdvice, RankedPlay
from bot.coach.analysis import BLUNDER_THRESHOLD
from bot.coach.errors import CoachError
from bot.coach.jargon import Reason
from bot.coach.reasons.cube import cube_reason
from bot.coach.reasons.plays import balance, play_reason
from bot.model.study.puzzles import CubeChoice
from engine.actions import Action, Double, Move, Pass, Roll, Take
from engine.formats.positions.setups import Setup
from engine.plays import Play
from engine.rules import apply, expect
from engine.text import Typed, say


@dataclass(frozen=True, slots=True)
class PlayVerdict:
    best: Play
    other: Play
    """What `reason` compares it with. It is the best play itself if there is no other."""
    reason: Reason
    plies: int


@dataclass(frozen=True, slots=True)
class CubeVerdict:
    best: CubeChoice
    reason: Reason
    plies: int


async def hint(club: Club, seat: Seat, tried: Play | None) -> PlayVerdict | CubeVerdict:
    """`tried` is the play that the member has on the board, which is the one to compare with."""
    if seat.record.terms.rated:
        raise Refusal(
            say(
                "Hints are for unrated matches. You can use {review} on this one when it is over.",
                review=Typed("/review"),
            )
        )
    expect(seat.state, seat.color, seat.state.phase)
    await fair_play.check(club, seat.state.position)
    if not seat.state.dice:
        return await _cube_verdict(club, seat, await _cube(club, seat))
    best, *others = await _plays(club, seat, tried)
    others = [each for each in others if tried and each.play.result == tried.result] or others
    return await club.coach_in(seat.record.home).work_out(
        partial(_telling_verdict, seat, best, others), member=seat.user_id
    )


async def warning(club: Club, seat: Seat, action: Action) -> PlayVerdict | CubeVerdict | None:
    """What is wrong with `action`, if the tutor is on and it is a blunder."""
    if not seat.record.terms.tutor or not isinstance(action, Move | Roll | Double | Take | Pass):
        return None
    after = apply(seat.state, action)
    if await fair_play.is_locked(club, seat.state.position):
        return None
    try:
        if isinstance(action, Move):
            play = Play(action.steps, after.position.flipped())
            ranked = await _plays(club, seat, play)
            made = next(each for each in ranked if each.play.result == play.result)
            if made.loss < BLUNDER_THRESHOLD:
                return None
            return await club.coach_in(seat.record.home).work_out(
                partial(_play_verdict, seat, ranked[0], made), member=seat.user_id
            )
        cube = await _cube(club, seat)
        losses = {Roll: cube.no_double_loss, Double: cube.double_loss, Take: cube.take_loss, Pass: cube.pass_loss}
        return await _cube_verdict(club, seat, cube) if losses[type(action)] >= BLUNDER_THRESHOLD else None
    except CoachError:
        return None  # A tutor that cannot answer must not hold up the match.


def _telling_verdict(seat: Seat, best: RankedPlay, others: list[RankedPlay]) -> PlayVerdict:
    """The runner-up is often so like the best play that nothing can be said of the difference."""
    telling = (each for each in others if balance(seat.state.position, each.play, best.play).gains)
    return _play_verdict(seat, best, next(telling, others[0] if others else best))


def _play_verdict(seat: Seat, best: RankedPlay, other: RankedPlay) -> PlayVerdict:
    state, chances = seat.state, (other.chances, best.chances)
    reason = play_reason(state.position, other.play, best.play, chances, gammons_count=state.stakes.gammons_count)
    return PlayVerdict(best.play, other.play, reason, best.plies)


async def _cube_verdict(club: Club, seat: Seat, advice: CubeAdvice) -> CubeVerdict:
    setup = Setup.of(seat.state)
    best = best_choice(setup, advice)
    reason = await cube_reason(club.coach_in(seat.record.home), setup, advice.chances, member=seat.user_id, best=best)
    return CubeVerdict(best, reason, advice.plies)


async def _plays(club: Club, seat: Seat, including: Play | None) -> list[RankedPlay]:
    state = seat.state
    assert state.dice
    return await club.coach_in(seat.record.home).rank_plays(
        state.position, state.dice, state.stakes, seat.color, including=including, member=seat.user_id
    )


async def _cube(club: Club, seat: Seat) -> CubeAdvice:
    state = seat.state
    return await club.coach_in(seat.record.home).advise_cube(
        state.position, state.stakes, state.on_roll, member=seat.user_id
    )
