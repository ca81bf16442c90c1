"""Sending interactions at a rate or flat out, and counting those that the bot applied."""

import asyncio
import gc
import math
import random
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field

from harness.loopback.interactions import Interaction

Send = Callable[[], Awaitable[Interaction]]

_AT_ONCE = 16


@dataclass
class Sample:
    """Interactions, each timed from when it was due to be sent, so that a late driver hides nothing."""

    acknowledged_ms: list[float] = field(default_factory=list)
    """Infinite if it was refused, or too late for Discord."""
    answered_ms: list[float] = field(default_factory=list)
    """Until the board, where the acknowledgement may be only "One moment"."""
    seconds: float = 0

    @property
    def applied(self) -> int:
        """A refusal costs the bot next to nothing, so counting one would flatter every figure."""
        return sum(map(math.isfinite, self.answered_ms))

    def each(self, total: float) -> float:
        """A cost of the whole sample, shared among what was applied."""
        return total / self.applied if self.applied else math.inf

    def add(self, interaction: Interaction, due_at: float) -> None:
        for times, at in (
            (self.acknowledged_ms, interaction.acknowledged_at),
            (self.answered_ms, interaction.answered_at),
        ):
            times.append(1000 * (at - due_at) if at and interaction.succeeded else math.inf)

    def __add__(self, other: "Sample") -> "Sample":
        return Sample(
            self.acknowledged_ms + other.acknowledged_ms,
            self.answered_ms + other.answered_ms,
            self.seconds + other.seconds,
        )


@dataclass
class Turns(Sample):
    """Counted in the database: a play may be stored and never acknowledged, or acknowledged and never stored."""

    stored: int = 0

    @property
    def applied(self) -> int:
        return self.stored

    @property
    def rate(self) -> float:
        """A second."""
        return self.stored / self.seconds


def percentile(values: Sequence[float], percent: float) -> float:
    return sorted(values)[min(int(len(values) * percent / 100), len(values) - 1)]


async def paced(rate: float, seconds: float, send: Send) -> Sample:
    """Arrivals are independent, as members are, and none waits for an earlier one's answer."""
    rng, sample = random.Random(0), Sample(seconds=seconds)

    async def one(due_at: float) -> None:
        sample.add(await send(), due_at)

    # The driver keeps every message, so a collection would stall it and be blamed on the bot.
    gc.disable()
    try:
        start = time.perf_counter()
        async with asyncio.TaskGroup() as group:
            for offset in sorted(rng.uniform(0, seconds) for _ in range(round(rate * seconds))):
                await asyncio.sleep(start + offset - time.perf_counter())
                group.create_task(one(start + offset))
    finally:
        gc.enable()
    return sample


async def flat_out(count: int, send: Send) -> Sample:
    """With enough in flight that the bot is never idle."""
    left, sample, start = iter(range(count)), Sample(), time.perf_counter()

    async def keep_sending() -> None:
        for _ in left:
            due_at = time.perf_counter()
            sample.add(await send(), due_at)

    await asyncio.gather(*(keep_sending() for _ in range(_AT_ONCE)))
    sample.seconds = time.perf_counter() - start
    return sample
