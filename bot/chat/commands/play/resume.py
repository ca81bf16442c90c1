"""Moving a paused match to a channel that works."""

from contextlib import suppress
from dataclasses import dataclass

import discord

from bot.chat.commands.callers import answers, caller
from bot.chat.commands.describing import describe
from bot.chat.commands.handlers import slash
from bot.chat.commands.options import Number
from bot.chat.commands.venues import venue_of
from bot.chat.jobs.owed_work import OwedWork
from bot.chat.jobs.timeouts import Timeouts
from bot.chat.messages.play import opening
from bot.chat.transport.failures import DISCORD_ERRORS
from bot.chat.transport.members import fetch_member
from bot.chat.transport.reply import Reply
from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.play import pauses, seats
from engine.text import say


@dataclass(frozen=True)
class ResumeCommands:
    club: Club
    owed: OwedWork
    timeouts: Timeouts

    @slash("resume", say("Move a paused match to this channel"), heavy=True)
    @describe(match=say("Which match, if you have several paused"))
    async def resume(self, reply: Reply, match: Number | None = None) -> None:
        for each in await seats.all_of(self.club, caller(reply)):
            if not each.record.pause:
                with suppress(*DISCORD_ERRORS):  # One channel that cannot be looked up must not keep another paused.
                    await self.timeouts.pause_if_lost(each.record)
        seat = await pauses.find(self.club, caller(reply), reply.channel_id, match, answers(reply))
        venue = await venue_of(reply)
        opponent_id = seat.record.players[seat.color.opponent].user_id
        if opponent_id and seat.record.channel_id != reply.channel_id and not await _can_play_here(reply, opponent_id):
            raise Refusal(say("Your opponent could not play in this channel. Choose one that you can both use."))
        await pauses.move(self.club, seat.record.id, venue)
        record = await self.owed.follow(seat.record.id, reply)
        if record.channel_id is None and not (record.pause and record.pause.is_queued):
            await reply.whisper(
                say("This channel has a match already, and I could not open a thread. Try another channel.")
            )
        elif record.where != reply.channel_id:
            await reply.whisper(opening.whereabouts(record))


async def _can_play_here(reply: Reply, user_id: int) -> bool:
    """Otherwise a match could be won on time by hiding it."""
    channel, guild = reply.interaction.channel, reply.interaction.guild
    if not guild or not isinstance(channel, discord.abc.GuildChannel | discord.Thread):
        return False
    if isinstance(channel, discord.Thread) and channel.is_private():
        return False
    try:
        member = await fetch_member(reply.requests, guild, user_id)
        return channel.permissions_for(member).view_channel
    except discord.NotFound:
        return True  # They have left the server, so no channel is better than another.
