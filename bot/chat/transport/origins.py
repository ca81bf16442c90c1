"""Where an interaction comes from. The bot may be in its server, or only in somebody's account."""

from typing import Any

import discord


class OutsideServer(Exception):
    """What was asked for needs a server that the bot is in."""


def channel_of(interaction: discord.Interaction[Any]) -> int:
    assert interaction.channel_id  # Only Discord's own ping has none.
    return interaction.channel_id


def server_of(interaction: discord.Interaction[Any]) -> int | None:
    """None unless the bot is in it. A button of an app in someone's account says nothing of that, so the cache does."""
    guild_id = interaction.guild_id
    is_member = guild_id and (interaction.is_guild_integration() or interaction.client.get_guild(guild_id))
    return guild_id if is_member else None


def is_forced_private(interaction: discord.Interaction[Any]) -> bool:
    """Whether Discord will show every answer to its user alone."""
    if not interaction.guild_id or server_of(interaction):
        return False
    granted, is_thread = interaction.permissions, isinstance(interaction.channel, discord.Thread)
    return not (
        granted.use_external_apps and (granted.send_messages_in_threads if is_thread else granted.send_messages)
    )
