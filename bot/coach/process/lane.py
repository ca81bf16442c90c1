"""Doing one blocking job at a time, off the event loop and on a member's account."""

import asyncio
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from math import inf
from typing import TypeVar

from bot.coach.process.ration import Ration
from bot.coach.process.turnstile import Priority, Turnstile

T = TypeVar("T")


class Lane:
    def __init__(self, ration: Ration) -> None:
        self._ration = ration
        self._turnstile = Turnstile()
        # The loop's shared threads can all be taken by what members have asked for.
        self._thread = ThreadPoolExecutor(1, "coach")
        self._began = -inf

    async def run(self, priority: Priority, member: int, job: Callable[[], T]) -> T:
        """Waiting in line is never charged."""
        is_rationed = priority is not Priority.TURN or self._ration.counts_turns
        if is_rationed:
            self._ration.check(member)
        await self._turnstile.enter(priority, member)
        self._began = self._ration.now()

        def finished(call: asyncio.Future[T]) -> None:
            if is_rationed:
                self._ration.charge(member, self._ration.now() - self._began)
            self._turnstile.leave()
            if not call.cancelled():
                call.exception()  # Marks it as seen, in case the caller has gone.

        try:
            call = asyncio.get_running_loop().run_in_executor(self._thread, job)
        except BaseException:
            self._turnstile.leave()
            raise
        # A caller that is cancelled cannot stop the job, so its place is given up only when that is done.
        call.add_done_callback(finished)
        return await asyncio.shield(call)

    def appeal_to(self, member: int) -> tuple[bool, bool, float]:
        """Members keep to one lane, and so leave the others free. Of busy lanes, one with a long job is the worst."""
        return self._turnstile.holds(member), self._turnstile.is_free, self._began


def best_lane(lanes: Iterable[Lane], member: int) -> Lane:
    return max(lanes, key=lambda each: each.appeal_to(member))
