"""Bringing each match's channel up to date with what is committed."""

import asyncio
import logging
from contextlib import suppress
from weakref import WeakValueDictionary

import discord

from bot.chat.courier import Courier, describe
from bot.chat.messages import board, opening
from bot.chat.reply import DISCORD_ERRORS, Reply
from bot.club import matches, outbox
from bot.club.context import Club
from bot.club.outbox import Frame
from bot.store.matches import MatchRecord
from engine.actions import Roll

logger = logging.getLogger(__name__)


class Publisher:
    def __init__(self, client: discord.Client, club: Club, courier: Courier) -> None:
        self._client = client
        self._club = club
        self._courier = courier
        # These keep one match's posts in order. No commit and no acknowledgement waits for them.
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def is_busy(self, match_id: int) -> bool:
        return match_id in self._locks

    async def publish(self, match_id: int, reply: Reply | None = None, *, again: bool = False) -> MatchRecord:
        """Post whatever the match owes, answering `reply` with it. `again` reposts a board that is not owed."""
        async with self._locks.setdefault(match_id, asyncio.Lock()):
            record = await matches.load(self._club.db, match_id)
            try:
                if record.channel_id is None:
                    record = await outbox.place(self._club, match_id, await self._open_thread(record))
                if record.salt is None and not record.state.is_over:
                    salt = await self._courier.send(record.where, opening.start(record), reply)
                    record = await matches.begin(self._club, match_id, salt)
                await self._post_boards(record, reply, again=again)
            except DISCORD_ERRORS as error:
                logger.warning("match %d seq %d: not posted (%s)", record.id, record.seq, describe(error))
            return record

    async def _open_thread(self, record: MatchRecord) -> int | None:
        parent = self._client.get_channel(record.origin.parent_id or 0)
        if record.state.is_over or not isinstance(parent, discord.TextChannel):
            return None
        try:
            thread = await parent.create_thread(
                name=opening.thread_name(record),
                type=discord.ChannelType.public_thread,
                auto_archive_duration=10080,
            )
        except DISCORD_ERRORS as error:
            logger.warning("match %d seq %d: no thread (%s)", record.id, record.seq, describe(error))
            return None
        return thread.id

    async def _post_boards(self, record: MatchRecord, reply: Reply | None, *, again: bool) -> None:
        frames = await outbox.frames_since(self._club, record, record.posted_seq)
        owed = [frame for frame in frames if frame.seq > record.posted_seq] or (frames if again else [])
        if not owed:
            return
        # The board that still shows buttons, if there is one.
        old = next((each for each in frames if each.seq == record.posted_seq and board.awaits_member(each)), None)
        if old and reply and reply.clicked and reply.clicked.id == record.board_id:
            with suppress(*DISCORD_ERRORS):
                owed, old = await self._answer_in_place(reply, old, owed), None
        for frame in owed:
            message_id = await self._courier.send(record.where, await board.post(frame), reply)
            await outbox.posted(self._club, record.id, frame.seq, message_id)
            if old and record.board_id:
                await self._courier.edit(record.where, record.board_id, board.retired(old))
                old = None

    async def _answer_in_place(self, reply: Reply, old: Frame, owed: list[Frame]) -> list[Frame]:
        """Acknowledge a click on the board by editing it, and return the boards that are still owed."""
        first = owed[0]
        if first.seq == old.seq + 1 and isinstance(first.history[-1].action, Roll):
            await reply.edit(await board.post(first))
            await outbox.posted(self._club, old.record.id, first.seq, old.record.board_id)
            return owed[1:]
        await reply.edit(board.retired(old))
        return owed
