"""From a command or a button to a committed action and its board."""

from contextlib import suppress
from dataclasses import dataclass

from bot.chat.commands.callers import caller, match_numbered
from bot.chat.commands.play.live_board import LiveBoard
from bot.chat.commands.venues import is_shut_out, missing_to_post
from bot.chat.jobs.cleaner import Cleaner
from bot.chat.jobs.owed_work import OwedWork
from bot.chat.jobs.publishers.board_publisher import BoardPublisher
from bot.chat.messages import errors
from bot.chat.messages.play import prompts
from bot.chat.messages.play.taps import tap_of
from bot.chat.messages.study import coaching
from bot.chat.transport.failures import DISCORD_ERRORS
from bot.chat.transport.post import Post
from bot.chat.transport.reply import Reply
from bot.chat.transport.sender import Sender
from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.play import matches, seats
from bot.club.play.seats import Seat
from bot.club.standings import results
from bot.club.study import advice
from bot.model.errors import StoreError
from engine.actions import Action, Move, Roll
from engine.rules import apply
from engine.text import (
    Words,
    joined,
    say,
)


@dataclass(frozen=True)
class MatchActions:
    club: Club
    owed: OwedWork
    publisher: BoardPublisher
    sender: Sender
    cleaner: Cleaner
    live_board: LiveBoard

    async def seat_at(self, reply: Reply, match_id: int, seq: int) -> Seat:
        """For a button that was drawn when the match stood at `seq`."""
        record, clicked = await match_numbered(self.club, reply, match_id), reply.clicked
        is_board = not reply.is_on_prompt and record.where == reply.channel_id
        if clicked and is_board and 0 < seq < record.posted_seq and clicked.id != record.board_id:
            await self.cleaner.retire_clicked(record, seq, reply)
        seat = seats.at(record, caller(reply), seq)
        if record.where != reply.channel_id:
            raise Refusal(say("That match has moved to {channel}. Play it there.", channel=f"<#{record.where}>"))
        return seat

    async def whisper(self, reply: Reply, seat: Seat, post: Post | Words) -> None:
        """So that a board that was pressed can still be edited afterwards."""
        await self.sender.keep_clicked_editable(seat.record.place, reply)
        await reply.whisper(post)

    async def rating_at_stake(self, seat: Seat) -> float | None:
        return await results.at_stake(self.club.db, seat.record, seat.color)

    async def saw_board(self, reply: Reply, seat: Seat) -> bool:
        """A typed command names no board, so one that is sent again could answer a question that nobody saw."""
        record = seat.record
        if record.is_owed:  # A post may be in flight, or on show and not yet recorded.
            await self.publisher.publish(record.id)
            record = await matches.load(self.club.db, record.id)
        if record.was_on_show(seat.record.seq, reply.interaction.id):
            return True
        await reply.whisper(
            say("That was not played: you sent it before the latest board appeared. Play from that board.")
        )
        await self.owed.follow(seat.record.id, reply)
        return False

    async def attempt_typed(self, reply: Reply, seat: Seat, action: Action) -> None:
        apply(seat.state, action)  # The rules' own refusal says more.
        if await self.saw_board(reply, seat):
            await self.attempt(reply, seat, action)

    async def attempt(self, reply: Reply, seat: Seat, action: Action) -> None:
        """Perform it, unless the tutor has a warning to give first. The play that it warns of is put on the board."""
        if not (verdict := await advice.warning(self.club, seat, action)):
            return await self.perform(reply, seat, action)
        if isinstance(action, Move):
            shown = self.live_board.whole_play(seat)
            if not shown or shown.steps != action.steps:
                await self.live_board.redraw(seat.record, (tap_of(action.steps),))
        await self.whisper(reply, seat, coaching.tutor_warning(seat, action, verdict))
        return None

    async def perform(self, reply: Reply, seat: Seat, action: Action) -> None:
        await matches.act(self.club, seat.record, action)
        await reply.close_prompt(say("Done."))
        with suppress(StoreError):  # The sweep posts it.
            await self.owed.follow(seat.record.id, reply)
        await reply.confirm(say("That is saved. The next board may take a moment."))
        if seat.record.terms.pace.is_slow and seat.record.is_timed and not isinstance(action, Roll):
            with suppress(StoreError, *DISCORD_ERRORS):
                if following := await seats.next_after(self.club, seat, caller(reply)):
                    await reply.whisper(prompts.next_match(following))
        if seat.record.pause and (missing := missing_to_post(reply)):
            await reply.whisper(
                say(
                    "I cannot post reminders here, so this match's clock keeps pausing. "
                    "Ask a server admin to restore these permissions: {permissions}.",
                    permissions=joined(", ", missing),
                )
            )
        elif seat.record.pause:
            with suppress(*DISCORD_ERRORS):
                if await is_shut_out(reply):
                    await reply.whisper(errors.SHUT_OUT)
