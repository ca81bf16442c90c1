"""Posting the daily puzzle, and the next day its answer."""

import logging

from bot.chat.messages.study import puzzles
from bot.chat.transport.failures import DISCORD_ERRORS, describe, may_pass
from bot.chat.transport.sender import Sender
from bot.club.context import Club
from bot.club.study import daily
from bot.model.puzzles import DailyPuzzle

logger = logging.getLogger(__name__)


class PuzzlePublisher:
    def __init__(self, club: Club, sender: Sender) -> None:
        self._club = club
        self._sender = sender

    async def publish(self, owed: list[DailyPuzzle]) -> None:
        """One server's, in order: yesterday's answer, then today's question."""
        for each in owed:
            post = await (
                puzzles.reveal(each, await daily.votes(self._club, each)) if each.closed else puzzles.question(each)
            )
            if not await daily.claim(self._club, each):
                continue
            try:
                message_id = await self._sender.announce(each.channel_id, post, f"daily-{each.id}-{each.closed}")
            except DISCORD_ERRORS as error:
                logger.warning("server %d: the daily puzzle was not posted (%s)", each.guild_id, describe(error))
                if may_pass(error):
                    await daily.retry_later(self._club, each)
            else:
                if not each.closed:
                    await daily.posted(self._club, each, message_id)
