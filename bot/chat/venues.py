"""Whether a match can be played in a channel."""

import discord

from bot.chat.reply import Reply
from bot.club.errors import Refusal
from bot.store.terms import Venue

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    attach_files=True,
    embed_links=True,
    create_public_threads=True,
    send_messages_in_threads=True,
)
"""What the invite link asks for."""


def venue_of(reply: Reply, *, thread: bool = False) -> Venue:
    """The reply's channel. Replies work anywhere, so check now that the bot can also post unprompted."""
    channel = reply.interaction.channel
    needed = _to_post(reply)
    for_threads = ["create_public_threads", "send_messages_in_threads"]
    if missing := _missing(reply, needed + for_threads if thread else needed):
        raise Refusal(f"I need these permissions here first: {', '.join(missing)}. A server admin can add them.")
    parent = channel.parent if isinstance(channel, discord.Thread) else channel
    parent_id = parent.id if isinstance(parent, discord.TextChannel) and not _missing(reply, for_threads) else None
    if thread and not parent_id:
        raise Refusal("I cannot open a thread here. Leave `thread` out, or use a text channel.")
    inside_id = channel.parent_id if isinstance(channel, discord.Thread) else None
    return Venue(reply.member.guild_id, reply.channel_id, parent_id, inside_id)


def missing_to_post(reply: Reply) -> list[str]:
    return _missing(reply, _to_post(reply))


def _to_post(reply: Reply) -> list[str]:
    in_thread = isinstance(reply.interaction.channel, discord.Thread)
    return ["view_channel", "send_messages_in_threads" if in_thread else "send_messages", "attach_files", "embed_links"]


def _missing(reply: Reply, needed: list[str]) -> list[str]:
    granted = reply.interaction.app_permissions
    return [name.replace("_", " ").title() for name in dict.fromkeys(needed) if not getattr(granted, name)]
