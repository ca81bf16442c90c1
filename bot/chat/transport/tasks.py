"""Work in flight, so that a failure is logged and a shutdown can wait for it."""

import asyncio
import logging
from collections.abc import Collection, Coroutine
from typing import Any

logger = logging.getLogger(__name__)

_CANCEL_AGAIN_SECONDS = 1


class Tasks:
    def __init__(self) -> None:
        self.is_stopping = False
        self._running: set[asyncio.Task[Any]] = set()

    @property
    def running(self) -> frozenset[asyncio.Task[Any]]:
        return frozenset(self._running)

    def start(self, work: Coroutine[Any, Any, object]) -> None:
        """Does nothing once the bot is stopping: the next start finds what is owed from stored state."""
        if self.is_stopping:
            work.close()
        else:
            self._track(asyncio.create_task(work))

    def adopt_current(self) -> None:
        if (task := asyncio.current_task()) and task not in self._running:
            self._track(task)

    async def finish(self, grace_seconds: float) -> None:
        """Let the work end, and cancel what has not by then."""
        self.is_stopping = True
        if self._running:
            await asyncio.wait(self._running, timeout=grace_seconds)
        await cancel_all(self._running)

    def _track(self, task: asyncio.Task[Any]) -> None:
        self._running.add(task)
        task.add_done_callback(self._forget)

    def _forget(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        if not task.cancelled() and task.exception():
            logger.error("background work failed", exc_info=task.exception())


async def cancel_all(tasks: Collection[asyncio.Task[Any]]) -> None:
    """Returns when they have all ended.

    Once may not be enough: discord.py ignores a cancellation while it reconnects, and Python 3.11's `wait_for`
    loses one that arrives together with its result.
    """
    while running := [task for task in tasks if not task.done()]:
        for task in running:
            task.cancel()
        await asyncio.wait(running, timeout=_CANCEL_AGAIN_SECONDS)
