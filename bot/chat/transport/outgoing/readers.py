"""Who will read a message, and so which language it is worded in."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Protocol

import discord

from bot.chat.transport.origins import server_of
from bot.language.catalogue import Catalogue
from bot.language.spoken import code_for, first_spoken

Lookup = Callable[[int], Awaitable[str | None]]
"""The language that a server or a user has chosen, if any."""


class Destination(Protocol):
    @property
    def channel_id(self) -> int: ...

    @property
    def takes_unprompted_posts(self) -> bool:
        """If not, it is reached by tokens alone."""

    @property
    def server_id(self) -> int | None:
        """Set if its language is that of a server."""

    @property
    def languages(self) -> Sequence[str]:
        """Otherwise, those that are wanted there, the best first."""


class Readers:
    def __init__(self, client: discord.Client, chosen_in_server: Lookup, chosen_by_user: Lookup) -> None:
        self._client = client
        self._chosen_in_server = chosen_in_server
        self._chosen_by_user = chosen_by_user

    async def in_private(self, interaction: discord.Interaction[Any]) -> Catalogue:
        own = await self._chosen_by_user(interaction.user.id), interaction.locale.value
        if any(map(code_for, own)):
            return first_spoken(*own)
        if guild_id := server_of(interaction):
            return await self.in_server(guild_id)
        return first_spoken(interaction.guild_locale and interaction.guild_locale.value)

    async def in_server(self, guild_id: int) -> Catalogue:
        guild = self._client.get_guild(guild_id)
        return first_spoken(await self._chosen_in_server(guild_id), guild.preferred_locale.value if guild else None)

    async def at(self, place: Destination) -> Catalogue:
        return await self.in_server(place.server_id) if place.server_id else first_spoken(*place.languages)
