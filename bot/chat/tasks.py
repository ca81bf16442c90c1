"""Work in flight, so that a failure is logged and a shutdown can wait for it."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

logger = logging.getLogger(__name__)


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()

    def start(self, work: Coroutine[Any, Any, object]) -> None:
        self._track(asyncio.create_task(work))

    def adopt_current(self) -> None:
        if task := asyncio.current_task():
            self._track(task)

    async def finish(self, grace_seconds: float) -> None:
        """Let the work end, and cancel what has not by then."""
        if self._running and grace_seconds:
            await asyncio.wait(self._running, timeout=grace_seconds)
        while self._running:
            for task in self._running:
                task.cancel()
            await asyncio.wait(self._running)

    def _track(self, task: asyncio.Task[Any]) -> None:
        self._running.add(task)
        task.add_done_callback(self._forget)

    def _forget(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        if not task.cancelled() and task.exception():
            logger.error("background work failed", exc_info=task.exception())
