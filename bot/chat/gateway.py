"""Telling the club what the gateway reports: outages, and lost channels and servers."""

import discord

from bot.chat.tasks import Tasks
from bot.chat.uptime import Uptime
from bot.club.context import Club
from bot.club.play import pauses
from bot.club.servers import departures

_LONGEST_RATE_LIMIT_SECONDS = 30
"""Beyond this a post fails and its match pauses, where discord.py would sleep without bound."""


class GatewayClient(discord.AutoShardedClient):
    def __init__(self, club: Club) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=_LONGEST_RATE_LIMIT_SECONDS,
            shard_count=club.shards.count,
            shard_ids=list(club.shards.ids),
        )
        self.club = club
        self.tasks = Tasks()
        self.uptime = Uptime(self, club)

    # Events keep coming while the bot stops, so all that touches the database goes through `tasks`.

    async def on_ready(self) -> None:
        self.tasks.start(self._catch_up_on_servers())

    async def _catch_up_on_servers(self) -> None:
        removed, returned = await departures.changes_while_away(self.club, {guild.id for guild in self.guilds})
        for guild_id in removed:
            await pauses.server_lost(self.club, guild_id)
        for guild_id in returned:
            await pauses.server_regained(self.club, guild_id)

    async def on_shard_ready(self, shard_id: int) -> None:
        self.uptime.connected(shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self.uptime.connected(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.uptime.disconnected(shard_id)

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self.uptime.server_unavailable(guild.id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self.tasks.start(pauses.server_regained(self.club, guild.id))

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self.tasks.start(pauses.server_lost(self.club, guild.id))

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self.tasks.start(pauses.channel_lost(self.club, channel.id))

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        self.tasks.start(pauses.channel_lost(self.club, event.thread_id))

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if event.data["thread_metadata"].get("locked"):
            self.tasks.start(pauses.channel_lost(self.club, event.thread_id))
