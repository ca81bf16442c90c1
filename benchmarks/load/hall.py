"""A running bot with many live matches, and the means to watch what it uses."""

import asyncio
import random
import time
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import psutil

from benchmarks.load.pacing import Sample, Turns, flat_out
from bot.store.database import Database
from harness.boards import plausible_play
from harness.hosting import DATABASE, connected, errors_in, stored
from harness.loopback.interactions import Interaction
from harness.loopback.server import Discord
from harness.process import Process
from harness.seeding import seed_match
from harness.table import Table
from harness.tapping import tap_out, to_play

_TABLES_A_SERVER = 20
_MOST_PLAYS = 45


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


class Hall:
    def __init__(self, discord: Discord, bot: Process, db: Database, tables: list[Table]) -> None:
        self.discord, self.bot, self.db, self.tables = discord, bot, db, tables
        self._waiting = deque(tables)
        self._rng = random.Random(0)
        self._returning: set[asyncio.Task[None]] = set()

    async def act(self) -> Interaction:
        """One `/move` or tap, at the table that has waited longest. A match that ends is replaced by a new one."""
        return await self._at_next_table(Table.act)

    async def decide_by_buttons(self) -> Interaction:
        """A whole play in the fewest taps, Confirm included. Returns the last, which succeeded only if all did."""
        return await self._at_next_table(self._tap_out)

    async def count_turns(self, load: Awaitable[Sample]) -> Turns:
        """Send the load, and count the plays that members made in it. Forced ones share the instant of their cause."""
        began_at, sample = time.time(), await load
        await self.settle()
        stored = await self.db.value(
            """SELECT count(*) FROM (
                   SELECT DISTINCT match_id, made_at FROM actions WHERE made_at >= ? AND action LIKE '["move"%'
               ) AS turns""",
            began_at,
        )
        return Turns(sample.acknowledged_ms, sample.answered_ms, sample.seconds, stored)

    async def settle(self) -> None:
        await asyncio.gather(*self._returning)

    def play_by(self, *, typing: bool) -> None:
        for table in self.tables:
            table.typing = float(typing)

    async def _at_next_table(self, act: Callable[[Table], Awaitable[Interaction]]) -> Interaction:
        table = self._waiting.popleft()
        self.discord.requests.clear()  # A long run's payloads would take hundreds of megabytes.
        interaction = await act(table)
        task = asyncio.create_task(self._reseat(table))
        self._returning.add(task)
        task.add_done_callback(self._returning.discard)
        return interaction

    async def _tap_out(self, table: Table) -> Interaction:
        position, dice = to_play(table)
        return (await tap_out(table, plausible_play(position, dice, self._rng).result))[-1].interaction

    async def _reseat(self, table: Table) -> None:
        await table.ready()
        await table.start()
        self._waiting.append(table)


@asynccontextmanager
async def hall(
    folder: Path,
    matches: int,
    *,
    analysis: bool = False,
    servers: int | None = None,
    url: str | None = None,
    deadline_seconds: float = 3,
) -> AsyncIterator[Hall]:
    """The matches are at all stages of a game, and each has had its board posted."""
    rng = random.Random(0)
    # Checking payloads against the schema would take more of the shared cores than the bot does.
    async with (
        Discord(deadline_seconds=deadline_seconds, validates=False).serving() as discord,
        stored(folder, url) as db,
    ):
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
            async with db.transaction() as tx:  # The look that follows each `/board` is no part of the load.
                await tx.execute("UPDATE matches SET inspect_at = NULL")
            yield (opened := Hall(discord, bot, db, tables))
            await opened.settle()
        if problems := errors_in(bot.output) + discord.faults:
            raise RuntimeError(f"the bot failed under load: {problems[:5]}")
