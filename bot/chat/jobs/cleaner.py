"""Taking the buttons off old boards, and removing what was posted twice. No board ever waits for this."""

from collections.abc import Callable
from dataclasses import replace

from bot.chat.jobs.backlog import Backlog
from bot.chat.jobs.tap_memory import TapMemory
from bot.chat.messages import routes
from bot.chat.messages.play import board, closing, opening
from bot.chat.transport.failures import if_possible
from bot.chat.transport.history import History, Seen
from bot.chat.transport.reply import Reply
from bot.chat.transport.sender import Sender
from bot.chat.transport.tasks import Tasks
from bot.club.context import Club
from bot.club.play import boards, leftovers, matches
from bot.club.play.boards import Frame
from bot.model.matches import MatchRecord, OldBoard
from engine.text import (
    Words,
)

_TURN_ROUTES = (routes.STEP, routes.CONFIRM, routes.ROLL, routes.TAKE, routes.ACCEPT_RESIGNATION)


class Cleaner:
    def __init__(
        self,
        club: Club,
        sender: Sender,
        history: History,
        tap_memory: TapMemory,
        tasks: Tasks,
        straggling_seconds: float,
    ) -> None:
        self._club = club
        self._sender = sender
        self._history = history
        self._straggling_seconds = straggling_seconds
        self._tap_memory = tap_memory
        self.job = Backlog("retiring", self._old_boards, self._retire, tasks, club.now)
        self._frames: dict[OldBoard, Frame] = {}
        self._cleared: set[int] = set()
        """Recorded together at the next sweep, which saves each turn a commit. An edit can safely be made twice."""

    def retire(self, old: OldBoard, frame: Frame | None = None) -> None:
        """Start at once. `frame` saves reading it again."""
        if frame:
            self._frames[old] = frame
        self.job.start(old)

    async def retire_clicked(self, record: MatchRecord, seq: int, reply: Reply) -> None:
        """For an old board that has just been pressed. It may be a copy that was never recorded."""
        if reply.clicked:
            await self._sender.keep_clicked_editable(record.place, reply)
            self.retire(OldBoard.of(record, reply.clicked.id, seq))

    async def _old_boards(self) -> list[OldBoard]:
        cleared = set(self._cleared)
        await leftovers.cleared(self._club, cleared)
        self._cleared -= cleared
        return [old for old in await leftovers.boards(self._club) if old.message_id not in self._cleared]

    def next_inspection(self) -> float:
        return self._club.now() + self._straggling_seconds

    async def suspect(self, match_id: int) -> None:
        await leftovers.suspect(self._club, match_id, self.next_inspection())

    async def inspect(self, match_id: int, is_being_posted: Callable[[int], bool]) -> None:
        """Look in the match's channel for a second start message, and for buttons on any but its latest board."""
        begun_at, where = self._club.now(), (await matches.load(self._club.db, match_id)).where
        recent = await self._history.recent(where)
        if is_being_posted(match_id):
            return
        record = await matches.load(self._club.db, match_id)
        if record.pause or record.is_owed or record.where != where:
            return  # A post that is not recorded yet may be the one to keep.
        for each in recent:
            if record.start and each.id != record.start.message_id and each.is_copy_of(opening.start(record)):
                with if_possible(f"match {match_id}: removing a second start message"):
                    await self._sender.delete(where, each.id)
        strays = [old for each in recent if each.id != record.board_id and (old := _as_board(each, record))]
        self._cleared -= {old.message_id for old in strays}
        await leftovers.inspected(self._club, match_id, begun_at, strays)
        for old in strays:
            self.retire(old)

    async def _retire(self, old: OldBoard) -> None:
        frame = self._frames.pop(old, None)
        footer: Words = ""
        if not frame:
            record = await matches.load(self._club.db, old.match_id)
            frame = await boards.frame_at(self._club, record, old.seq)
            if record.state.is_over and record.board_id == old.message_id:  # It was closed without a new message.
                footer = closing.aborted_text(await boards.latest_frame(self._club, record))
        if old.message_id <= frame.record.last_layout_id:
            post = board.retired_layout(frame, footer)
        else:
            post = board.retired(frame, self._tap_memory.take((old.message_id, old.seq)), footer)
        with if_possible(f"match {old.match_id} seq {old.seq}: retiring its board"):
            await self._sender.edit(replace(frame.record.place, channel_id=old.channel_id), old.message_id, post)
        self._cleared.add(old.message_id)


def _as_board(message: Seen, record: MatchRecord) -> OldBoard | None:
    for target in message.targets:
        if any(route.fits(target) for route in _TURN_ROUTES) and target.numbers[0] == record.id:
            return OldBoard.of(record, message.id, target.numbers[1])
    return None
