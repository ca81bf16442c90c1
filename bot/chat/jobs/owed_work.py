"""Setting off what a change has made due, sooner than the sweep would."""

from functools import partial

from bot.chat.jobs.backlog import Backlog
from bot.chat.jobs.computer_turns import ComputerTurns
from bot.chat.jobs.publishers.board_publisher import BoardPublisher
from bot.chat.jobs.publishers.notice_publisher import NoticePublisher
from bot.chat.jobs.publishers.puzzle_publisher import PuzzlePublisher
from bot.chat.jobs.publishers.tournament_publisher import TournamentPublisher
from bot.chat.jobs.uptime import Uptime
from bot.chat.transport.reply import Reply
from bot.chat.transport.tasks import Tasks
from bot.club import notices
from bot.club.context import Club
from bot.club.importing.importer import Importer
from bot.club.play import boards, computer
from bot.club.standings import rerating
from bot.club.study import daily
from bot.club.study.analyst import Analyst
from bot.club.tournaments import draws, overviews
from bot.model.matches import MatchRecord


class OwedWork:
    def __init__(
        self,
        club: Club,
        tasks: Tasks,
        uptime: Uptime,
        board_publisher: BoardPublisher,
        tournament_publisher: TournamentPublisher,
        puzzle_publisher: PuzzlePublisher,
        notice_publisher: NoticePublisher,
        computer_turns: ComputerTurns,
        analyst: Analyst,
        importer: Importer,
    ) -> None:
        self._club = club
        self._tasks = tasks
        self._uptime = uptime
        self._board_publisher = board_publisher
        self._tournament_publisher = tournament_publisher
        self._analyst = analyst
        self._boards = Backlog("posting match", self.follow, tasks, club.now)
        self._overviews = Backlog("posting tournament", tournament_publisher.publish, tasks, club.now)
        self.notices = notice_publisher.backlog
        self._draws = Backlog("drawing a round of tournament", self._draw, tasks, club.now)
        self._new_days = Backlog("choosing a puzzle for server", partial(daily.turn_the_day, club), tasks, club.now)
        self._puzzles = Backlog("posting the puzzle of server", puzzle_publisher.publish, tasks, club.now)
        self._computer_turns = Backlog("the computer's turn in match", computer_turns.play, tasks, club.now)
        self._computer = computer_turns
        self._importer = importer
        self._imports = Backlog("taking back import", importer.take_back, tasks, club.now)
        self._reratings = Backlog("rating", partial(rerating.rate_again, club), tasks, club.now)

    async def follow(self, match_id: int, reply: Reply | None = None, *, again: bool = False) -> MatchRecord:
        """After any change to a match: post it, then set off whatever that makes due."""
        record = await self._board_publisher.publish(match_id, reply, again=again)
        self._tasks.start(self._carry_on(record))
        return record

    def post_soon(self) -> None:
        """After a change that reaches beyond one match."""
        for post in (
            self.draw_rounds,
            self.post_boards,
            self.post_overviews,
            self.post_notices,
            self.post_puzzles,
            self.rate_again,
        ):
            self._tasks.start(post())

    async def post_boards(self) -> None:
        self._boards.start_all(
            match_id
            for match_id, guild_id in await boards.owed(self._club)
            if self._uptime.serves(guild_id) and not self._board_publisher.is_busy(match_id)
        )

    async def draw_rounds(self) -> None:
        self._draws.start_all(await draws.awaited(self._club))

    async def post_overviews(self) -> None:
        self._overviews.start_all(await overviews.owed(self._club))

    async def post_notices(self) -> None:
        self.notices.start_all(filter(self._uptime.serves, await notices.servers_owed(self._club)))

    async def post_puzzles(self) -> None:
        await self._new_days.do_all(await daily.servers_due(self._club))
        self._puzzles.start_all(await daily.servers_owed(self._club))

    async def wake_the_coach(self) -> None:
        self._computer_turns.start_all(await computer.due_matches(self._club))
        self._tasks.start(self._analyst.catch_up())

    async def take_back_imports(self) -> None:
        self._imports.start_all(await self._importer.in_part())

    async def rate_again(self) -> None:
        self._reratings.start_all(await rerating.owed(self._club))

    async def _draw(self, tournament_id: int) -> None:
        await draws.draw(self._club, tournament_id)
        await self.post_boards()
        await self._tournament_publisher.publish(tournament_id)
        await self.post_notices()

    async def _carry_on(self, record: MatchRecord) -> None:
        if record.tournament_id and record.state.is_over:
            # While its own last board is still owed, that would come straight back here.
            if await boards.is_posted(self._club, record.id):
                await self.draw_rounds()
                await self.post_boards()
                await self._tournament_publisher.publish(record.tournament_id)
                await self.post_notices()
        elif record.tournament_id:
            await self._tournament_publisher.publish(record.tournament_id)
        if record.computer_due:
            await self._computer.play(record.id)
        await self._analyst.catch_up()
        if record.state.winner:  # Its closing message gains the analysis, which a league may be waiting for too.
            await self.post_notices()
            await self.post_overviews()
