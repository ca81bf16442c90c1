"""Waits that give up quietly, since a storm must end however the bot behaves."""

import asyncio
from collections.abc import Awaitable, Callable

_POLL_SECONDS = 0.25


async def within(seconds: float, waiting: Awaitable[object]) -> bool:
    try:
        async with asyncio.timeout(seconds):
            await waiting
    except TimeoutError:
        return False
    return True


async def comes_true(seconds: float, condition: Callable[[], Awaitable[bool]]) -> bool:
    """The condition is never cancelled, because it may be in the middle of a query."""
    clock = asyncio.get_running_loop().time
    give_up_at = clock() + seconds
    while not await condition():
        if clock() >= give_up_at:
            return False
        await asyncio.sleep(_POLL_SECONDS)
    return True
