"""The bot's own recent messages in a channel. They show what became of a post that Discord gave no answer to."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import discord

from bot.chat.transport.connection.requests import Requests
from bot.chat.transport.post import Post
from bot.chat.transport.routing import Target

_MOST_MESSAGES = 50


@dataclass(frozen=True, slots=True)
class Seen:
    id: int
    text: str
    files: list[str]
    """Names, or addresses that hold them."""
    targets: list[Target]
    opens_thread: int | None
    """Set for Discord's own line that says that the bot started a thread."""

    def is_copy_of(self, post: Post) -> bool:
        """By its name alone, so in whatever language it was sent. One that has lost its buttons no longer counts."""
        if not post.name or (any(post.rows) and not self.targets):
            return False
        return post.signature in self.text or any(post.file_name in each for each in self.files)


class History:
    def __init__(self, client: discord.Client, requests: Requests) -> None:
        self._client = client
        self._requests = requests

    async def recent(self, channel_id: int) -> list[Seen]:
        """The oldest first. None can be read without the permission to, or in a channel that is gone."""
        known = self._client.get_channel(channel_id)
        if isinstance(known, discord.TextChannel | discord.Thread) and (
            not known.permissions_for(known.guild.me).read_message_history
        ):
            return []

        async def read() -> list[discord.Message]:
            channel = self._client.get_partial_messageable(channel_id)
            return [each async for each in channel.history(limit=_MOST_MESSAGES)]

        try:
            messages = await self._requests.as_bot(("history", channel_id), read)
        except (discord.NotFound, discord.Forbidden):
            return []
        return [_seen(each) for each in reversed(messages) if each.author == self._client.user]


def _seen(message: discord.Message) -> Seen:
    parts = list(parts_of(message.components))
    texts = [each.content for each in parts if isinstance(each, discord.TextDisplay)]
    pictures = [
        item.media.url for each in parts if isinstance(each, discord.MediaGalleryComponent) for item in each.items
    ]
    files = pictures + [each.filename for each in message.attachments]
    opens_thread = message.reference if message.type is discord.MessageType.thread_created else None
    text = message.content or "\n".join(texts)
    return Seen(message.id, text, files, targets_on(message), opens_thread.channel_id if opens_thread else None)


def targets_on(message: discord.Message) -> list[Target]:
    targets = []
    for each in parts_of(message.components):
        with suppress(ValueError):
            if custom_id := getattr(each, "custom_id", None):
                targets.append(Target.read(custom_id))
    return targets


def parts_of(components: Iterable[Any]) -> Iterator[Any]:
    """Every component, however deeply nested."""
    for component in components:
        yield component
        yield from parts_of(getattr(component, "children", ()))
