"""Killing the bot at random moments while many matches are played, and then auditing what is left."""

import asyncio
import random
import signal
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bot.coach.coach import Coach
from bot.store.database import Reader
from bot.store.shards import Shards
from bot.store.tables import due
from harness.audit import audit, every_match
from harness.audit.shown import check_buttons
from harness.hosting import connected, errors_in, eventually, launched, stored
from harness.loopback.limits import Limit
from harness.loopback.server import Discord
from harness.table import Table

_SETTINGS = {"LOOPBACK_HURRY": "1"}
_SHARE_WHILE_STARTING = 0.1
_CATCH_UP_EVERY = 4
"""Lives. The others may end before any owed work is done, so only these can show that a table is stuck."""


@dataclass
class Aftermath:
    findings: dict[str, list[str]]
    """The audit's."""
    errors: list[str]
    """From the bot's log and from Discord."""
    matches_finished: int
    acknowledged: int
    cut_short: int
    """Decisions that were sent and never answered."""
    catch_up_seconds: list[float]
    """From connecting until every table that was waiting for the bot had been served, in the lives that allow it."""


async def crash_repeatedly(
    folder: Path,
    *,
    seed: int,
    kills: int,
    tables: int,
    longest_life_seconds: float,
    discord: Discord | None = None,
    to_finish: int = 0,
) -> Aftermath:
    """After the last kill, play goes on until `to_finish` rated matches are over."""
    rng = random.Random(seed)
    errors: list[str] = []
    catch_up_seconds = []
    async with (discord or Discord()).serving() as discord:
        # These members play far faster than people, and would soon use up a server's threads.
        discord.limits.threads = Limit(50, 1)
        seated = _seat(discord, rng, tables)
        stopping = asyncio.Event()
        async with asyncio.TaskGroup() as group:
            playing = [group.create_task(_keep_playing(table, stopping)) for table in seated]
            for life in range(1, kills + 1):
                catches_up = life % _CATCH_UP_EVERY == 0
                # A start takes about as long as a life, and the first one creates the database.
                start = launched if not catches_up and rng.random() < _SHARE_WHILE_STARTING else connected
                async with start(discord, folder, **_SETTINGS) as bot:
                    if catches_up:
                        catch_up_seconds.append(await _catch_up(seated))
                    await asyncio.sleep(rng.uniform(0, longest_life_seconds))
                    assert await bot.stop(signal.SIGKILL) == -signal.SIGKILL, bot.output
                errors += errors_in(bot.output)
                await asyncio.sleep(0.05)  # What it sent before it died is still to be read.
                discord.stop_expecting_answers()
            async with connected(discord, folder, **_SETTINGS) as bot, stored(folder) as db:
                await eventually(lambda: _has_rated(db, to_finish))
                stopping.set()
                await asyncio.wait(playing)
                await eventually(lambda: _is_idle(db))
                with suppress(TimeoutError):  # The audit says which.
                    await eventually(lambda: _has_no_stale_buttons(db, discord))
                assert await bot.stop(signal.SIGTERM) == 0, bot.output
                findings = await audit(db, discord, seated)
    interactions = [attempt.interaction for table in seated for attempt in table.attempts]
    return Aftermath(
        findings,
        errors + errors_in(bot.output) + discord.faults,
        sum(len(table.finished) for table in seated),
        sum(each.succeeded for each in interactions),
        sum(not each.answer for each in interactions),
        catch_up_seconds,
    )


async def _catch_up(tables: list[Table]) -> float:
    began = time.perf_counter()
    await asyncio.gather(*(table.served() for table in tables))
    return time.perf_counter() - began


def _seat(discord: Discord, rng: random.Random, count: int) -> list[Table]:
    """Members play at several tables at once, so that results compete for the same ratings."""
    # Resignations bring many results within reach of a kill.
    kinds: list[dict[str, Any]] = [{"resigning": 0.3}, {"typing": 0.5, "length": 3}, {"typing": 0.8, "thread": True}]
    if not Coach().unavailable:
        kinds.append({"typing": 0.8, "level": "casual"})
    guild_id, users = discord.add_guild(), [discord.add_user() for _ in range(max(count // 2, 2))]
    return [
        Table(discord, guild_id, random.Random(rng.random()), users=rng.sample(users, 2), **kinds[n % len(kinds)])
        for n in range(count)
    ]


async def _keep_playing(table: Table, stopping: asyncio.Event) -> None:
    """A refusal may mean that a newer board is on its way; one that persists means that the table is stuck."""
    refusals = 0
    while not stopping.is_set():
        refusal = (await table.act()).refusal
        refusals = refusals + 1 if refusal else 0
        assert refusals < 100, refusal
        await asyncio.sleep(0.2 if refusal else 0)


async def _has_rated(db: Reader, matches: int) -> bool:
    return int(await db.value("SELECT count(*) FROM results WHERE rating_after IS NOT NULL")) >= 2 * matches


async def _is_idle(db: Reader) -> bool:
    # In this order, since the computer's move makes a board due.
    return not await due.computer_turns(db, Shards()) and not await due.posts(db, Shards(), 0)


async def _has_no_stale_buttons(db: Reader, discord: Discord) -> bool:
    """A bot that is stopped leaves them to its next start."""
    return not any(check_buttons(await every_match(db), discord))
