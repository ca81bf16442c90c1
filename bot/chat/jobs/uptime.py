"""Watching the gateway and the API, so that the club knows which time players really had."""

import math
from collections.abc import Mapping

import discord

from bot.chat.transport.connection.gateway import silence_seconds
from bot.chat.transport.connection.requests import Requests
from bot.chat.transport.failures import DISCORD_ERRORS, may_have_worked
from bot.club.context import Club
from bot.club.play import clocks
from bot.club.play.clocks import Service


class Uptime:
    def __init__(self, client: discord.AutoShardedClient, club: Club, requests: Requests, stall_seconds: float) -> None:
        self._requests = requests
        self._stall_seconds = stall_seconds
        self._client = client
        self._club = club
        self._connected: set[int] = set()
        self._unbroken_at: dict[int, float] = {}
        """When each shard last reported, if it has served without a break since."""
        self._had_outage: set[int] = set()
        self._counted = 0, 0
        self.judged_to: Mapping[int, float] = {}
        """For each shard, up to when its players are known to have been served."""
        self.is_api_down = False
        """Requests can all fail while the gateway goes on."""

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

    async def check_api(self) -> None:
        """Ask Discord something, unless the requests since the last check have shown that all is well."""
        (answered, unanswered), requests = self._counted, self._requests
        is_suspect = self.is_api_down or requests.unanswered > unanswered
        if self._connected and (
            is_suspect or (requests.answered == answered and await clocks.any_is_short(self._club))
        ):
            try:
                await requests.as_bot("probe", self._client.application_info)
                self.is_api_down = False
            except DISCORD_ERRORS as error:
                self.is_api_down = may_have_worked(error)
        self._counted = requests.answered, requests.unanswered

    async def report(self) -> bool:
        """Settle every shard's time, and say whether any is connected."""
        down = {guild.id for guild in self._client.guilds if guild.unavailable}
        unavailable, judged_to = self._had_outage | down, {}
        for shard_id in self._club.shards.ids:
            now, is_connected = self._club.now(), shard_id in self._connected
            if self.is_api_down:
                self._unbroken_at.pop(shard_id, None)
            interrupted = now - self._unbroken_at.get(shard_id, -math.inf) >= self._stall_seconds
            heard_at = now - silence_seconds(self._client, shard_id) if is_connected else None
            if is_connected and not self.is_api_down:
                self._unbroken_at[shard_id] = now
            try:
                settled_at = await clocks.settle(self._club, Service(shard_id, heard_at, interrupted, unavailable))
            except BaseException:
                self._unbroken_at.pop(shard_id, None)
                raise
            if is_connected:
                judged_to[shard_id] = settled_at
        self._had_outage -= unavailable - down
        self.judged_to = {} if self.is_api_down else judged_to
        return bool(judged_to)
