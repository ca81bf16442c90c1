"""Whether a match can be played in a channel."""

from dataclasses import replace
from functools import partial

import discord

from bot.chat.commands.callers import home_of
from bot.chat.messages import errors
from bot.chat.transport.reply import Reply
from bot.club.errors import Refusal
from bot.model.terms import Venue
from engine.text import Text, joined, say, say_as

_NAMES = {
    "view_channel": say_as("Discord's name for a permission", "View Channel"),
    "send_messages": say_as("Discord's name for a permission", "Send Messages"),
    "attach_files": say_as("Discord's name for a permission", "Attach Files"),
    "embed_links": say_as("Discord's name for a permission", "Embed Links"),
    "read_message_history": say_as("Discord's name for a permission", "Read Message History"),
    "create_public_threads": say_as("Discord's name for a permission", "Create Public Threads"),
    "send_messages_in_threads": say_as("Discord's name for a permission", "Send Messages In Threads"),
}
PERMISSIONS = discord.Permissions(**dict.fromkeys(_NAMES, True))
"""What the invite link asks for."""
_TO_OPEN_THREADS = ["create_public_threads", "send_messages_in_threads"]


async def venue_of(reply: Reply, *, thread: bool = False) -> Venue:
    """The reply's channel. Replies work anywhere, so in a server check now that the bot can also post unprompted."""
    venue, granted = here(reply), reply.interaction.app_permissions
    if not venue.place.takes_unprompted_posts:
        if thread:
            raise Refusal(say("I can open a thread only in a server that I am in. Leave `thread` out to play here."))
        return venue
    if not (parent := thread_channel(reply)) and thread:
        raise Refusal(say("I cannot open a thread here. Use a text channel."))
    await _check_here(reply, _TO_OPEN_THREADS * thread)
    return replace(venue, threads_in=parent.id if parent and not _missing(granted, _TO_OPEN_THREADS) else None)


def here(reply: Reply) -> Venue:
    """The reply's channel, with nothing checked."""
    channel = reply.interaction.channel
    parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
    return Venue(home_of(reply.interaction), reply.channel_id, parent_id=parent_id)


def thread_channel(reply: Reply) -> discord.TextChannel | None:
    """The channel in which a thread would be opened. A forum's post and a voice channel's chat have none."""
    channel = reply.interaction.channel
    parent = channel.parent if isinstance(channel, discord.Thread) else channel
    return parent if isinstance(parent, discord.TextChannel) else None


async def check_can_post(reply: Reply, channel: discord.TextChannel | None) -> None:
    """In `channel`, or else in the reply's own."""
    if channel:
        _require(channel.permissions_for(channel.guild.me), _to_post(channel))
    else:
        await _check_here(reply, [])


def check_member_may_post(reply: Reply) -> None:
    """A button works even for a member who may not write in the channel."""
    if reply.is_forced_private:
        raise Refusal(
            say("In this channel Discord shows my answers to you alone, so I cannot post that for others to see.")
        )
    if reply.interaction.guild_id and _missing(reply.interaction.permissions, [_to_send(reply.interaction.channel)]):
        raise Refusal(say("You cannot send messages in this channel, so I cannot post that for you here."))


async def is_shut_out(reply: Reply) -> bool:
    """Of a private thread. Neither the permissions nor the cache, which keeps a thread that the bot has left, say."""
    channel, client = reply.interaction.channel, reply.interaction.client
    if isinstance(channel, discord.Thread) and channel.is_private():
        try:
            await reply.requests.as_bot(("channel", channel.id), partial(client.fetch_channel, channel.id))
        except discord.Forbidden:
            return True
    return False


def missing_here(reply: Reply) -> list[Text]:
    """Of the permissions that the invite link asks for, and that are of any use here."""
    for_threads = _TO_OPEN_THREADS if thread_channel(reply) else []
    needed = [*_to_post(reply.interaction.channel), "read_message_history", *for_threads]
    return _missing(reply.interaction.app_permissions, needed)


def missing_to_post(reply: Reply) -> list[Text]:
    return _missing(reply.interaction.app_permissions, _to_post(reply.interaction.channel))


async def _check_here(reply: Reply, also_needed: list[str]) -> None:
    _require(reply.interaction.app_permissions, _to_post(reply.interaction.channel) + also_needed)
    if await is_shut_out(reply):
        raise Refusal(errors.SHUT_OUT)


def _to_post(channel: object) -> list[str]:
    return ["view_channel", _to_send(channel), "attach_files", "embed_links"]


def _to_send(channel: object) -> str:
    return "send_messages_in_threads" if isinstance(channel, discord.Thread) else "send_messages"


def _require(granted: discord.Permissions, needed: list[str]) -> None:
    if missing := _missing(granted, needed):
        raise Refusal(
            say(
                "I need these permissions in the channel first: {permissions}. An admin can add them.",
                permissions=joined(", ", missing),
            )
        )


def _missing(granted: discord.Permissions, needed: list[str]) -> list[Text]:
    return [_NAMES[name] for name in dict.fromkeys(needed) if not getattr(granted, name)]
