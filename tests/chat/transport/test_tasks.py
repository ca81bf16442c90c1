import asyncio
from contextlib import suppress

from bot.chat.transport.tasks import Tasks


async def test_a_stop_ends_work_that_ignores_its_first_cancellation():
    ended = []

    async def stubborn():
        with suppress(asyncio.CancelledError):
            await asyncio.Event().wait()
        try:
            await asyncio.Event().wait()
        finally:
            ended.append(True)

    tasks = Tasks()
    tasks.start(stubborn())
    await tasks.finish(grace_seconds=0.01)
    assert ended
