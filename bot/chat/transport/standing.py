"""A message that stands in a channel, and is kept up to date by editing it."""

from dataclasses import dataclass

import discord

from bot.chat.transport.failures import MESSAGE_UNUSABLE
from bot.chat.transport.outgoing.readers import Destination
from bot.chat.transport.post import Post
from bot.chat.transport.sender import Sender


@dataclass(frozen=True, slots=True)
class StandingMessage:
    place: Destination
    id: int | None
    """As last recorded."""
    placed_after: int | None = None
    """Any message older than this is not it."""


async def keep_standing(sender: Sender, message: StandingMessage, post: Post) -> int:
    """Edit it, or one that an earlier attempt posted unrecorded, or else post it. Gives its id."""
    place, after = message.place, message.id or message.placed_after
    if message.id and await _redraw(sender, place, message.id, post):
        return message.id
    found = await sender.find(place.channel_id, Post("", name=post.name), after=after)
    if found and await _redraw(sender, place, found, post):
        return found
    return await sender.announce(place, post, after=after)


async def _redraw(sender: Sender, place: Destination, message_id: int, post: Post) -> bool:
    """False if only a new message will do."""
    try:
        await sender.edit_in_channel(place, message_id, post)
    except discord.HTTPException as error:
        if error.code not in MESSAGE_UNUSABLE:
            raise
        return False
    return True
