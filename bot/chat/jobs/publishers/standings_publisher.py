"""Redrawing the leaderboard that stands in a channel, and announcing the end of a season."""

from dataclasses import replace

from bot.chat.jobs.backlog import Backlog
from bot.chat.jobs.roster import Roster
from bot.chat.messages.club import admin
from bot.chat.messages.club import leaderboard as messages
from bot.chat.transport.failures import if_possible
from bot.chat.transport.post import Post
from bot.chat.transport.sender import Sender
from bot.chat.transport.tasks import Tasks
from bot.club.context import Club
from bot.club.standings import leaderboard, seasons
from bot.model.standings import Placard, Season, SeasonRecord


class StandingsPublisher:
    def __init__(self, club: Club, sender: Sender, roster: Roster, tasks: Tasks) -> None:
        self._club = club
        self._sender = sender
        self._roster = roster
        self.placards = Backlog("redrawing the leaderboard of server", self._redraw, tasks, club.now)
        self.season_ends = Backlog("ending", self._end, tasks, club.now)

    async def publish_all(self) -> None:
        self.season_ends.start_all(await seasons.ending(self._club))
        self.placards.start_all(await leaderboard.placards_owed(self._club))

    async def _redraw(self, guild_id: int) -> None:
        """If Discord refuses for good, the next change tries again."""
        if not (found := await leaderboard.placard_of(self._club, guild_id)):
            return
        placard, page = found
        with if_possible(f"server {guild_id}: its leaderboard"):
            placard = replace(placard, message_id=await self._show(placard, messages.placard(page)))
        await leaderboard.placard_posted(self._club, placard)

    async def _show(self, placard: Placard, post: Post) -> int:
        channel_id, after = placard.channel_id, placard.message_id or placard.placed_id
        if placard.message_id and await self._sender.redraw(channel_id, placard.message_id, post):
            return placard.message_id
        # An earlier attempt may have worked unrecorded.
        found = await self._sender.find(channel_id, messages.placard_heading(), after=after)
        if found and await self._sender.redraw(channel_id, found, post):
            return found
        return await self._sender.announce(channel_id, post, after=after)

    async def _end(self, season: Season) -> None:
        if not (ended := await seasons.end(self._club, season)) or not ended.channel_id:
            return
        post = admin.season_turned(
            await self._roster.check_champion(season.guild_id, ended), SeasonRecord(season.number + 1)
        )
        with if_possible(f"server {season.guild_id}: announcing the end of season {season.number}"):
            if not await self._sender.find(ended.channel_id, post):
                await self._sender.announce(ended.channel_id, post)
        await seasons.announced(self._club, season)
