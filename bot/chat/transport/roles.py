"""Giving a member a role, and taking it away."""

from contextlib import suppress
from functools import partial

import discord

from bot.chat.transport.requests import Requests


class Roles:
    def __init__(self, client: discord.Client, requests: Requests) -> None:
        self._client = client
        self._requests = requests

    def can_assign(self, guild_id: int, role_id: int) -> bool:
        guild = self._client.get_guild(guild_id)
        role = guild.get_role(role_id) if guild else None
        return bool(role and role.guild.me.guild_permissions.manage_roles and role.is_assignable())

    async def assign(self, guild_id: int, user_id: int, role_id: int, *, wanted: bool) -> None:
        """Someone who has left the server is passed over."""
        if guild := self._client.get_guild(guild_id):
            with suppress(discord.NotFound):
                member = await self._requests.as_bot(("members", guild_id), partial(guild.fetch_member, user_id))
                change = member.add_roles if wanted else member.remove_roles
                await self._requests.as_bot(("roles", guild_id), partial(change, discord.Object(role_id)))
