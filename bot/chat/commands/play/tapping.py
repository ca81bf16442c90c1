"""Making a play by taps. Nothing is stored until it is confirmed."""

from dataclasses import dataclass

from bot.chat.commands.callers import caller
from bot.chat.commands.handlers import button
from bot.chat.commands.play.acting import Acting
from bot.chat.jobs.cleaner import Cleaner
from bot.chat.jobs.drafts import Drafts
from bot.chat.jobs.owed_work import OwedWork
from bot.chat.messages import routes
from bot.chat.messages.play import board, taps
from bot.chat.transport.failures import DISCORD_ERRORS, may_have_worked
from bot.chat.transport.reply import Reply
from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.play import boards, matches
from bot.club.play.seats import Seat
from engine.actions import Move
from engine.draft import Draft


@dataclass(frozen=True)
class TapCommands:
    club: Club
    acting: Acting
    owed: OwedWork
    cleaner: Cleaner
    drafts: Drafts

    @button(routes.STEP)
    async def step(self, reply: Reply, match_id: int, seq: int, *codes: int) -> None:
        async with self.drafts.turn(match_id):
            await self._draw(reply, await self.acting.seat_at(reply, match_id, seq), codes)

    @button(routes.CONFIRM)
    async def confirm(self, reply: Reply, match_id: int, seq: int, *codes: int) -> None:
        """Confirm itself, or for a member who does without it, the tap that completes the play."""
        shown, tap = taps.read(codes)
        made = taps.followed_by(shown, tap)
        try:
            async with self.drafts.turn(match_id):
                seat = await self.acting.seat_at(reply, match_id, seq)
                if tap is not None and not self.drafts.is_current(_board(reply, seat), shown):
                    return await self._draw(reply, seat, codes)
            return await self.acting.attempt(reply, seat, _move(seat, made))
        except Refusal:
            if not await matches.was_made(self.club, match_id, seq, caller(reply).user_id, taps.steps_of(made)):
                raise
            return None  # A second press needs no words.

    @button(routes.CONFIRM_ANYWAY)
    async def confirm_anyway(self, reply: Reply, match_id: int, seq: int, *codes: int) -> None:
        seat = await self.acting.seat_at(reply, match_id, seq)
        await self.acting.perform(reply, seat, _move(seat, taps.followed_by(*taps.read(codes))))

    async def _draw(self, reply: Reply, seat: Seat, codes: tuple[int, ...]) -> None:
        match_id, key = seat.record.id, _board(reply, seat)
        made = self.drafts.add(key, Draft.begin(seat.state.position, seat.dice()), *taps.read(codes))
        post = await board.post(await boards.latest_frame(self.club, seat.record), made)
        try:
            await reply.edit(post)
        except DISCORD_ERRORS as error:
            # A new board cures one that is deleted, too old to edit or archived. In an outage, it holds the clock.
            self.drafts.take(key)
            await self.owed.follow(match_id, reply, again=True)
            if may_have_worked(error):
                await self.cleaner.suspect(match_id)
        else:
            if (await matches.load(self.club.db, match_id)).board_id != key[0]:
                await self.cleaner.suspect(match_id)  # The edit may have put buttons back on an old board.


def _board(reply: Reply, seat: Seat) -> tuple[int, int]:
    return reply.clicked.id if reply.clicked else 0, seat.record.seq


def _move(seat: Seat, made: taps.Taps) -> Move:
    return Move(seat.color, seat.dice(), taps.replay(Draft.begin(seat.state.position, seat.dice()), made).steps)
