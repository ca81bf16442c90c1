"""Ending matches whose time has run out, once it is certain that they could have been played."""

from __future__ import annotations

from typing import TYPE_CHECKING

import discord

from bot.chat.failures import DISCORD_ERRORS
from bot.chat.messages import board, closing
from bot.club.play import boards, clocks, pauses
from bot.model.matches import MatchRecord

if TYPE_CHECKING:
    from bot.chat.client import BackgammonBot


async def judge(bot: BackgammonBot, record: MatchRecord, by: float) -> None:
    try:
        if not record.against_computer and await pause_if_lost(bot, record):
            return
    except DISCORD_ERRORS:
        return  # Discord cannot say just now, so the next sweep asks again.
    ended = await clocks.time_out(bot.club, record.id, by)
    if ended and ended.against_computer:
        await _close_quietly(bot, ended)
    elif ended:
        await bot.follow(ended.id)


async def pause_if_lost(bot: BackgammonBot, record: MatchRecord) -> bool:
    """A channel that was deleted, hidden or locked while the bot was away raised no event."""
    try:
        channel = bot.get_channel(record.where) or await bot.fetch_channel(record.where)
    except (discord.NotFound, discord.Forbidden):
        channel = None
    is_lost = channel is None or (isinstance(channel, discord.Thread) and channel.locked)
    if is_lost:
        await pauses.channel_lost(bot.club, record.where)
    return is_lost


async def _close_quietly(bot: BackgammonBot, record: MatchRecord) -> None:
    *before, last = await boards.frames_since(bot.club, record, record.seq - 1)
    if before and record.board_id:
        post = await board.retired(before[0], footer=closing.aborted_text(last))
        await bot.courier.edit(record.where, record.board_id, post)
