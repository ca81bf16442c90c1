"""Keeping each tournament's overview up to date."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace
from weakref import WeakValueDictionary

from bot.chat.messages.events import tournament
from bot.chat.transport.failures import DISCORD_ERRORS, describe, may_pass
from bot.chat.transport.post import Post
from bot.chat.transport.reply import Reply
from bot.chat.transport.sender import Sender
from bot.club.context import Club
from bot.club.tournaments import overviews
from bot.model.tournaments import Tournament

logger = logging.getLogger(__name__)


class TournamentPublisher:
    def __init__(self, club: Club, sender: Sender) -> None:
        self._club = club
        self._sender = sender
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
        channel_id, after = shown.venue.channel_id, shown.message_id or 0
        message_id = shown.message_id
        if not message_id and not reply:  # An earlier attempt may have worked unrecorded.
            message_id = await self._sender.find(channel_id, tournament.heading(shown))
        if reply and reply.clicked and reply.clicked.id == message_id:
            with suppress(*DISCORD_ERRORS):
                await reply.edit(post)
                return reply.clicked.id
        if message_id and await self._sender.redraw(channel_id, message_id, post):
            return message_id
        if reply:
            return (await self._sender.send(channel_id, post, reply, after=reply.interaction.id)).id
        return await self._sender.announce(channel_id, post, after=after)
