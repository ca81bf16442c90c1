"""How `/admin import` grows with its file, and how long moves in another server wait for it meanwhile."""

import asyncio
import gc
import random
import time
from collections.abc import AsyncIterator
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.report import Report
from bot.chat.messages import routes
from bot.sheets.limits import MAX_ROWS
from bot.sheets.workbook import Workbook
from bot.store.database import Database
from harness.entries import HOLDING, is_one_of
from harness.hosting import connected, errors_in, stored
from harness.loopback.interactions import Interaction
from harness.loopback.payloads import Channel, Message, User
from harness.loopback.server import Discord
from harness.table import Table

_HEADINGS = ("Date", "Winner", "Loser", "Length")
_PLAYERS, _DAYS, _TABLES = 70, 3650, 4
_THINK_SECONDS, _BASELINE_SECONDS, _PATIENCE_SECONDS = 0.25, 10, 300
_READING_SECONDS = 1
_SETTINGS = {"BACKGAMMON_BACKGROUND_ANALYSIS": "off"}


def run(report: Report) -> None:
    gc.disable()  # The stand-in keeps every request, and its own collections would count as waits of up to 0.2 s.
    try:
        for kind in ("CSV", ".xlsx"):
            small, large = (asyncio.run(_measure(report, kind, rows)) for rows in (MAX_ROWS // 10, MAX_ROWS))
            report.at_most(f"{kind}, ten times the rows", large / small, 12, "times as long")
    finally:
        gc.enable()


async def _file(kind: str, size: int) -> bytes:
    rng, first = random.Random(0), date(2010, 1, 1)
    names = [f"Player {number}" for number in range(_PLAYERS)]
    rows = [
        (first + timedelta(at * _DAYS // size), *rng.sample(names, 2), rng.choice((1, 3, 5, 7))) for at in range(size)
    ]
    if kind == "CSV":
        return "\n".join(",".join(map(str, row)) for row in (_HEADINGS, *rows)).encode()
    (book := Workbook()).add_sheet("results", _HEADINGS).add_rows(rows)
    return await book.finish()


async def _measure(report: Report, kind: str, size: int) -> float:
    """Gives the seconds from the command until the ratings are worked out."""
    content, name, waits = await _file(kind, size), f"{kind}, {size:,} rows", list[float]()
    with TemporaryDirectory() as folder:
        async with Discord(validates=False).serving() as discord:
            channel = discord.add_channel(discord.add_guild())
            tables = [Table(discord, discord.add_guild(), random.Random(each)) for each in range(_TABLES)]
            async with connected(discord, Path(folder), **_SETTINGS) as bot, stored(Path(folder)) as db:
                playing = [asyncio.create_task(_play(each, waits)) for each in tables]
                await asyncio.sleep(_BASELINE_SECONDS)
                report.figure(f"{name}, slowest of {len(waits)} moves beforehand", max(waits), "s")
                seconds = 0.0
                waits.clear()
                async for phase, took in _phases(discord, channel, db, content, size):
                    report.figure(f"{name}, {phase}", took, "s")
                    report.at_most(f"{name}, {phase}, slowest of {len(waits)} moves", max(waits, default=0), 0.25, "s")
                    seconds += took * (phase in ("the preview", "importing", "rating"))
                    waits.clear()
                for task in playing:
                    assert task.cancel(), task.exception()
                discord.stop_expecting_answers()
    if problems := errors_in(bot.output) + discord.faults:
        raise RuntimeError(f"the bot failed: {problems[:5]}")
    return seconds


async def _phases(
    discord: Discord, channel: Channel, db: Database, content: bytes, size: int
) -> AsyncIterator[tuple[str, float]]:
    """Each with its seconds, as it ends."""
    user = discord.add_user()
    sent = await discord.upload(user, channel, "admin import", content)
    preview = await _answer(sent, routes.ANSWER.name)
    yield "the preview", time.perf_counter() - sent.sent_at
    done = await _answer(sent := await _press(discord, user, preview), routes.UNDO_IMPORT.name)
    yield "importing", (imported_at := time.perf_counter()) - sent.sent_at
    await _until_rated(db)
    yield "rating", time.perf_counter() - imported_at
    assert await db.value("SELECT count(*) FROM results WHERE import_id = 1 AND rating_after > 0") == 2 * size
    await _answer(sent := await discord.upload(user, channel, "admin import", content))
    yield "the same file again", time.perf_counter() - sent.sent_at
    question = await _answer(await _press(discord, user, done), routes.ANSWER.name)
    await _answer(sent := await _press(discord, user, question))
    await _until_rated(db)
    assert not await db.value("SELECT count(*) FROM results WHERE import_id = 1")
    yield "undoing", time.perf_counter() - sent.sent_at


async def _play(table: Table, waits: list[float]) -> None:
    while True:
        sent = await table.act()
        assert sent.succeeded and sent.answered_at, sent.refusal
        waits.append(sent.answered_at - sent.sent_at)
        await asyncio.sleep(_THINK_SECONDS)


async def _press(discord: Discord, user: User, message: Message) -> Interaction:
    """Its first button, late enough not to be taken for a double tap."""
    await asyncio.sleep(_READING_SECONDS)
    return await discord.click(user, message, message.controls[0])


async def _answer(interaction: Interaction, route: str | None = None) -> Message:
    """The one with a button of that route, or else one that has no buttons."""

    def fits(message: Message) -> bool:
        return bool(message.routed_to(route)) if route else not (message.controls or is_one_of(message.text, HOLDING))

    async with asyncio.timeout(_PATIENCE_SECONDS):
        while not (found := [each for each in interaction.messages if fits(each)]):
            await asyncio.sleep(0.02)
    return found[-1]


async def _until_rated(db: Database) -> None:
    async with asyncio.timeout(_PATIENCE_SECONDS):
        while await db.row("SELECT 1 FROM reratings"):
            await asyncio.sleep(0.05)
