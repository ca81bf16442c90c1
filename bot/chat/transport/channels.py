"""Asking Discord about channels, and opening threads."""

import logging
from collections.abc import Iterable
from typing import Final

import discord

from bot.chat.transport.failures import BLOCKED_BY_AUTOMOD, describe, may_pass

logger = logging.getLogger(__name__)

_THREAD_IDLE_MINUTES: Final = 10080


class Channels:
    def __init__(self, client: discord.Client) -> None:
        self._client = client

    async def is_lost(self, channel_id: int) -> bool:
        """Whether it is deleted, hidden or locked."""
        try:
            channel = self._client.get_channel(channel_id) or await self._client.fetch_channel(channel_id)
        except (discord.NotFound, discord.Forbidden):
            return True
        return isinstance(channel, discord.Thread) and channel.locked

    async def open_thread(self, parent_id: int | None, names: Iterable[str]) -> int | None:
        """Under the first name that AutoMod allows. None if Discord refuses; a failure that may pass is raised."""
        parent = self._client.get_channel(parent_id or 0)
        if not isinstance(parent, discord.TextChannel):
            return None
        for name in names:
            try:
                thread = await parent.create_thread(
                    name=name, type=discord.ChannelType.public_thread, auto_archive_duration=_THREAD_IDLE_MINUTES
                )
            except discord.HTTPException as error:
                if may_pass(error):
                    raise
                logger.warning("channel %d: no thread (%s)", parent.id, describe(error))
                if error.code not in BLOCKED_BY_AUTOMOD:
                    break
            else:
                return thread.id
        return None
