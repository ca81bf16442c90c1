"""Telling a server's channels the news that they are owed, in order."""

from collections.abc import Awaitable, Callable, Iterable

from bot.chat.jobs.backlog import Backlog
from bot.chat.jobs.roster import Roster
from bot.chat.jobs.uptime import Uptime
from bot.chat.messages.events import news, reports
from bot.chat.transport.failures import if_possible
from bot.chat.transport.post import Post
from bot.chat.transport.sender import Sender
from bot.chat.transport.tasks import Tasks
from bot.club import notices
from bot.club.context import Club
from bot.club.notices import Bulletin
from bot.model.homes import Server
from bot.model.matches import MatchRecord
from bot.model.notices import Notice
from bot.model.standings import SeasonRecord
from bot.model.tournaments import Tournament


class NoticePublisher:
    def __init__(
        self,
        club: Club,
        sender: Sender,
        redraw_board: Callable[[MatchRecord], Awaitable[None]],
        roster: Roster,
        uptime: Uptime,
        tasks: Tasks,
    ) -> None:
        self._club = club
        self._sender = sender
        self._redraw_board = redraw_board
        self._roster = roster
        self._tasks = tasks
        self._uptime = uptime
        self.job = Backlog("posting the news of server", self._owed, self._publish, tasks, club.now)

    async def _owed(self) -> Iterable[int]:
        return filter(self._uptime.serves, await notices.servers_owed(self._club))

    async def _publish(self, guild_id: int) -> None:
        while not self._tasks.is_stopping and (notice := await notices.next_in(self._club, guild_id)):
            await self._check_champion(notice)
            with if_possible(f"server {guild_id}: notice {notice.id}"):
                await self._tell(await notices.take(self._club, notice))
            await notices.told(self._club, notice)

    async def _check_champion(self, notice: Notice) -> None:
        """Each who has left hands the title on to the next."""
        checked = None
        while (champion := await notices.new_champion(self._club, notice)) and champion != checked:
            await self._roster.withdraw_leavers(notice.home_id, [checked := champion], notice.subject_id)

    async def _tell(self, bulletin: Bulletin) -> None:
        notice = bulletin.notice
        match bulletin.subject:
            case Tournament() as event:
                await self._announce(
                    notice, event.venue.channel_id, news.of_tournament(notice, event, bulletin.players)
                )
            case SeasonRecord(ended_in=int(channel_id)) as season:
                await self._announce(notice, channel_id, news.of_season(notice, season, bulletin.players))
            case (MatchRecord(board_id=int(message_id), is_reported=True) as record, win):
                await self._sender.edit(record.place, message_id, reports.changed(record, win))
            case (MatchRecord(is_reported=False) as record, _):
                await self._redraw_board(record)

    async def _announce(self, notice: Notice, channel_id: int, posts: list[Post]) -> None:
        for post in posts:
            if not (notice.is_tried and await self._sender.find(channel_id, post)):
                await self._sender.announce(Server(notice.home_id).place(channel_id), post)
