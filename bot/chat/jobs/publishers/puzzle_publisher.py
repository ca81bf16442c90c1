"""Posting the daily puzzle, and the next day its answer."""

import logging
from dataclasses import replace
from functools import partial

from bot.chat.jobs.backlog import Backlog, DatabaseBacklog
from bot.chat.messages.study import puzzles
from bot.chat.transport.failures import DISCORD_ERRORS, describe, may_pass
from bot.chat.transport.post import Post
from bot.chat.transport.sender import Sender
from bot.chat.transport.tasks import Tasks
from bot.club.context import Club
from bot.club.study import daily
from bot.club.study.puzzles import explain
from bot.coach.process.ration import NOBODY
from bot.model.homes import Server
from bot.model.study.puzzles import DailyPuzzle

logger = logging.getLogger(__name__)


class PuzzlePublisher:
    def __init__(self, club: Club, sender: Sender, tasks: Tasks) -> None:
        self._club = club
        self._sender = sender
        due, turn_the_day = partial(daily.servers_due, club), partial(daily.turn_the_day, club)
        self.jobs = (
            DatabaseBacklog("choosing a puzzle for server", due, turn_the_day, tasks, club.now),
            Backlog("posting the puzzle of server", partial(daily.servers_owed, club), self._publish, tasks, club.now),
        )

    async def _publish(self, guild_id: int) -> None:
        """In order: yesterday's answer, then today's question."""
        for each in await daily.owed_in(self._club, guild_id):
            post = await self._answer(each) if each.closed else puzzles.question(each)
            post = replace(post, name=f"{'answer' if each.closed else 'puzzle'}-{each.id}")
            if not await daily.claim(self._club, each):
                continue
            try:
                found = await self._sender.find(each.channel_id, post) if each.failures else None
                message_id = found or await self._sender.announce(Server(guild_id).place(each.channel_id), post)
            except DISCORD_ERRORS as error:
                logger.warning("server %d: the daily puzzle was not posted (%s)", guild_id, describe(error))
                if may_pass(error):
                    await daily.retry_later(self._club, each)
            else:
                if not each.closed:
                    await daily.posted(self._club, each, message_id)

    async def _answer(self, closed: DailyPuzzle) -> Post:
        explanation = await explain(self._club.coach, closed.puzzle, closed.puzzle.best, member=NOBODY)
        return puzzles.reveal(closed, await daily.votes(self._club, closed), explanation)
