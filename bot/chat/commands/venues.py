"""Whether a match can be played in a channel."""

from dataclasses import replace

import discord

from bot.chat.transport.reply import Reply
from bot.club.errors import Refusal
from bot.model.terms import Venue

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    attach_files=True,
    embed_links=True,
    read_message_history=True,
    create_public_threads=True,
    send_messages_in_threads=True,
)
"""What the invite link asks for."""
_TO_OPEN_THREADS = ["create_public_threads", "send_messages_in_threads"]


def venue_of(reply: Reply, *, thread: bool = False) -> Venue:
    """The reply's channel. Replies work anywhere, so check now that the bot can also post unprompted."""
    channel, granted = reply.interaction.channel, reply.interaction.app_permissions
    _require(granted, _to_post(channel) + _TO_OPEN_THREADS * thread)
    parent = channel.parent if isinstance(channel, discord.Thread) else channel
    can_open = not _missing(granted, _TO_OPEN_THREADS)
    thread_home_id = parent.id if can_open and isinstance(parent, discord.TextChannel) else None
    if thread and not thread_home_id:
        raise Refusal("I cannot open a thread here. Use a text channel.")
    return replace(here(reply), thread_home_id=thread_home_id)


def here(reply: Reply) -> Venue:
    """The reply's channel, with nothing checked."""
    channel = reply.interaction.channel
    parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
    return Venue(reply.guild_id, reply.channel_id, parent_id=parent_id)


def check_can_post(reply: Reply, channel: discord.TextChannel | None) -> None:
    """In `channel`, or else in the reply's own."""
    granted = channel.permissions_for(channel.guild.me) if channel else reply.interaction.app_permissions
    _require(granted, _to_post(channel or reply.interaction.channel))


def missing_here(reply: Reply) -> list[str]:
    """Of all the permissions that the invite link asks for."""
    needed = [*_to_post(reply.interaction.channel), "read_message_history", *_TO_OPEN_THREADS]
    return _missing(reply.interaction.app_permissions, needed)


def missing_to_post(reply: Reply) -> list[str]:
    return _missing(reply.interaction.app_permissions, _to_post(reply.interaction.channel))


def _to_post(channel: object) -> list[str]:
    sending = "send_messages_in_threads" if isinstance(channel, discord.Thread) else "send_messages"
    return ["view_channel", sending, "attach_files", "embed_links"]


def _require(granted: discord.Permissions, needed: list[str]) -> None:
    if missing := _missing(granted, needed):
        raise Refusal(f"I need these permissions in the channel first: {', '.join(missing)}. An admin can add them.")


def _missing(granted: discord.Permissions, needed: list[str]) -> list[str]:
    return [name.replace("_", " ").title() for name in dict.fromkeys(needed) if not getattr(granted, name)]
