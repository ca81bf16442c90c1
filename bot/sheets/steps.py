"""Going through a file's many rows while others' moves go on."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable
from typing import TypeVar

T = TypeVar("T")

_WORK_SECONDS, _REST_SECONDS = 0.003, 0.001


async def in_steps(items: Iterable[T]) -> AsyncIterator[T]:
    """It really rests. Merely yielding to the event loop starves the threads that query and draw, for seconds."""
    rest_at = time.perf_counter() + _WORK_SECONDS
    for item in items:
        yield item
        if time.perf_counter() > rest_at:
            await asyncio.sleep(_REST_SECONDS)
            rest_at = time.perf_counter() + _WORK_SECONDS
