"""Background analysis: under load it falls behind and turns do not, and at a human pace it keeps up."""

import asyncio
import random
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from benchmarks.load.hall import hall, resident_megabytes
from benchmarks.load.pacing import paced
from benchmarks.load.turns import MATCHES, RATE, SECONDS, report_latency
from benchmarks.report import Report
from bot.store.shards import Shards
from bot.store.tables import due
from harness.hosting import connected, eventually, stored
from harness.loopback.server import Discord
from harness.table import Table

_THINK_SECONDS = 2
_MOST_MEGABYTES = 450


async def under_load(report: Report, folder: Path) -> None:
    async with hall(folder, MATCHES, analysis=True) as room, _watching_memory(room.bot.pid) as sizes:
        sample = await paced(RATE, SECONDS, room.act)
        analysed = await room.db.value("SELECT count(*) FROM analyses")
        behind = len(await due.analysis(room.db, Shards()))
    report_latency(report, f"{RATE} turns a second with analysis", sample)
    report.figure("turns analysed a second meanwhile", analysed / SECONDS)
    report.figure("matches with analysis outstanding afterwards", behind)
    report.at_most("bot and evaluator under load, peak resident", max(sizes), _MOST_MEGABYTES, "MB")


async def at_a_human_pace(report: Report, folder: Path) -> None:
    async with Discord().serving() as discord:
        guild_id = discord.add_guild()
        tables = [Table(discord, guild_id, random.Random(number)) for number in range(2)]
        tables.append(Table(discord, guild_id, random.Random(2), level="world-class"))
        async with connected(discord, folder) as bot, _watching_memory(bot.pid) as sizes:
            waits = await asyncio.gather(*(_seconds_to_review(discord, table) for table in tables))
    report.at_most(f"review after the last move, slowest of {len(tables)} matches at once", max(waits), 3, "s")
    report.at_most("bot and evaluator with reviews, peak resident", max(sizes), _MOST_MEGABYTES, "MB")
    async with stored(folder) as db:
        stored_bytes = await db.value("SELECT sum(length(analysis)) FROM analyses")
    report.figure("analysis stored for a one-point match", stored_bytes / len(tables), "bytes")


async def _seconds_to_review(discord: Discord, table: Table) -> float:
    """From the member's last move, so that the computer's and any forced plays after it count as waiting."""
    last_move = await table.play_match(_THINK_SECONDS)
    [closing] = table.finished.values()
    click = await discord.click(table.users.white, closing, closing.routed_to("review")[0])

    async def has_chart() -> bool:
        return any(message.files for message in click.messages)

    await eventually(has_chart)
    return time.perf_counter() - last_move.sent_at


@asynccontextmanager
async def _watching_memory(pid: int) -> AsyncIterator[list[float]]:
    sizes: list[float] = []

    async def watch() -> None:
        while True:
            sizes.append(resident_megabytes(pid))
            await asyncio.sleep(0.25)

    watching = asyncio.create_task(watch())
    try:
        yield sizes
    finally:
        watching.cancel()
