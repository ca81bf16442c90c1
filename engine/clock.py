"""Time controls. The present is always passed in, as Unix seconds."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import Enum

from engine.actions import Action, OfferResignation, RefuseResignation, Roll
from engine.color import ByColor, Color

_HOUR, _DAY = 3600, 24 * 3600


class Pace(Enum):
    FAST = "fast"
    LIVE = "live"
    DAILY = "daily"
    RELAXED = "relaxed"
    NONE = "none"
    """Nobody loses on time. Its turn is only how long a match may lie idle."""

    @property
    def turn_seconds(self) -> int:
        return {Pace.FAST: 30, Pace.LIVE: 120, Pace.DAILY: _DAY, Pace.RELAXED: 3 * _DAY, Pace.NONE: 30 * _DAY}[self]

    @property
    def is_slow(self) -> bool:
        """Whether its players come and go between turns."""
        return self not in (Pace.FAST, Pace.LIVE)

    @property
    def gift_seconds(self) -> int:
        """How much more time the waiting player gives with one tap."""
        return max(self.turn_seconds, 60)

    def reserve_seconds(self, length: int) -> int:
        """For the whole match; it is spent only once a turn's own time is up."""
        return {Pace.FAST: 120 * length, Pace.LIVE: 300, Pace.DAILY: 2 * _DAY, Pace.RELAXED: 4 * _DAY}.get(self, 0)

    @property
    def notice_seconds(self) -> int:
        """How long before the deadline the reminder comes."""
        return {Pace.FAST: 30, Pace.LIVE: 60, Pace.DAILY: 4 * _HOUR, Pace.RELAXED: 12 * _HOUR}.get(self, 0)


TIMED_PACES = tuple(each for each in Pace if each is not Pace.NONE)


@dataclass(frozen=True, slots=True)
class Clock:
    reserve_seconds: ByColor[float]
    deadline: float | None = None
    """None while the clock is stopped."""
    remind_at: float | None = None
    """None once the reminder is given."""

    @classmethod
    def full(cls, pace: Pace, length: int) -> Clock:
        return cls(ByColor(pace.reserve_seconds(length), pace.reserve_seconds(length)))

    def started(self, pace: Pace, reserve_seconds: float, now: float) -> Clock:
        """With so much reserve after the turn. A clock that already runs is left alone, so nothing can reset it."""
        if self.deadline is not None:
            return self
        deadline = now + pace.turn_seconds + reserve_seconds
        return replace(self, deadline=deadline, remind_at=deadline - pace.notice_seconds)

    def stopped(self, color: Color, reserve_seconds: float, now: float) -> Clock:
        """`reserve_seconds` is what it was started with."""
        if self.deadline is None:
            return self
        spent = min(max(now - (self.deadline - reserve_seconds), 0), reserve_seconds)
        return Clock(self.reserve_seconds.replacing(color, self.reserve_seconds[color] - spent))

    def with_gift(self, pace: Pace, now: float) -> Clock:
        """The new deadline gets a reminder of its own."""
        deadline = max(self.deadline or now, now) + pace.gift_seconds
        return replace(self, deadline=deadline, remind_at=deadline - pace.notice_seconds)

    def extended(self, seconds: float) -> Clock:
        if self.deadline is None:
            return self
        remind_at = None if self.remind_at is None else self.remind_at + seconds
        return replace(self, deadline=self.deadline + seconds, remind_at=remind_at)

    def resumed(self, pace: Pace, paused_seconds: float, now: float) -> Clock:
        """After a pause. The player may have gone by then, so they also get fair notice."""
        clock = self.extended(paused_seconds)
        notice = max(pace.notice_seconds, min(paused_seconds, 4 * _HOUR))
        return clock if clock.deadline is None else clock.extended(max(now + notice - clock.deadline, 0))

    def is_reminder_due(self, now: float) -> bool:
        return self.remind_at is not None and self.remind_at <= now

    def reminded(self, pace: Pace, now: float) -> Clock:
        """A reminder that is late still leaves half of its notice."""
        return replace(self, deadline=max(self.deadline or 0, now + pace.notice_seconds / 2), remind_at=None)

    def has_run_out(self, now: float) -> bool:
        """Nobody loses on time unwarned."""
        return self.deadline is not None and self.deadline <= now and self.remind_at is None


def stops_clock(action: Action) -> bool:
    """Rolling, and talk of resigning, happen within a turn."""
    return not isinstance(action, Roll | OfferResignation | RefuseResignation)
