"""Setting off what a change has made due, sooner than the sweep would."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass

from bot.chat.jobs.board_publisher import BoardPublisher
from bot.chat.jobs.computer_turns import ComputerTurns
from bot.chat.jobs.puzzle_publisher import PuzzlePublisher
from bot.chat.jobs.tournament_publisher import TournamentPublisher
from bot.chat.jobs.uptime import Uptime
from bot.chat.transport.reply import Reply
from bot.chat.transport.tasks import Tasks
from bot.club.context import Club
from bot.club.play import boards, computer
from bot.club.study import daily
from bot.club.study.analyst import Analyst
from bot.club.tournaments import overviews
from bot.model.matches import MatchRecord

_POSTS_A_SECOND = 20
"""A post and the edit after it are two of the 50 requests a second that Discord allows."""
_MOST_POSTS = 9 * _POSTS_A_SECOND


@dataclass(frozen=True)
class OwedWork:
    club: Club
    tasks: Tasks
    uptime: Uptime
    board_publisher: BoardPublisher
    tournament_publisher: TournamentPublisher
    puzzle_publisher: PuzzlePublisher
    computer_turns: ComputerTurns
    analyst: Analyst

    async def follow(self, match_id: int, reply: Reply | None = None, *, again: bool = False) -> MatchRecord:
        """After any change to a match: post it, then set off whatever that makes due."""
        record = await self.board_publisher.publish(match_id, reply, again=again)
        self.tasks.start(self._carry_on(record))
        return record

    def post_soon(self) -> None:
        """After a change that reaches beyond one match."""
        self.tasks.start(self.post_all())

    async def post_all(self) -> None:
        await self._post_boards()
        for tournament_id in await overviews.owed(self.club):
            if not self.tournament_publisher.is_busy(tournament_id):
                self.tasks.start(self.tournament_publisher.publish(tournament_id))
        await daily.turn_the_day(self.club)
        by_server = defaultdict(list)
        for each in await daily.owed(self.club):
            by_server[each.guild_id].append(each)
        for owed in by_server.values():
            self.tasks.start(self.puzzle_publisher.publish(owed))

    async def wake_the_coach(self) -> None:
        for match_id in await computer.due_matches(self.club):
            self.tasks.start(self.computer_turns.play(match_id))
        self.tasks.start(self.analyst.catch_up())

    async def _carry_on(self, record: MatchRecord) -> None:
        if record.tournament_id and record.state.is_over:
            # While its own last board is still owed, that would come straight back here.
            if await boards.is_posted(self.club, record.id):
                await self.post_all()
        elif record.tournament_id:
            await self.tournament_publisher.publish(record.tournament_id)
        if record.computer_due:
            await self.computer_turns.play(record.id)
        await self.analyst.catch_up()

    async def _post_boards(self) -> None:
        owed = [
            match_id
            for match_id, guild_id in await boards.owed(self.club)
            if self.uptime.serves(guild_id) and not self.board_publisher.is_busy(match_id)
        ]
        for index, match_id in enumerate(owed[:_MOST_POSTS]):
            self.tasks.start(self._post_after(match_id, index // _POSTS_A_SECOND))

    async def _post_after(self, match_id: int, seconds: int) -> None:
        await asyncio.sleep(seconds)
        await self.follow(match_id)
