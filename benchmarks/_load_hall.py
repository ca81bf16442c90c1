"""A running bot with many live matches, and the means to put load on it and watch what it uses."""

import asyncio
import gc
import random
import time
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import psutil

from harness.hosting import DATABASE, connected, errors_in, stored
from harness.loopback.server import Discord
from harness.seeding import seed_match
from harness.table import Table

_TABLES_A_SERVER = 20
_MOST_PLAYS = 45
_AT_ONCE = 16


@dataclass
class Sample:
    """Interactions, each timed from when it was due to be sent, so that a late driver hides nothing."""

    acknowledged_ms: list[float] = field(default_factory=list)
    """Infinite if it was refused, or too late for Discord."""
    answered_ms: list[float] = field(default_factory=list)
    """Until the board, where the acknowledgement may be only "One moment"."""

    def add(self, interaction: Any, due_at: float) -> None:
        for times, at in (
            (self.acknowledged_ms, interaction.acknowledged_at),
            (self.answered_ms, interaction.answered_at),
        ):
            times.append(1000 * (at - due_at) if interaction.succeeded else float("inf"))


def percentile(values: Sequence[float], percent: float) -> float:
    return sorted(values)[min(int(len(values) * percent / 100), len(values) - 1)]


def cpu_seconds(pid: int) -> float:
    times = psutil.Process(pid).cpu_times()
    return times.user + times.system


def resident_megabytes(pid: int) -> float:
    """With its children, of which the evaluator is the only one."""
    process, total = psutil.Process(pid), 0
    for each in (process, *process.children()):
        with suppress(psutil.NoSuchProcess):
            total += each.memory_info().rss
    return total / 1e6


async def paced(rate: float, seconds: float, send: Callable[[], Awaitable[Any]]) -> Sample:
    """Arrivals are independent, as members are, and none waits for an earlier one's answer."""
    rng, sample = random.Random(0), Sample()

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


async def flat_out(count: int, send: Callable[[], Awaitable[Any]]) -> float:
    """How many are done a second, with enough in flight that the bot is never idle."""
    left, start = iter(range(count)), time.perf_counter()

    async def keep_sending() -> None:
        for _ in left:
            await send()

    await asyncio.gather(*(keep_sending() for _ in range(_AT_ONCE)))
    return count / (time.perf_counter() - start)


class Hall:
    def __init__(self, discord: Any, bot: Any, db: Any, tables: list[Any]) -> None:
        self.discord, self.bot, self.db, self.tables = discord, bot, db, tables
        self._waiting = deque(tables)
        self._returning: set[asyncio.Task[None]] = set()

    async def act(self) -> Any:
        """One `/move` or tap, at the table that has waited longest. A match that ends is replaced by a new one."""
        table = self._waiting.popleft()
        interaction = await table.act()
        task = asyncio.create_task(self._reseat(table))
        self._returning.add(task)
        task.add_done_callback(self._returning.discard)
        return interaction

    async def settle(self) -> None:
        await asyncio.gather(*self._returning)

    def play_by(self, *, typing: bool) -> None:
        for table in self.tables:
            table.typing = float(typing)

    async def _reseat(self, table: Any) -> None:
        await table.ready()
        await table.start()
        self._waiting.append(table)


@asynccontextmanager
async def hall(
    folder: Path, matches: int, *, analysis: bool = False, servers: int | None = None, url: str | None = None
) -> AsyncIterator[Hall]:
    """The matches are at all stages of a game, and each has had its board posted."""
    rng = random.Random(0)
    # Checking payloads against the schema would take more of the shared cores than the bot does.
    async with Discord(validates=False).serving() as discord, stored(folder, url) as db:
        guilds = [discord.add_guild() for _ in range(servers or -(-matches // _TABLES_A_SERVER))]
        tables = [Table(discord, guilds[n % len(guilds)], random.Random(n)) for n in range(matches)]
        records = [
            await seed_match(db, table.channel, table.users, rng, plays=rng.randrange(_MOST_PLAYS)) for table in tables
        ]
        async with db.transaction() as tx:
            await tx.execute("UPDATE matches SET posted_seq = seq, analysed_seq = seq")
        settings = {
            "BACKGAMMON_BACKGROUND_ANALYSIS": "on" if analysis else "off",
            "BACKGAMMON_DATABASE": url or DATABASE,
        }
        async with connected(discord, folder, **settings) as bot:
            asking = (table.ask_for_board(record.state.to_act) for table, record in zip(tables, records, strict=True))
            await flat_out(matches, lambda: next(asking))
            await asyncio.gather(*(table.start() for table in tables))
            yield (opened := Hall(discord, bot, db, tables))
            await opened.settle()
        if problems := errors_in(bot.output) + discord.faults:
            raise RuntimeError(f"the bot failed under load: {problems[:5]}")
