"""Ending matches whose time has run out, once it is certain that they could have been played."""

from dataclasses import dataclass

from bot.chat.jobs.owed_work import OwedWork
from bot.chat.messages.play import board, closing
from bot.chat.transport.channels import Channels
from bot.chat.transport.failures import DISCORD_ERRORS
from bot.chat.transport.sender import Sender
from bot.club.context import Club
from bot.club.play import boards, clocks, pauses
from bot.model.matches import MatchRecord


@dataclass(frozen=True)
class Timeouts:
    club: Club
    sender: Sender
    channels: Channels
    owed: OwedWork

    async def judge(self, record: MatchRecord, by: float) -> None:
        try:
            if not record.against_computer and await self.pause_if_lost(record):
                return
        except DISCORD_ERRORS:
            return  # Discord cannot say just now, so the next sweep asks again.
        ended = await clocks.time_out(self.club, record.id, by)
        if ended and ended.against_computer:
            await self._close_quietly(ended)
        elif ended:
            await self.owed.follow(ended.id)

    async def pause_if_lost(self, record: MatchRecord) -> bool:
        """A channel that was deleted, hidden or locked while the bot was away raised no event."""
        if is_lost := await self.channels.is_lost(record.where):
            await pauses.channel_lost(self.club, record.where)
        return is_lost

    async def _close_quietly(self, record: MatchRecord) -> None:
        *before, last = await boards.frames_since(self.club, record, record.seq - 1)
        if before and record.board_id:
            post = await board.retired(before[0], footer=closing.aborted_text(last))
            await self.sender.edit(record.where, record.board_id, post)
