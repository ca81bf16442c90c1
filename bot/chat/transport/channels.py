"""Asking Discord about channels, and opening threads."""

from collections.abc import Awaitable, Callable, Collection
from functools import partial
from typing import Final

import discord

from bot.chat.transport.connection.requests import Requests

_THREAD_IDLE_MINUTES: Final = 10080


class Channels:
    def __init__(self, client: discord.Client, requests: Requests) -> None:
        self._client = client
        self._requests = requests

    async def is_lost(self, channel_id: int) -> bool:
        """Whether it is deleted, hidden or locked."""
        try:
            channel = self._client.get_channel(channel_id) or await self._requests.as_bot(
                ("channel", channel_id), partial(self._client.fetch_channel, channel_id)
            )
        except (discord.NotFound, discord.Forbidden):
            return True
        return isinstance(channel, discord.Thread) and channel.locked

    async def open_dm(self, user_id: int) -> int:
        return (await self._requests.as_bot("dm", partial(self._client.create_dm, discord.Object(user_id)))).id

    async def open_thread(self, parent_id: int | None, name: str) -> discord.Thread | None:
        """None if that is no channel for threads."""
        parent = parent_id and self._client.get_channel(parent_id)
        if not isinstance(parent, discord.TextChannel):
            return None
        kind = discord.ChannelType.news_thread if parent.is_news() else discord.ChannelType.public_thread
        create = partial(parent.create_thread, name=name, type=kind, auto_archive_duration=_THREAD_IDLE_MINUTES)
        return await self._requests.as_bot(("threads", parent.guild.id), create, once=True)

    async def close_thread(self, thread: discord.Thread, *, delete: bool) -> None:
        """Whoever opened a thread may archive it."""
        close: Callable[[], Awaitable[object]] = thread.delete if delete else partial(thread.edit, archived=True)
        await self._requests.as_bot(("channel", thread.id), close)

    async def archive_thread(self, thread_id: int) -> None:
        if isinstance(thread := self._client.get_channel(thread_id), discord.Thread):
            await self.close_thread(thread, delete=False)

    def own_threads(self, parent_id: int | None, names: Collection[str]) -> list[int]:
        """The open ones that the gateway has told of, which it does even if the request for one got no answer."""
        parent = parent_id and self._client.get_channel(parent_id)
        return [
            each.id
            for each in (parent.threads if isinstance(parent, discord.TextChannel) else ())
            if each.owner_id == each.guild.me.id and each.name in names and not (each.locked or each.archived)
        ]
