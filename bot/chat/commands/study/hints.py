"""Hints, in unrated matches."""

from contextlib import suppress
from dataclasses import dataclass

from bot.chat.commands.callers import seat_here
from bot.chat.commands.handlers import button, slash
from bot.chat.commands.play.match_actions import MatchActions
from bot.chat.messages import routes
from bot.chat.messages.study import coaching
from bot.chat.messages.words import side, small
from bot.chat.transport.failures import DISCORD_ERRORS
from bot.chat.transport.post import Post
from bot.chat.transport.reply import Reply
from bot.chat.transport.sender import Sender
from bot.club.context import Club
from bot.club.play import boards
from bot.club.play.seats import Seat
from bot.club.study import advice
from engine.text import (
    laid_out,
    say,
)


@dataclass(frozen=True)
class HintCommands:
    club: Club
    actions: MatchActions
    sender: Sender

    @slash("hint", say("Ask the coach for the best play (unrated matches only)"), heavy=True, anywhere=True)
    async def hint(self, reply: Reply) -> None:
        await self._hint(reply, await seat_here(self.club, reply))

    @button(routes.HINT, heavy=True)
    async def press_hint(self, reply: Reply, match_id: int, seq: int) -> None:
        await self._hint(reply, await self.actions.seat_at(reply, match_id, seq))

    async def _hint(self, reply: Reply, seat: Seat) -> None:
        verdict = await advice.hint(self.club, seat, self.actions.live_board.whole_play(seat))
        post = coaching.hint(await boards.latest_frame(self.club, seat.record), verdict)
        with suppress(*DISCORD_ERRORS):
            await reply.whisper(post)
        notice = laid_out("💡 {}", say("{name} took a hint.", name=side(seat.record, seat.color)))
        await self.sender.send(seat.record.place, Post(small(notice)), reply)
