"""Playing the computer's turns as they fall due, and posting them."""

import logging
from contextlib import suppress
from functools import partial

from bot.chat.jobs.backlog import Backlog
from bot.chat.jobs.publishers.board_publisher import BoardPublisher
from bot.chat.transport.failures import DISCORD_ERRORS
from bot.chat.transport.post import Post
from bot.chat.transport.sender import Sender
from bot.chat.transport.tasks import Tasks
from bot.club.context import Club
from bot.club.errors import NotSaved, Stale
from bot.club.play import computer, matches
from bot.coach.errors import CoachError, CoachUnavailable
from bot.model.matches import MatchRecord
from engine.text import (
    say,
    sentences,
)

logger = logging.getLogger(__name__)


class ComputerTurns:
    def __init__(self, club: Club, publisher: BoardPublisher, sender: Sender, tasks: Tasks) -> None:
        self._club = club
        self._publisher = publisher
        self._sender = sender
        self._thinking: set[int] = set()
        self._excused: set[int] = set()
        due = partial(computer.due_matches, club)
        self.job = Backlog("the computer's turn in match", due, self.play, tasks, club.now)

    async def play(self, match_id: int) -> NotSaved | CoachError | None:
        """Act until the match waits for its member. Gives what stopped it, if anything: the turn then stays due."""
        if match_id in self._thinking:
            return None
        self._thinking.add(match_id)
        try:
            while (record := await matches.load(self._club.db, match_id)).computer_due:
                try:
                    await self._act(record)
                except NotSaved as error:
                    return error
                except CoachError as error:
                    await self._excuse(record, error)
                    return error
        finally:
            self._thinking.discard(match_id)
        return None

    async def _act(self, record: MatchRecord) -> None:
        with suppress(Stale):
            after = await computer.act(self._club, record)
            # Its roll and its play make one board, as a member's do.
            only_rolled = after.computer_due and after.seq == record.seq + 1 and after.state.rolls > record.state.rolls
            if not only_rolled:
                await self._publisher.publish(record.id)
        self._excused.discard(record.id)

    async def _excuse(self, record: MatchRecord, error: CoachError) -> None:
        if record.id in self._excused:
            return
        self._excused.add(record.id)
        logger.warning("match %d seq %d: the computer cannot move: %s", record.id, record.seq, error)
        if isinstance(error, CoachUnavailable):
            # Translators: it follows a sentence which says that the evaluator, the computer's brain, is not running.
            text = sentences(error.reason, say("This match waits until it is back."))
            with suppress(*DISCORD_ERRORS):
                await self._sender.send(record.place, Post(text))
