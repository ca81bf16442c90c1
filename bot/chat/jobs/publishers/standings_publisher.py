"""Redrawing the leaderboard that stands in a channel, and announcing the end of a season."""

from dataclasses import replace
from functools import partial

from bot.chat.jobs.backlog import Backlog
from bot.chat.jobs.roster import Roster
from bot.chat.messages.club import admin
from bot.chat.messages.club import leaderboard as messages
from bot.chat.transport.failures import if_possible
from bot.chat.transport.post import Post
from bot.chat.transport.sender import Sender
from bot.chat.transport.standing import StandingMessage, keep_standing
from bot.chat.transport.tasks import Tasks
from bot.club.context import Club
from bot.club.standings import leaderboard, seasons
from bot.model.homes import Server
from bot.model.standings import LiveTable, Season, SeasonRecord


class StandingsPublisher:
    def __init__(self, club: Club, sender: Sender, roster: Roster, tasks: Tasks) -> None:
        self._club = club
        self._sender = sender
        self._roster = roster
        owed = partial(leaderboard.live_tables_owed, club)
        self.live_tables = Backlog("redrawing the leaderboard of server", owed, self._redraw, tasks, club.now)
        self.jobs = Backlog("ending", partial(seasons.ending, club), self._end, tasks, club.now), self.live_tables

    async def _redraw(self, guild_id: int) -> None:
        """If Discord refuses for good, the next change tries again."""
        if not (found := await leaderboard.live_table_of(self._club, guild_id)):
            return
        live_table, page = found
        with if_possible(f"server {guild_id}: its leaderboard"):
            live_table = replace(live_table, message_id=await self._show(live_table, messages.live_table(page)))
        await leaderboard.live_table_posted(self._club, live_table)

    async def _show(self, table: LiveTable, post: Post) -> int:
        standing = StandingMessage(Server(table.home_id).place(table.channel_id), table.message_id, table.placed_id)
        return await keep_standing(self._sender, standing, post)

    async def _end(self, season: Season) -> None:
        if not (ended := await seasons.end(self._club, season)) or not ended.channel_id:
            return
        post = admin.season_turned(
            await self._roster.check_champion(season.home_id, ended), SeasonRecord(season.number + 1)
        )
        with if_possible(f"server {season.home_id}: announcing the end of season {season.number}"):
            if not await self._sender.find(ended.channel_id, post):
                await self._sender.announce(Server(season.home_id).place(ended.channel_id), post)
        await seasons.announced(self._club, season)
