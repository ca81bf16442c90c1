"""Redrawing the board that waits for a decision, with whatever has been tapped on it."""

from contextlib import suppress
from dataclasses import dataclass

from bot.chat.jobs.cleaner import Cleaner
from bot.chat.jobs.owed_work import OwedWork
from bot.chat.jobs.redrawer import Redrawer
from bot.chat.jobs.tap_memory import TapMemory
from bot.chat.messages.play import board
from bot.chat.messages.play.taps import Tap, Taps, pictured
from bot.chat.transport.failures import DISCORD_ERRORS, may_have_worked
from bot.chat.transport.reply import Reply
from bot.club.context import Club
from bot.club.play import boards, matches
from bot.club.play.seats import Seat
from bot.model.matches import MatchRecord
from engine.draft import Draft
from engine.plays import Play


@dataclass(frozen=True)
class LiveBoard:
    club: Club
    owed: OwedWork
    cleaner: Cleaner
    tap_memory: TapMemory
    redrawer: Redrawer

    def on_board(self, record: MatchRecord) -> Taps | None:
        """None if nothing has been tapped on it since it was posted, or since the bot started."""
        return self.tap_memory.made((record.board_id, record.seq)) if record.board_id else None

    def whole_play(self, seat: Seat) -> Play | None:
        """The one on the board, if it lacks only Confirm."""
        state, made = seat.state, self.on_board(seat.record)
        if not (made and state.dice):
            return None
        draft = pictured(Draft.begin(state.position, state.dice), made)
        return Play(draft.steps, draft.position) if draft.is_complete else None

    def is_current(self, reply: Reply, seat: Seat, shown: Taps) -> bool:
        return self.tap_memory.is_current(_clicked(reply, seat), shown)

    async def tap(self, reply: Reply, seat: Seat, shown: Taps, tap: Tap | None) -> None:
        """Count a tap, and answer it with the picture. The caller holds the match's turn."""
        match_id, key = seat.record.id, _clicked(reply, seat)
        made = self.tap_memory.add(key, Draft.begin(seat.state.position, seat.dice()), shown, tap)
        post = board.post(await boards.latest_frame(self.club, seat.record), made)
        try:
            await reply.edit(post, seat.record.place)
        except DISCORD_ERRORS as error:
            # A new board cures one that is deleted, too old to edit or archived. In an outage, it holds the clock.
            self.tap_memory.take(key)
            has_moved_on = (await matches.load(self.club.db, match_id)).seq != seat.record.seq
            await self.owed.follow(match_id, reply, again=not has_moved_on)
            if may_have_worked(error):
                await self.cleaner.suspect(match_id)
        else:
            await self.redrawer.check_still_latest(match_id, key[0])

    async def redraw(self, seen: MatchRecord, taps: Taps | None = None) -> None:
        with suppress(*DISCORD_ERRORS):  # The next tap draws it.
            await self.redrawer.redraw(seen, taps)


def _clicked(reply: Reply, seat: Seat) -> tuple[int, int]:
    assert reply.clicked
    return reply.clicked.id, seat.record.seq
