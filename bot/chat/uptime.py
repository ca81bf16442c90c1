"""Watching the gateway, so that the club knows which time players really had."""

import time

import discord

from bot.club.context import Club
from bot.club.play import clocks
from bot.club.play.clocks import Service

_STALL_SECONDS = 30
"""A gap this long between two reports means that the process or its database stood still."""


class Uptime:
    def __init__(self, client: discord.AutoShardedClient, club: Club) -> None:
        self._client = client
        self._club = club
        self._connected: set[int] = set()
        self._unbroken_at: dict[int, float] = {}
        """When each shard last reported, if it has stayed connected since."""
        self._had_outage: set[int] = set()

    def connected(self, shard_id: int) -> None:
        self._connected.add(shard_id)

    def disconnected(self, shard_id: int) -> None:
        self._connected.discard(shard_id)
        self._unbroken_at.pop(shard_id, None)

    def server_unavailable(self, guild_id: int) -> None:
        self._had_outage.add(guild_id)

    def serves(self, guild_id: int) -> bool:
        guild = self._client.get_guild(guild_id)
        return self._club.shards.shard_of(guild_id) in self._connected and not (guild and guild.unavailable)

    async def report(self) -> dict[int, float]:
        """Settle every shard's time, and say up to when each connected one's deadlines can be judged."""
        down = {guild.id for guild in self._client.guilds if guild.unavailable}
        unavailable, judged_to = self._had_outage | down, {}
        for shard_id in self._club.shards.ids:
            now, is_connected = self._club.now(), shard_id in self._connected
            interrupted = now - self._unbroken_at.get(shard_id, -_STALL_SECONDS) >= _STALL_SECONDS
            heard_at = now - self._silence_seconds(shard_id) if is_connected else None
            if is_connected:
                self._unbroken_at[shard_id] = now
            try:
                settled_at = await clocks.settle(self._club, Service(shard_id, heard_at, interrupted, unavailable))
            except BaseException:
                self._unbroken_at.pop(shard_id, None)
                raise
            if is_connected:
                judged_to[shard_id] = settled_at
        self._had_outage -= unavailable - down
        return judged_to

    def _silence_seconds(self, shard_id: int) -> float:
        """discord.py keeps the time of the last message only privately; a simulated gateway has none."""
        source: object = self._client.get_shard(shard_id)
        for name in ("_parent", "ws", "_keep_alive", "_last_recv"):
            source = getattr(source, name, None)
        return max(time.perf_counter() - source, 0) if isinstance(source, float) else 0
