"""Making a play by taps. Nothing is stored until it is confirmed."""

from dataclasses import dataclass

from bot.chat.commands.aftercare import Aftercare
from bot.chat.commands.callers import caller
from bot.chat.commands.handlers import button
from bot.chat.commands.play.live_board import LiveBoard
from bot.chat.commands.play.match_actions import MatchActions
from bot.chat.messages import errors, routes
from bot.chat.messages.play import taps
from bot.chat.messages.study import coaching
from bot.chat.transport.reply import Reply
from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.play import matches
from bot.club.play.seats import Seat
from engine.actions import Move
from engine.draft import Draft
from engine.steps import Step
from engine.text import say


@dataclass(frozen=True)
class TapCommands:
    club: Club
    actions: MatchActions
    live_board: LiveBoard
    aftercare: Aftercare

    @button(routes.STEP)
    async def step(self, reply: Reply, match_id: int, seq: int, *codes: int) -> None:
        async with self.live_board.tap_memory.turn(match_id):
            await self.live_board.tap(reply, await self.actions.seat_at(reply, match_id, seq), *taps.read(codes))

    @button(routes.CONFIRM)
    async def confirm(self, reply: Reply, match_id: int, seq: int, *codes: int) -> None:
        """Confirm itself, or for a member who does without it, the tap that completes the play."""
        shown, tap = taps.read(codes)
        made = taps.followed_by(shown, tap)
        try:
            async with self.live_board.tap_memory.turn(match_id):
                seat = await self.actions.seat_at(reply, match_id, seq)
                if tap is not None and (reply.is_hasty or not self.live_board.is_current(reply, seat, shown)):
                    return await self.live_board.tap(reply, seat, shown, tap)
            if reply.is_hasty and not _is_usual_confirm(reply, seat):
                raise Refusal(errors.TOO_QUICK)
            return await self.actions.attempt(reply, seat, _move(seat, _draft(seat, made).steps))
        except Refusal as refusal:
            if not await matches.was_made(self.club, match_id, seq, caller(reply).user_id, taps.steps_of(made)):
                raise
            await self.aftercare.answers(reply, refusal)  # A second press needs no words.
            return None

    @button(routes.CONFIRM_ANYWAY)
    async def confirm_anyway(self, reply: Reply, match_id: int, seq: int, *codes: int) -> None:
        """The board decides what is played. The tutor has already seen only the play that the button carries."""
        async with self.live_board.tap_memory.turn(match_id):
            seat = await self.actions.seat_at(reply, match_id, seq)
            is_known, shown = self.live_board.on_board(seat.record) is not None, self.live_board.whole_play(seat)
        warned = _draft(seat, taps.followed_by(*taps.read(codes)))
        if not is_known:
            await self.actions.attempt(reply, seat, _move(seat, warned.steps))
        elif not shown:
            raise Refusal(say("That play is no longer on the board, so I have not made it. Finish your play there."))
        elif shown.result == warned.position:
            await self.actions.perform(reply, seat, _move(seat, shown.steps))
        else:
            await self.actions.attempt(reply, seat, _move(seat, shown.steps))

    @button(routes.TAKE_BACK)
    async def take_back(self, reply: Reply, match_id: int, seq: int) -> None:
        """A double tap on Confirm lands here, and must not wipe out a warning that nobody has read."""
        seat = await self.actions.seat_at(reply, match_id, seq)
        unread = reply.clicked.content if reply.is_hasty and reply.clicked else ""
        await reply.close_prompt(coaching.taken_back(seat, unread))
        if seat.state.dice:
            await self.live_board.redraw(seat.record, ())


def _is_usual_confirm(reply: Reply, seat: Seat) -> bool:
    """A member who confirms every play has the finger ready for it. Any other such button comes as a surprise."""
    is_on_board = not reply.is_on_prompt
    return is_on_board and seat.record.players[seat.color].preferences.confirms


def _draft(seat: Seat, made: taps.Taps) -> Draft:
    return taps.replay(Draft.begin(seat.state.position, seat.dice()), made)


def _move(seat: Seat, steps: tuple[Step, ...]) -> Move:
    return Move(seat.color, seat.dice(), steps)
