"""Bringing each match's channel up to date with what is committed."""

import asyncio
import logging
from contextlib import suppress
from weakref import WeakValueDictionary

from bot.chat.jobs.last_boards import LastBoards
from bot.chat.messages.play import board, opening
from bot.chat.transport.channels import Channels
from bot.chat.transport.failures import DISCORD_ERRORS, describe, is_our_fault, may_pass
from bot.chat.transport.post import Post
from bot.chat.transport.reply import Reply
from bot.chat.transport.sender import Sender
from bot.club.context import Club
from bot.club.play import boards, matches, pauses
from bot.club.play.boards import Frame
from bot.model.errors import StoreError
from bot.model.matches import MatchRecord
from engine.actions import Roll

logger = logging.getLogger(__name__)


class BoardPublisher:
    def __init__(self, club: Club, sender: Sender, channels: Channels) -> None:
        self._channels = channels
        self._club = club
        self._sender = sender
        self._last_boards = LastBoards()
        # These keep one match's posts in order. No acknowledgement waits for them.
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def is_busy(self, match_id: int) -> bool:
        return match_id in self._locks

    async def was_on_show(self, record: MatchRecord, interaction_id: int) -> bool:
        """Whether the board of `record` had been posted when the interaction was sent. Discord's ids rise with time."""
        if record.pause:
            return True  # Its board may be one that cannot be posted, which must not stop play.
        seq = record.seq
        if record.posted_seq < seq:
            # A post may be in flight, or on show and not yet recorded.
            async with self._locks.setdefault(record.id, asyncio.Lock()):
                record = await matches.load(self._club.db, record.id)
        return record.posted_seq >= seq and (record.board_id or 0) < interaction_id

    async def publish(self, match_id: int, reply: Reply | None = None, *, again: bool = False) -> MatchRecord:
        """Post whatever the match owes, answering `reply` with it; failing that, pause the match.

        `again` reposts a board that is not owed.
        """
        async with self._locks.setdefault(match_id, asyncio.Lock()):
            record = await matches.load(self._club.db, match_id)
            try:
                if record.channel_id is None:
                    record = await boards.place(self._club, match_id, await self._open_thread(record))
                if record.channel_id is None:
                    await pauses.post_failed(self._club, match_id, may_retry=True)
                    if record.tournament_id and not record.pause:
                        with suppress(*DISCORD_ERRORS):
                            await self._sender.announce(record.where, opening.without_room(record))
                    return record
                if record.salt is None and not record.state.is_over:
                    salt = await self._sender.send(record.where, opening.start(record), reply)
                    record = await matches.begin(self._club, match_id, salt)
                await self._post_boards(record, reply, again=again)
            except StoreError as error:
                logger.warning("match %d seq %d: a post was not recorded: %s", record.id, record.seq, error)
            except Exception as error:
                expected = isinstance(error, DISCORD_ERRORS) and not is_our_fault(error)
                level = logging.WARNING if expected else logging.ERROR
                logger.log(level, "match %d seq %d: not posted (%s)", record.id, record.seq, describe(error))
                with suppress(StoreError):
                    await pauses.post_failed(self._club, match_id, may_retry=may_pass(error))
                if not isinstance(error, DISCORD_ERRORS):
                    raise
                if reply:
                    await reply.confirm("That is saved, but I cannot post here. `/resume` in another channel.")
            return record

    async def _open_thread(self, record: MatchRecord) -> int | None:
        if record.state.is_over:
            return None
        return await self._channels.open_thread(record.origin.thread_home_id, opening.thread_names(record))

    async def _post_boards(self, record: MatchRecord, reply: Reply | None, *, again: bool) -> None:
        frames = await boards.frames_since(self._club, record, record.posted_seq)
        again = again or record.pause is not None or frames[-1].is_reminder
        owed = [frame for frame in frames if frame.seq > record.posted_seq] or (frames[-1:] if again else [])
        if not owed:
            return
        # The board that still shows buttons, if there is one.
        old = next((each for each in frames if each.seq == record.posted_seq and board.awaits_member(each)), None)
        if old and reply and reply.clicked and reply.clicked.id == record.board_id:
            with suppress(*DISCORD_ERRORS):
                owed, old = await self._answer_in_place(reply, old, owed), None
        for frame in owed:
            post = await board.post(frame)
            await boards.posted(self._club, frame, await self._sender.send(record.where, post, reply))
            if old and record.board_id:
                await self._sender.edit(record.where, record.board_id, await self._retired(old))
                old = None
            self._keep(frame, post)

    async def _answer_in_place(self, reply: Reply, old: Frame, owed: list[Frame]) -> list[Frame]:
        """Acknowledge a click on the board by editing it, and return the boards that are still owed."""
        first = owed[0]
        if first.seq != old.seq + 1 or not isinstance(first.history[-1].action, Roll):
            await reply.edit(await self._retired(old))
            return owed
        post = await board.post(first)
        await reply.edit(post)
        await boards.posted(self._club, first, old.record.board_id)
        self._keep(first, post)
        return owed[1:]

    async def _retired(self, frame: Frame) -> Post:
        return await board.retired(frame, self._last_boards.take(frame))

    def _keep(self, frame: Frame, post: Post) -> None:
        if post.picture and post.rows and not frame.state.is_over:
            self._last_boards.keep(frame, post.picture)
