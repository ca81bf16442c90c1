"""Ending matches whose time has run out, once it is certain that they could have been played."""

from bot.chat.jobs.backlog import Backlog
from bot.chat.jobs.cleaner import Cleaner
from bot.chat.jobs.owed_work import OwedWork
from bot.chat.jobs.publishers.board_publisher import BoardPublisher
from bot.chat.jobs.uptime import Uptime
from bot.chat.transport.channels import Channels
from bot.chat.transport.tasks import Tasks
from bot.club.context import Club
from bot.club.play import clocks, matches, pauses
from bot.model.matches import MatchRecord


class Timeouts:
    def __init__(
        self,
        club: Club,
        uptime: Uptime,
        channels: Channels,
        publisher: BoardPublisher,
        cleaner: Cleaner,
        owed: OwedWork,
        tasks: Tasks,
    ) -> None:
        self._club = club
        self._uptime = uptime
        self._channels = channels
        self._publisher = publisher
        self._cleaner = cleaner
        self._owed = owed
        self.job = Backlog("judging the clock of match", self._overdue, self._judge, tasks, club.now)

    async def pause_if_lost(self, record: MatchRecord) -> bool:
        """A channel that was deleted, hidden or locked while the bot was away raised no event."""
        if is_lost := await self._channels.is_lost(record.where):
            await pauses.channel_lost(self._club, record.where)
        return is_lost

    async def _overdue(self) -> list[int]:
        judged_to = self._uptime.judged_to.items()
        return [each for shard_id, by in judged_to for each in await clocks.overdue(self._club, shard_id, by)]

    async def _judge(self, match_id: int) -> None:
        record = await matches.load(self._club.db, match_id)
        if record.is_timed and await self.pause_if_lost(record):
            return
        if self._publisher.is_busy(match_id):
            return  # A tap has gone unanswered, and the match may be about to pause for that.
        by = self._uptime.judged_to.get(self._club.shards.shard_of(record.home_id), 0)
        if ended := await clocks.time_out(self._club, record, by):
            await (self._owed.follow(match_id) if ended.is_owed else self._cleaner.job.run())
