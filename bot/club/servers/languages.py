"""The languages that servers and people have chosen. While the database is down, none has: an answer comes first."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.club import house_rules
from bot.club.context import Club
from bot.model.errors import StoreError
from bot.store.tables import people, servers


class Languages:
    """Every post asks for its server's, so those are remembered. Only the server's own process changes one."""

    def __init__(self, club: Club) -> None:
        self._club = club
        self._of_servers: dict[int, str | None] = {}

    async def of_server(self, guild_id: int) -> str | None:
        if guild_id not in self._of_servers:
            with suppress(StoreError):
                self._of_servers.setdefault(guild_id, (await servers.rules(self._club.db, guild_id)).language)
        return self._of_servers.get(guild_id)

    async def of_user(self, user_id: int) -> str | None:
        with suppress(StoreError):
            return str((await people.preferences(self._club.db, user_id)).get("language", "")) or None
        return None

    async def choose_for_server(self, guild_id: int, code: str | None) -> None:
        await house_rules.change_rules(self._club, guild_id, partial(replace, language=code))
        self._of_servers[guild_id] = code

    def forget_server(self, guild_id: int) -> None:
        self._of_servers.pop(guild_id, None)
