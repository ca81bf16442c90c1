"""Giving matches their threads, in turn, and telling the players of those that must wait."""

import asyncio
import logging
from collections import defaultdict
from contextlib import suppress
from weakref import WeakValueDictionary

import discord

from bot.chat.messages.play import opening
from bot.chat.transport.channels import Channels
from bot.chat.transport.failures import (
    BLOCKED_BY_AUTOMOD,
    DISCORD_ERRORS,
    describe,
    if_possible,
    may_have_worked,
    may_pass,
)
from bot.chat.transport.outgoing.readers import Readers
from bot.chat.transport.sender import Sender
from bot.chat.transport.tasks import Tasks
from bot.club.context import Club
from bot.club.play import boards, matches, pauses
from bot.language import spoken
from bot.model.homes import Place
from bot.model.matches import MatchRecord

logger = logging.getLogger(__name__)

_GATHER_SECONDS = 1
"""A round's matches are told together, since a channel takes only five posts in five seconds."""


class ThreadOpener:
    def __init__(self, club: Club, channels: Channels, sender: Sender, readers: Readers, tasks: Tasks) -> None:
        self._club = club
        self._channels = channels
        self._sender = sender
        self._readers = readers
        self._tasks = tasks
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._untold: defaultdict[int, list[MatchRecord]] = defaultdict(list)

    async def find_channel(self, record: MatchRecord) -> MatchRecord:
        """The match in its channel, or else paused without one. A failure that may pass is raised."""
        try:
            async with self._turns.setdefault(record.home_id, asyncio.Lock()):
                placed = await boards.set_channel(self._club, record.id, await self._thread_for(record))
        except discord.RateLimited as limit:
            await pauses.queue_for_thread(self._club, record.id, limit.retry_after)
            is_news = not (record.pause and record.pause.is_queued)
        else:
            if placed.channel_id:
                return placed
            await pauses.post_failed(self._club, record.id, may_retry=True)
            is_news = bool(record.tournament_id) and not record.pause
        waiting = await matches.load(self._club.db, record.id)
        if is_news:
            if waiting.where not in self._untold:
                self._tasks.start(self._tell(waiting.place))
            self._untold[waiting.where].append(waiting)
        return waiting

    async def archive_extras(self, match_id: int) -> None:
        """Threads that turned up after the match had been given another."""
        record = await matches.load(self._club.db, match_id)
        if not (record.channel_id and await self._unused_threads(record)):
            return
        async with self._turns.setdefault(record.home_id, asyncio.Lock()):  # One may be about to get its match.
            for thread_id in await self._unused_threads(record):
                with if_possible(f"match {match_id}: archiving a second thread"):
                    await self._channels.archive_thread(thread_id)

    async def _thread_for(self, record: MatchRecord) -> int | None:
        if record.state.is_over:
            return None
        if left_over := await self._unused_threads(record):
            return left_over[0]
        for name in opening.thread_names(record, await self._readers.at(record.place)):
            try:
                thread = await self._channels.open_thread(record.origin.threads_in, name)
            except DISCORD_ERRORS as error:
                if may_have_worked(error) and (opened := await self._unused_threads(record)):
                    return opened[0]
                if may_pass(error):
                    raise
                logger.warning("match %d seq %d: no thread (%s)", record.id, record.seq, describe(error))
                if getattr(error, "code", None) not in BLOCKED_BY_AUTOMOD:
                    break
            else:
                return thread.id if thread else None
        return None

    async def _unused_threads(self, record: MatchRecord) -> list[int]:
        """Those that earlier attempts opened, though their answers were lost or the bot died, in any language."""
        names = {name for language in spoken.every() for name in opening.thread_names(record, language)}
        named = self._channels.own_threads(record.origin.threads_in, names)
        left_behind = record.start.channel_id if record.start else None
        return [each for each in named if each != left_behind and await boards.is_unused(self._club, each)]

    async def _tell(self, place: Place) -> None:
        """The overview and `/games` say the same, so a notice that fails is not owed."""
        await asyncio.sleep(_GATHER_SECONDS)
        for post in opening.waiting(self._untold.pop(place.channel_id)):
            with suppress(*DISCORD_ERRORS):
                await self._sender.announce(place, post)
