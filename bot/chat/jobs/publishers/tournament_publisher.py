"""Keeping each tournament's overview up to date."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

from bot.chat.jobs.backlog import Backlog
from bot.chat.messages.events import tournament
from bot.chat.transport.failures import DISCORD_ERRORS, describe, may_pass
from bot.chat.transport.post import Post
from bot.chat.transport.reply import Reply
from bot.chat.transport.sender import Sender
from bot.chat.transport.standing import StandingMessage, keep_standing
from bot.chat.transport.tasks import Tasks
from bot.club.context import Club
from bot.club.tournaments import overviews
from bot.model.tournaments import Tournament

logger = logging.getLogger(__name__)


class TournamentPublisher:
    def __init__(self, club: Club, sender: Sender, tasks: Tasks) -> None:
        self._club = club
        self._sender = sender
        self.job = Backlog("posting tournament", partial(overviews.owed, club), self.publish, tasks, club.now)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def publish(self, tournament_id: int, reply: Reply | None = None) -> None:
        """Bring its overview up to date, if it is behind."""
        async with self._locks.setdefault(tournament_id, asyncio.Lock()):
            overview = await overviews.if_owed(self._club, tournament_id)
            if not overview:
                return
            shown = overview.tournament
            try:
                shown = replace(shown, message_id=await self._show(shown, await tournament.post(overview), reply))
            except DISCORD_ERRORS as error:
                logger.warning("tournament %d: not posted (%s)", shown.id, describe(error))
                await overviews.post_failed(self._club, shown, may_retry=may_pass(error))
            else:
                await overviews.posted(self._club, shown)

    async def _show(self, shown: Tournament, post: Post, reply: Reply | None) -> int:
        if reply and not shown.message_id:
            return (await self._sender.send(shown.venue.place, post, reply, after=reply.interaction.id)).id
        if reply and reply.clicked and reply.clicked.id == shown.message_id:
            with suppress(*DISCORD_ERRORS):
                await reply.edit(post)
                return reply.clicked.id
        return await keep_standing(self._sender, StandingMessage(shown.venue.place, shown.message_id), post)
