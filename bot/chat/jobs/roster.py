"""Noticing that a member has left the server. Discord sends no word, so it is asked before a call or a title."""

from collections.abc import Iterable

from bot.chat.transport.members import Members
from bot.club.context import Club
from bot.club.servers import leavers
from bot.model.players import Player
from bot.model.standings import Season, SeasonRecord


class Roster:
    def __init__(self, club: Club, members: Members) -> None:
        self._club = club
        self._members = members

    async def withdraw_leavers(
        self, guild_id: int, players: Iterable[Player], just_won_id: int | None = None
    ) -> list[Player]:
        """Gives those of them who have left."""
        gone = [each for each in players if await self._has_left(guild_id, each)]
        for player in gone:
            await leavers.withdraw(self._club, player, just_won_id)
        return gone

    async def check_champion(self, guild_id: int, ended: SeasonRecord) -> SeasonRecord:
        """Gives the season with the first in its table who is still there."""
        while ended.champion and await self.withdraw_leavers(guild_id, [ended.champion]):
            ended = await leavers.pass_over(self._club, Season(guild_id, ended.number), ended.champion)
        return ended

    async def _has_left(self, guild_id: int, player: Player) -> bool:
        return player.user_id is not None and await self._members.has_left(guild_id, player.user_id)
