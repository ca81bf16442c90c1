"""Who uses the evaluator next. There is no dispatching task: whoever leaves lets the next one in."""

import asyncio
from collections import deque
from enum import IntEnum

from bot.coach.errors import CoachBusy
from engine.text import say

MOST_PER_MEMBER = 16
MOST_IN_ALL = 256
# Without a limit, one member asking for hint after hint would hold up everybody's reviews.
MOST_HINTS_IN_A_ROW = 8

_Queues = dict[int, deque[asyncio.Future[None]]]
"""By member."""


class Priority(IntEnum):
    TURN = 0
    HINT = 1
    ANALYSIS = 2


class Turnstile:
    """Admits one at a time: by priority, and within a priority each member in rotation.

    Hints and analysis each have their own bounds. The computer's turns need none: a match has one at a time.
    """

    def __init__(self) -> None:
        self._queues: dict[Priority, _Queues] = {each: {} for each in Priority}
        self._occupant: int | None = None
        self._hints_in_a_row = 0

    @property
    def is_free(self) -> bool:
        return self._occupant is None

    def holds(self, member: int) -> bool:
        """Whether that member is inside or waiting."""
        return member == self._occupant or any(member in each for each in self._queues.values())

    async def enter(self, priority: Priority, member: int) -> None:
        """Returns once admitted; the caller must then `leave`."""
        if self.is_free:
            self._occupant = member
            return
        queues = self._queues[priority]
        if priority is not Priority.TURN:
            _check_room(queues, member)
        ticket = asyncio.get_running_loop().create_future()
        queues.setdefault(member, deque()).append(ticket)
        try:
            await ticket
        except asyncio.CancelledError:
            if not ticket.cancelled():
                self.leave()
            elif ticket in queues.get(member, ()):
                queues[member].remove(ticket)
                if not queues[member]:
                    del queues[member]
            raise

    def leave(self) -> None:
        while (priority := self._next_priority()) is not None:
            queues = self._queues[priority]
            # Whoever came during a member's turn goes before that member's next.
            member = next((each for each in queues if each != self._occupant), next(iter(queues)))
            waiting = queues.pop(member)
            ticket = waiting.popleft()
            if waiting:
                queues[member] = waiting
            if not ticket.cancelled():
                self._occupant = member
                ticket.set_result(None)
                return
        self._occupant = None

    def _next_priority(self) -> Priority | None:
        priority = next((each for each in Priority if self._queues[each]), None)
        if priority is Priority.HINT and self._queues[Priority.ANALYSIS]:
            if self._hints_in_a_row < MOST_HINTS_IN_A_ROW:
                self._hints_in_a_row += 1
                return priority
            priority = Priority.ANALYSIS
        if priority is not Priority.TURN:
            self._hints_in_a_row = 0
        return priority


def _check_room(queues: _Queues, member: int) -> None:
    if len(queues.get(member, ())) >= MOST_PER_MEMBER:
        raise CoachBusy(say("The evaluator is still working on your earlier requests. Try again when they are done."))
    if sum(map(len, queues.values())) >= MOST_IN_ALL:
        raise CoachBusy(say("The evaluator is very busy just now. Please try again in a minute."))
