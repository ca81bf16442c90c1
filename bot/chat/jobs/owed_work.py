"""Setting off what a change has made due, sooner than the sweep would."""

from collections.abc import Sequence
from functools import partial
from weakref import WeakSet

from bot.chat.jobs.backlog import Backlog
from bot.chat.jobs.computer_turns import ComputerTurns
from bot.chat.jobs.job import Job
from bot.chat.jobs.publishers.board_publisher import BoardPublisher
from bot.chat.jobs.uptime import Uptime
from bot.chat.messages import errors
from bot.chat.transport.reply import Reply
from bot.chat.transport.tasks import Tasks
from bot.club.context import Club
from bot.club.play import boards
from bot.club.standings import rerating
from bot.club.study.analyst import Analyst
from bot.club.tournaments import draws
from bot.model.matches import MatchRecord


class OwedWork:
    def __init__(
        self,
        club: Club,
        tasks: Tasks,
        uptime: Uptime,
        publisher: BoardPublisher,
        computer: ComputerTurns,
        analyst: Analyst,
        overviews: Backlog[int],
        news: Sequence[Job],
    ) -> None:
        """`news` are the other jobs that a member's change can make due."""
        self._club = club
        self._tasks = tasks
        self._uptime = uptime
        self._publisher = publisher
        self._computer = computer
        self._analyst = analyst
        self._overviews = overviews
        self._followed: WeakSet[Reply] = WeakSet()
        self.jobs: Sequence[Job] = (
            Backlog("drawing a round of tournament", partial(draws.awaited, club), self._draw, tasks, club.now),
            Backlog("posting match", self._owed_boards, self.follow, tasks, club.now),
            overviews,
            *news,
            Backlog("rating", partial(rerating.owed, club), partial(rerating.rate_again, club), tasks, club.now),
        )

    async def follow(self, match_id: int, reply: Reply | None = None, *, again: bool = False) -> MatchRecord:
        """After any change to a match: post it, then set off whatever that makes due."""
        record = await self._publisher.publish(match_id, reply, again=again)
        if reply:
            self._followed.add(reply)
        if reply and record.holds_back_its_board:
            if hindrance := await self._computer.play(match_id):
                await reply.whisper(errors.computer_waits(record, hindrance))
            record = await self._publisher.publish(match_id, reply)
        self._tasks.start(self._set_off(record))
        return record

    def has_followed(self, reply: Reply) -> bool:
        """Whether it has had its chance to carry a board."""
        return reply in self._followed

    def post_soon(self) -> None:
        """After any change that reaches beyond one match, such as a tournament's result."""
        self._tasks.start(self._run_jobs())

    async def analyse_soon(self) -> None:
        self._tasks.start(self._analyst.catch_up())

    async def _run_jobs(self) -> None:
        for job in self.jobs:
            await job.run()

    async def _owed_boards(self) -> list[int]:
        return [
            match_id
            for match_id, guild_id in await boards.owed(self._club)
            if self._uptime.serves(guild_id) and not self._publisher.is_busy(match_id)
        ]

    async def _draw(self, tournament_id: int) -> None:
        await draws.draw(self._club, tournament_id)
        self.post_soon()

    async def _set_off(self, record: MatchRecord) -> None:
        if record.tournament_id and not record.state.is_over:
            self._overviews.start(record.tournament_id)
        elif record.tournament_id:
            await self._post_aftermath(record)
        if record.computer_due and not record.holds_back_its_board:
            await self._computer.play(record.id)
        await self._analyst.follow(record)
        if record.state.winner and record.place.takes_unprompted_posts:
            # Its closing message gains the analysis, which a league may be waiting for too.
            await self._post_aftermath(record)

    async def _post_aftermath(self, record: MatchRecord) -> None:
        # While its own last board is still owed, that would come straight back here.
        if await boards.is_posted(self._club, record.id):
            self.post_soon()
