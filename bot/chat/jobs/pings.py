"""Pinging a player whose turn it is, but not while they are plainly there."""

from collections.abc import Callable
from functools import partial

from bot.chat.jobs.backlog import Backlog
from bot.chat.messages.play import board
from bot.chat.transport.failures import if_possible
from bot.chat.transport.post import Pings
from bot.chat.transport.sender import Sender
from bot.chat.transport.tasks import Tasks
from bot.club.context import Club
from bot.club.play import boards, matches

QUIET_SECONDS = 60
_SHORTEST_NOTICE_SECONDS = 20
"""To begin on a board that has only just come."""


class Presence:
    """Who has lately used the bot in which channel. A restart forgets, and errs towards a ping."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._seen_at: dict[tuple[int, int], float] = {}

    def note(self, channel_id: int, user_id: int) -> None:
        self._seen_at[channel_id, user_id] = self._now()

    def put_off_until(self, channel_id: int, pings: Pings) -> float | None:
        """For a turn's ping. Another member's is never put off, since it would then escape their limit."""
        return next((self._quiet_at(channel_id, each) for each in pings.users if pings.by in (None, each)), None)

    def forget_idle(self) -> None:
        self._seen_at = {key: at for key, at in self._seen_at.items() if self._quiet_at(*key)}

    def _quiet_at(self, channel_id: int, user_id: int) -> float | None:
        """When they will count as gone, if they do not already."""
        moment, now = self._seen_at.get((channel_id, user_id), 0) + QUIET_SECONDS, self._now()
        return max(moment, now + _SHORTEST_NOTICE_SECONDS) if moment > now else None


class Pinger:
    def __init__(self, club: Club, sender: Sender, presence: Presence, tasks: Tasks) -> None:
        self._club = club
        self._sender = sender
        self._presence = presence
        self.job = Backlog("pinging in match", partial(boards.pings_due, club), self._ping, tasks, club.now)

    async def _ping(self, match_id: int) -> None:
        record, now = await matches.load(self._club.db, match_id), self._club.now()
        if record.ping_at is None or record.ping_at > now or record.clock.is_reminder_due(now):
            return
        post = board.ping(frame := await boards.latest_frame(self._club, record))
        later = self._presence.put_off_until(record.where, post.pings)
        if post.pings.users and not later and not record.excused_until(record.state.awaited, now):
            with if_possible(f"match {match_id}: a ping"):
                await self._sender.send(record.place, post, after=record.board_id)
        await boards.set_ping(self._club, record, later or frame.nudge_at)
