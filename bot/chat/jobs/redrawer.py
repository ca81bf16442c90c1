"""Editing a match's live board in place, which notifies nobody."""

from dataclasses import replace

import discord

from bot.chat.jobs.backlog import Backlog
from bot.chat.jobs.cleaner import Cleaner
from bot.chat.jobs.publishers.board_publisher import BoardPublisher
from bot.chat.jobs.tap_memory import TapMemory
from bot.chat.messages.play import board
from bot.chat.messages.play.taps import Taps
from bot.chat.transport.failures import MESSAGE_UNUSABLE, may_pass
from bot.chat.transport.sender import Sender
from bot.chat.transport.tasks import Tasks
from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.limits import Throttle
from bot.club.play import boards, matches
from bot.model.matches import MatchRecord


class Redrawer:
    def __init__(
        self,
        club: Club,
        sender: Sender,
        publisher: BoardPublisher,
        cleaner: Cleaner,
        tap_memory: TapMemory,
        tasks: Tasks,
    ) -> None:
        self._club = club
        self._sender = sender
        self._publisher = publisher
        self._cleaner = cleaner
        self._tap_memory = tap_memory
        self._throttle = Throttle(club.now)
        """One `/away` outdates many boards. They are counted apart from commands, so that they use up none."""
        self.job = Backlog("redrawing match", self._outdated, self._bring_up_to_date, tasks, club.now)

    async def _outdated(self) -> list[int]:
        self._throttle.forget_idle()
        return await boards.outdated(self._club)

    async def redraw(self, seen: MatchRecord, taps: Taps | None = None) -> None:
        """Bring the board up to date, with `taps` in place of its own, unless the match has moved on from `seen`."""
        async with self._tap_memory.turn(seen.id):
            record = await matches.load(self._club.db, seen.id)
            if record.seq != seen.seq or record.is_owed or not record.board_id:
                return
            key = record.board_id, record.seq
            if taps is not None:
                self._tap_memory.put(key, taps)
            post = board.post(await boards.latest_frame(self._club, record), self._tap_memory.made(key) or ())
            post = replace(post, is_classic=record.board_id > record.last_layout_id)
            try:
                await self._sender.edit(record.place, record.board_id, post)
                await boards.redrawn(self._club, record)
            finally:
                await self.check_still_latest(record.id, record.board_id)

    async def check_still_latest(self, match_id: int, message_id: int) -> None:
        if (await matches.load(self._club.db, match_id)).board_id != message_id:
            await self._cleaner.suspect(match_id)  # The edit may have put buttons back on an old board.

    async def _bring_up_to_date(self, match_id: int) -> None:
        record = await matches.load(self._club.db, match_id)
        if not record.is_outdated or record.pause:
            return
        try:
            self._throttle.spend(record.players[record.state.to_act].id)
        except Refusal:
            return  # It stays outdated, so a later sweep draws it as it is by then.
        try:
            await self.redraw(record)
        except discord.HTTPException as error:
            if may_pass(error) and error.code not in MESSAGE_UNUSABLE:
                raise
            # A new board cures one that is deleted, too old to edit or archived. Where none can be posted, it pauses.
            await self._publisher.publish(match_id, again=True)
            await boards.redrawn(self._club, record)
