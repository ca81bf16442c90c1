"""Watching the gateway, so that the club knows which time players really had."""

import math

import discord

from bot.chat.transport.gateway import silence_seconds
from bot.club.context import Club
from bot.club.play import clocks
from bot.club.play.clocks import Service


class Uptime:
    def __init__(self, client: discord.AutoShardedClient, club: Club, stall_seconds: float) -> None:
        self._stall_seconds = stall_seconds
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

    def is_in(self, guild_id: int) -> bool:
        return self._client.get_guild(guild_id) is not None

    def serves(self, guild_id: int) -> bool:
        guild = self._client.get_guild(guild_id)
        return self._club.shards.shard_of(guild_id) in self._connected and not (guild and guild.unavailable)

    async def report(self) -> dict[int, float]:
        """Settle every shard's time, and say up to when each connected one's deadlines can be judged."""
        down = {guild.id for guild in self._client.guilds if guild.unavailable}
        unavailable, judged_to = self._had_outage | down, {}
        for shard_id in self._club.shards.ids:
            now, is_connected = self._club.now(), shard_id in self._connected
            interrupted = now - self._unbroken_at.get(shard_id, -math.inf) >= self._stall_seconds
            heard_at = now - silence_seconds(self._client, shard_id) if is_connected else None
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
