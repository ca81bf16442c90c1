"""The stage in real time: its clock keeps up with the wall's, and nobody waits for the bot to finish its work.

Left alone, simcord ends an action, or moves its clock, only when all the tasks that it counts as the bot's have ended.
One long review would then stop everything. It tells those tasks by their context, so here they start in ours.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Coroutine
from contextvars import copy_context
from typing import Any, TypeVar, cast

import discord
import simcord

from bot.chat.timing import USUAL_TIMING
from bot.demo.stage import Room, Stage

T = TypeVar("T")
Action = Callable[[], Awaitable[object]]
"""Something that a simulated member does."""

TICK_SECONDS = 0.02
_ANSWER_SECONDS = 3


class Live:
    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self._operating = asyncio.Lock()
        """simcord refuses an operation that overlaps another."""
        self._loop = _DetachingLoop()
        self._skipped_seconds = 0.0
        self._swept_at = stage.now
        self._actions = 0
        self._histories: dict[tuple[int, int | None], list[discord.Message]] = {}
        self._histories_as_of = self._changes

    @property
    def revision(self) -> str:
        """Differs after any change. The bot records a post after making it, so the end of its work counts as one."""
        return f"{self._changes}-{len(self._work)}"

    def history(self, place: Room, reader: simcord.MemberActor | None = None) -> list[discord.Message]:
        """The public messages, and those that only `reader` can see."""
        if self._histories_as_of != self._changes:
            self._histories, self._histories_as_of = {}, self._changes
        if (key := (place.id, reader.id if reader else None)) not in self._histories:
            self._histories[key] = place.history(viewer=reader)
        return self._histories[key]

    async def keep_time(self) -> None:
        while True:
            async with self._operating:
                await self._catch_up()
            await asyncio.sleep(TICK_SECONDS)

    async def perform(self, action: Action) -> None:
        """Returns when the bot has dealt with it, or has had as long as Discord allows for a first answer."""
        bot = self.stage.bot
        async with self._operating:
            await self._catch_up()
            earlier, loop = set(self._loop.handlers), bot.loop
            bot.loop = cast(asyncio.AbstractEventLoop, self._loop)
            try:
                await action()
            finally:
                bot.loop = loop
                self._actions += 1
            handlers = self._loop.handlers - earlier
        if handlers:
            await asyncio.wait(handlers, timeout=_ANSWER_SECONDS)

    async def ask(self, question: Callable[[], Awaitable[T]]) -> T:
        """For an operation that is quick, and whose result simcord gives only by waiting for the bot."""
        async with self._operating:
            return await question()

    async def is_free_within(self, seconds: float) -> bool:
        """Whether the bot has finished with every command and button by then."""
        return not self._loop.handlers or not (await asyncio.wait(self._loop.handlers, timeout=seconds))[1]

    async def finish_work(self) -> None:
        while self._work:
            await asyncio.wait(self._work)

    async def jump(self, seconds: float) -> None:
        """Put the clock forward between two pieces of work, and let the bot do what has fallen due."""
        has_jumped = False
        while not has_jumped:
            await self.finish_work()
            async with self._operating:
                # An interaction that came meanwhile would outlive its three seconds.
                if has_jumped := not self._work:
                    self._skipped_seconds += seconds
                    await self._catch_up()
        await self.finish_work()

    @property
    def _changes(self) -> int:
        return len(self.stage.env.http_requests) + self._actions

    @property
    def _work(self) -> frozenset[asyncio.Task[Any]]:
        return self.stage.bot.work_in_flight | self._loop.handlers

    async def _catch_up(self) -> None:
        stage = self.stage
        await stage.env.advance_time(max(time.time() + self._skipped_seconds - stage.now, 0))
        if stage.now >= self._swept_at + USUAL_TIMING.sweep_seconds:
            self._swept_at = stage.now
            stage.bot.sweep_soon()


class _DetachingLoop:
    """Stands in for the client's `loop`, with which discord.py starts the handler of each interaction."""

    def __init__(self) -> None:
        self.handlers: set[asyncio.Task[Any]] = set()
        self._context = copy_context()

    def create_task(self, work: Coroutine[Any, Any, T], *, name: str | None = None) -> asyncio.Task[T]:
        task = self._context.run(asyncio.create_task, work, name=name)
        self.handlers.add(task)
        task.add_done_callback(self.handlers.discard)
        return task

    def __getattr__(self, name: str) -> object:
        return getattr(asyncio.get_running_loop(), name)
