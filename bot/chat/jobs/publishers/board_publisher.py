"""Bringing each match's channel up to date with what is committed."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

from bot.chat.jobs.backlog import Backlog
from bot.chat.jobs.cleaner import Cleaner
from bot.chat.jobs.pings import Presence
from bot.chat.jobs.thread_opener import ThreadOpener
from bot.chat.messages import errors
from bot.chat.messages.play import board, opening
from bot.chat.messages.study.course import EXERCISES
from bot.chat.transport.failures import DISCORD_ERRORS, describe, is_our_fault, may_pass
from bot.chat.transport.post import NOBODY, Pings, Post
from bot.chat.transport.reply import Reply
from bot.chat.transport.sender import Sender, Sent
from bot.chat.transport.tasks import Tasks
from bot.club.context import Club
from bot.club.learning import progress
from bot.club.play import boards, leftovers, matches, pauses
from bot.club.play.boards import Frame
from bot.model.errors import StoreError
from bot.model.matches import MatchRecord, OldBoard
from engine.actions import Roll

logger = logging.getLogger(__name__)


class BoardPublisher:
    def __init__(
        self, club: Club, sender: Sender, threads: ThreadOpener, cleaner: Cleaner, presence: Presence, tasks: Tasks
    ) -> None:
        self._presence = presence
        self._club = club
        self._sender = sender
        self._threads = threads
        self._cleaner = cleaner
        self._started_at = club.now()
        self._unrecorded: set[int] = set()
        # These keep one match's posts in order. No acknowledgement waits for them.
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        suspected = partial(leftovers.suspected, club)
        self.inspections = Backlog("inspecting match", suspected, self._inspect, tasks, club.now)

    def is_busy(self, match_id: int) -> bool:
        return match_id in self._locks

    async def publish(self, match_id: int, reply: Reply | None = None, *, again: bool = False) -> MatchRecord:
        """Post whatever the match owes, answering `reply` with it; failing that, pause the match.

        `again` reposts a board that is not owed.
        """
        async with self._locks.setdefault(match_id, asyncio.Lock()):
            record = await matches.load(self._club.db, match_id)
            if not await _can_reach(record, reply):
                return record
            may_exist = record.place.takes_unprompted_posts and self._may_be_posted(record)
            try:
                if record.channel_id is None and not (record := await self._threads.find_channel(record)).channel_id:
                    return record
                if not record.start and not record.state.is_over:
                    start = await self._send(record, await self._start_of(record), reply, may_exist=may_exist)
                    if not start.is_sure:
                        await self._cleaner.suspect(match_id)
                    record, may_exist = await matches.begin(self._club, record, start.id), False
                elif again and not record.is_owed:
                    await self._cleaner.suspect(match_id)  # Nothing else would make a crash's copy be looked for.
                if not record.holds_back_its_board:
                    await self._post_boards(record, reply, again=again, may_exist=may_exist)
            except StoreError as error:
                logger.warning("match %d seq %d: a post was not recorded: %s", record.id, record.seq, error)
                self._unrecorded.add(match_id)
                return record
            except Exception as error:
                await self._pause(record, error)
                if not isinstance(error, DISCORD_ERRORS):
                    raise
                failure = errors.not_posted(record, may_pass=may_pass(error))
            else:
                self._unrecorded.discard(match_id)
                return record
        if reply:
            await reply.confirm(failure)
        return record

    async def _start_of(self, record: MatchRecord) -> Post:
        newcomers = [each for each in record.players.both if each.is_new]
        return opening.start(
            record, [each for each in newcomers if await progress.has_finished(self._club, each, EXERCISES)]
        )

    async def _inspect(self, match_id: int) -> None:
        """For what an attempt that seemed to fail has left behind."""
        await self._threads.archive_extras(match_id)
        await self._cleaner.inspect(match_id, self.is_busy)

    def _may_be_posted(self, record: MatchRecord) -> bool:
        """Whether an earlier attempt could have reached the channel: one that failed, or one before a crash."""
        if record.pause or record.id in self._unrecorded:
            return True
        if record.is_owed:
            return (record.owed_since or record.started_at) < self._started_at
        return record.clock.is_reminder_due(self._club.now())

    async def _pause(self, record: MatchRecord, error: Exception) -> None:
        level = logging.WARNING if isinstance(error, DISCORD_ERRORS) and not is_our_fault(error) else logging.ERROR
        logger.log(level, "match %d seq %d: not posted (%s)", record.id, record.seq, describe(error))
        with suppress(StoreError):
            await pauses.post_failed(self._club, record.id, may_retry=may_pass(error))

    async def _post_boards(self, record: MatchRecord, reply: Reply | None, *, again: bool, may_exist: bool) -> None:
        frames = await boards.frames_since(self._club, record, record.posted_seq)
        again = again or record.pause is not None or frames[-1].is_reminder
        owed = [frame for frame in frames if frame.seq > record.posted_seq] or (frames[-1:] if again else [])
        # The board that still shows buttons, if there is one.
        asking = next((each for each in frames if each.seq == record.posted_seq and board.awaits_member(each)), None)
        message_id = record.board_id
        for frame in owed:
            post = board.post(frame)
            if frame.seq <= record.posted_seq and not frame.is_reminder:
                post = replace(post, pings=_pings_again(post.pings, record, reply))
            post, ping_at = self._unless_present(frame, post, reply)
            if asking and reply and message_id and await self._redraw(reply, message_id, asking, frame, post):
                await boards.posted(self._club, frame, message_id, ping_at=ping_at)
                asking = None
            else:
                sent = await self._send(record, post, reply, may_exist=may_exist)
                old = OldBoard.of(record, message_id, asking.seq) if asking and message_id else None
                inspect_at = None if sent.is_sure else self._cleaner.next_inspection()
                await boards.posted(self._club, frame, sent.id, replacing=old, inspect_at=inspect_at, ping_at=ping_at)
                if old:
                    self._cleaner.retire(old, asking)
                # A copy from an earlier attempt was the latest board then, and so has buttons.
                message_id, asking = sent.id, frame if not sent.is_sure and board.awaits_member(frame) else None

    def _unless_present(self, frame: Frame, post: Post, reply: Reply | None) -> tuple[Post, float | None]:
        """The post without its ping if that player is there, and when to ping them after all."""
        record = frame.record
        if not record.place.takes_unprompted_posts:  # It is now or never.
            is_own_doing = reply and reply.interaction.user.id in post.pings.users
            return replace(post, pings=NOBODY) if is_own_doing else post, None
        ping_at = None if frame.is_reminder else self._presence.put_off_until(record.where, post.pings)
        return replace(post, pings=NOBODY) if ping_at else post, ping_at

    async def _redraw(self, reply: Reply, message_id: int, asking: Frame, frame: Frame, post: Post) -> bool:
        """A tap on Roll puts the dice on the same board. False if this is no such tap, or the edit fails."""
        is_roll = frame.seq == asking.seq + 1 and isinstance(frame.history[-1].action, Roll)
        if is_roll and reply.clicked and reply.clicked.id == message_id:
            try:
                await reply.edit(post, frame.record.place)
            except DISCORD_ERRORS:
                await self._cleaner.suspect(frame.record.id)
            else:
                return True
        return False

    async def _send(self, record: MatchRecord, post: Post, reply: Reply | None, *, may_exist: bool) -> Sent:
        after = record.board_id
        found = may_exist and await self._sender.find(record.where, post, after=after)
        sent = Sent(found, is_sure=False) if found else await self._sender.send(record.place, post, reply, after=after)
        return Sent(sent.id, sent.is_sure and not may_exist)


async def _can_reach(record: MatchRecord, reply: Reply | None) -> bool:
    """Where the bot can only answer, a board stays owed until there is something to answer that both players see."""
    if record.place.takes_unprompted_posts:
        return True
    if reply and reply.is_forced_private and not record.against_computer:
        await reply.confirm(errors.ONLY_YOU_WOULD_SEE)
        return False
    return reply is not None and reply.channel_id == record.where


def _pings_again(pings: Pings, record: MatchRecord, reply: Reply | None) -> Pings:
    """A board that was posted before is no new turn. Unasked, it is news only if its clock had been held."""
    if reply:
        return replace(pings, by=reply.interaction.user.id)
    return pings if record.pause else NOBODY
