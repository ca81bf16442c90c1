"""The coach's help during a match: hints, and the tutor's warnings."""

from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.play.seats import Seat
from bot.club.study import fair_play
from bot.coach.advice import CubeAdvice, RankedPlay
from bot.coach.analysis import BLUNDER_THRESHOLD
from bot.coach.errors import CoachError
from engine.actions import Action, Double, Move, Pass, Roll, Take
from engine.plays import Play
from engine.rules import apply, expect


async def hint(club: Club, seat: Seat) -> list[RankedPlay] | CubeAdvice:
    if seat.record.terms.rated:
        raise Refusal("Hints are for unrated matches. You can `/review` this one when it is over.")
    expect(seat.state, seat.color, seat.state.phase)
    await fair_play.check(club, seat.state.position)
    return await (_plays(club, seat, None) if seat.state.dice else _cube(club, seat))


async def blunder_size(club: Club, seat: Seat, action: Action) -> float | None:
    """The equity that `action` would lose, if the tutor is on and that is a blunder."""
    if not seat.record.terms.tutor or not isinstance(action, Move | Roll | Double | Take | Pass):
        return None
    after = apply(seat.state, action)
    if await fair_play.is_locked(club, seat.state.position):
        return None
    try:
        if isinstance(action, Move):
            play = Play(action.steps, after.position.flipped())
            loss = next(each.loss for each in await _plays(club, seat, play) if each.play.result == play.result)
        else:
            cube = await _cube(club, seat)
            loss = {Roll: cube.no_double_loss, Double: cube.double_loss, Take: cube.take_loss, Pass: cube.pass_loss}[
                type(action)
            ]
    except CoachError:
        return None  # A tutor that cannot answer must not hold up the match.
    return loss if loss >= BLUNDER_THRESHOLD else None


async def _plays(club: Club, seat: Seat, including: Play | None) -> list[RankedPlay]:
    state = seat.state
    assert state.dice
    return await club.coach.rank_plays(
        state.position, state.dice, state.stakes, seat.color, including=including, member=seat.user_id
    )


async def _cube(club: Club, seat: Seat) -> CubeAdvice:
    state = seat.state
    return await club.coach.advise_cube(state.position, state.stakes, state.on_roll, member=seat.user_id)
