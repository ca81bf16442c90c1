"""A server's members: whether one is still there, and which roles they have."""

from contextlib import suppress
from functools import partial

import discord

from bot.chat.transport.connection.requests import Requests
from bot.chat.transport.failures import if_possible

_UNKNOWN_MEMBER = 10007


async def fetch_member(requests: Requests, guild: discord.Guild, user_id: int) -> discord.Member:
    return await requests.as_bot(("members", guild.id), partial(guild.fetch_member, user_id))


class Members:
    def __init__(self, client: discord.Client, requests: Requests) -> None:
        self._client = client
        self._requests = requests

    def can_assign(self, guild_id: int, role_id: int) -> bool:
        guild = self._client.get_guild(guild_id)
        role = guild.get_role(role_id) if guild else None
        return bool(role and role.guild.me.guild_permissions.manage_roles and role.is_assignable())

    async def assign(self, guild_id: int, user_id: int, role_id: int, *, wanted: bool) -> None:
        """Someone who has left the server is passed over."""
        with suppress(discord.NotFound):
            if member := await self._fetch(guild_id, user_id):
                change = member.add_roles if wanted else member.remove_roles
                await self._requests.as_bot(("roles", guild_id), partial(change, discord.Object(role_id)))

    async def has_left(self, guild_id: int, user_id: int) -> bool:
        """Only if Discord says so. A failure that may pass is raised."""
        with if_possible(f"server {guild_id}: looking up a member"):
            try:
                await self._fetch(guild_id, user_id)
            except discord.NotFound as error:
                return error.code == _UNKNOWN_MEMBER
        return False

    async def _fetch(self, guild_id: int, user_id: int) -> discord.Member | None:
        """None while the server itself is not known."""
        guild = self._client.get_guild(guild_id)
        return await fetch_member(self._requests, guild, user_id) if guild else None
