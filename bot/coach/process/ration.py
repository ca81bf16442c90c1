"""How much of the coach's time one member may use."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil

from bot.coach.errors import CoachBusy
from engine.text import plural, say, sentences

MINUTES_AN_HOUR, STRANGERS_MINUTES_AN_HOUR = 20, 5
NOBODY = 0
"""Stands for a member where the bot itself asks, or its host does. It has no limit."""
_HOUR_SECONDS = 3600


@dataclass(slots=True)
class _Hour:
    ends_at: float
    used_seconds: float = 0.0


class Ration:
    """A member's hour begins with their first question. A restart forgets, harmlessly."""

    def __init__(self, now: Callable[[], float], minutes: int = MINUTES_AN_HOUR, *, counts_turns: bool = False) -> None:
        self.counts_turns = counts_turns
        """Whether the computer's turns use it up too."""
        self._minutes = minutes
        self.now = now
        self._hours: dict[int, _Hour] = {}
        """In the order in which they end."""

    def check(self, member: int) -> None:
        hour = self._hour_of(member)
        if member != NOBODY and hour.used_seconds >= 60 * self._minutes:
            used = plural(
                "The coach has worked for you for {count} minute in one hour, which is the limit.",
                "The coach has worked for you for {count} minutes in one hour, which is the limit.",
                self._minutes,
            )
            minutes = ceil((hour.ends_at - self.now()) / 60)
            wait = plural("Try again in {count} min.", "Try again in {count} min.", minutes)
            raise CoachBusy(
                sentences(used, wait, None if self.counts_turns else say("You can still play your matches."))
            )

    def charge(self, member: int, seconds: float) -> None:
        self._hour_of(member).used_seconds += seconds

    def _hour_of(self, member: int) -> _Hour:
        now, hours = self.now(), self._hours
        while hours and hours[oldest := next(iter(hours))].ends_at <= now:
            del hours[oldest]
        return hours.setdefault(member, _Hour(now + _HOUR_SECONDS))
