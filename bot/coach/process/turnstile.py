"""Who uses the evaluator next. There is no dispatching task: whoever leaves lets the next one in."""

import asyncio
from collections import deque
from enum import IntEnum

from bot.coach.errors import CoachBusy

MOST_PER_MEMBER = 16
MOST_IN_ALL = 256
# Without a limit, one member asking for hint after hint would hold up everybody's reviews.
MOST_HINTS_IN_A_ROW = 8


class Priority(IntEnum):
    TURN = 0
    HINT = 1
    ANALYSIS = 2


class Turnstile:
    """Admits one at a time: by priority, and within a priority each member in rotation.

    Each priority has its own bounds, so that a backlog of analysis never turns a computer's move away.
    """

    def __init__(self) -> None:
        self._queues: dict[Priority, dict[int, deque[asyncio.Future[None]]]] = {each: {} for each in Priority}
        self._occupied = False
        self._hints_in_a_row = 0

    async def enter(self, priority: Priority, member: int) -> None:
        """Returns once admitted; the caller must then `leave`."""
        if not self._occupied:
            self._occupied = True
            return
        queues = self._queues[priority]
        if len(queues.get(member, ())) >= MOST_PER_MEMBER:
            raise CoachBusy("The evaluator is still working on your earlier requests. Try again when they are done.")
        if sum(map(len, queues.values())) >= MOST_IN_ALL:
            raise CoachBusy("The evaluator is very busy just now. Please try again in a minute.")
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
            member = next(iter(queues))
            waiting = queues.pop(member)
            ticket = waiting.popleft()
            if waiting:
                queues[member] = waiting
            if not ticket.cancelled():
                ticket.set_result(None)
                return
        self._occupied = False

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
