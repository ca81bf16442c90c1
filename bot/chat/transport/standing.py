"""A message that stands in a channel, and is kept up to date by editing it."""

from dataclasses import dataclass

import discord

from bot.chat.transport.failures import MESSAGE_UNUSABLE
from bot.chat.transport.post import Post
from bot.chat.transport.sender import Sender


@dataclass(frozen=True, slots=True)
class StandingMessage:
    channel_id: int
    id: int | None
    """As last recorded."""
    heading: Post
    """What every version of it begins with."""
    placed_after: int | None = None
    """Any message older than this is not it."""


async def keep_standing(sender: Sender, message: StandingMessage, post: Post) -> int:
    """Edit it, or one that an earlier attempt posted unrecorded, or else post it. Gives its id."""
    channel_id, after = message.channel_id, message.id or message.placed_after
    if message.id and await _redraw(sender, channel_id, message.id, post):
        return message.id
    found = await sender.find(channel_id, message.heading, after=after)
    if found and await _redraw(sender, channel_id, found, post):
        return found
    return await sender.announce(channel_id, post, after=after)


async def _redraw(sender: Sender, channel_id: int, message_id: int, post: Post) -> bool:
    """False if only a new message will do."""
    try:
        await sender.edit_in_channel(channel_id, message_id, post)
    except discord.HTTPException as error:
        if error.code not in MESSAGE_UNUSABLE:
            raise
        return False
    return True
