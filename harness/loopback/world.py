"""What Discord holds: servers, channels, messages and interactions."""

import time

from harness.loopback.gateway import Gateway
from harness.loopback.interactions import Interaction
from harness.loopback.payloads import Channel, Message, User

_EPOCH_SECONDS = 1420070400


class World:
    def __init__(self, *, deadline_seconds: float = 3, validates: bool = True) -> None:
        self.deadline_seconds = deadline_seconds
        """For an interaction's first response."""
        self.validates = validates
        """Whether payloads are checked against Discord's OpenAPI file, if that is at hand."""
        self.guilds: dict[int, list[Channel]] = {}
        """Each server's channels."""
        self.channels: dict[int, Channel] = {}
        self.messages: dict[int, Message] = {}
        self.interactions: dict[str, Interaction] = {}
        """By token."""
        self.gateway = Gateway(self.guilds)
        self._last_id = 0

    def next_id(self) -> int:
        self._last_id = max(self._last_id + 1, int((time.time() - _EPOCH_SECONDS) * 1000) << 22)
        return self._last_id

    def add_guild(self) -> int:
        """Before the bot connects. Successive servers fall to successive shards, starting with shard 0."""
        guild_id = (len(self.guilds) << 22) + 1
        self.guilds[guild_id] = []
        return guild_id

    def add_channel(self, guild_id: int, parent: Channel | None = None) -> Channel:
        channel = Channel(self.next_id(), guild_id, parent)
        self.channels[channel.id] = channel
        self.guilds[guild_id].append(channel)
        return channel

    def add_user(self) -> User:
        return User(self.next_id())
