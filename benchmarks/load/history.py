"""Whether a long history slows a server down, and what it takes to store."""

import random
import time
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from statistics import median

from benchmarks.load.hall import Hall, hall
from benchmarks.report import Report
from bot.club.standings import results
from bot.store.database import Transaction
from bot.store.tables import matches
from engine.color import ByColor
from harness.choices import RESIGNATION
from harness.hosting import DATABASE, stored
from harness.loopback.interactions import Interaction
from harness.loopback.payloads import User
from harness.loopback.server import Discord
from harness.seeding import enrol, seed_match
from harness.table import answered

MATCHES = 100_000
MEMBERS = 10_000
_TEMPLATES = 100
_BATCH = 500
_LIVE_MATCHES = 50
_ROUNDS, _RESULTS = 500, 100
_SECONDS_APART = 300


async def measure(report: Report, folder: Path) -> None:
    small, large = folder / "tenth", folder / "whole"
    await _write_history(small, MATCHES // 10, MEMBERS // 10)
    await _write_history(large, MATCHES, MEMBERS)
    report.figure("stored for a one-point match", (large / DATABASE).stat().st_size / MATCHES, "bytes")
    rng, times = random.Random(0), defaultdict[tuple[str, int], list[float]](list)
    async with hall(small, _LIVE_MATCHES, servers=1) as tenth, hall(large, _LIVE_MATCHES, servers=1) as whole:
        # In alternation, so that whatever else the machine does falls on both.
        for _ in range(_ROUNDS):
            for room, members in ((tenth, MEMBERS // 10), (whole, MEMBERS)):
                times["a turn", members].append(_milliseconds(await room.act()))
                await room.settle()
            for room, members in ((tenth, MEMBERS // 10), (whole, MEMBERS)):
                times["/leaderboard", members].append(await _leaderboard_ms(room, User(rng.randrange(members) + 1)))
        for _ in range(_RESULTS):
            for room, members in ((tenth, MEMBERS // 10), (whole, MEMBERS)):
                times["a result", members].append(await _result_ms(room))
        await _void(report, whole)
    for name in ("a turn", "/leaderboard", "a result"):
        with_tenth, with_whole = median(times[name, MEMBERS // 10]), median(times[name, MEMBERS])
        report.figure(f"{name} with {MATCHES // 10:,} matches and {MEMBERS // 10:,} members", with_tenth, "ms")
        report.figure(f"{name} with {MATCHES:,} and {MEMBERS:,}", with_whole, "ms")
        report.at_most(f"{name} with ten times the history", with_whole / with_tenth, 1.5, "times")


async def _void(report: Report, room: Hall) -> None:
    """Of the season's oldest result, so that nearly every rating changes."""
    began, waits = time.perf_counter(), []
    voiding = await room.discord.command(User(1), room.tables[0].channel, "admin void", match=_TEMPLATES + 1)
    while not voiding.answer or await room.db.row("SELECT voids FROM reratings"):
        waits.append(_milliseconds(await room.act()))
        await room.settle()
    assert voiding.succeeded, voiding.refusal
    report.figure(f"rating a season of {MATCHES:,} again after a void", time.perf_counter() - began, "s")
    report.at_most(f"slowest of {len(waits)} turns meanwhile", max(waits), 250, "ms")


async def _result_ms(room: Hall) -> float:
    """A resignation. Its players are provisional, so finding their ranks counts nearly everyone."""
    for table in room.tables:
        table.resigning = 1
    while (interaction := await room.act()) not in _resignations(room):
        await room.settle()
    await room.settle()
    for table in room.tables:
        table.resigning = 0
    return _milliseconds(interaction)


def _resignations(room: Hall) -> list[Interaction]:
    return [
        each.interaction for table in room.tables for each in table.attempts[-1:] if each.choice.name == RESIGNATION
    ]


async def _leaderboard_ms(room: Hall, user: User) -> float:
    interaction = await answered(await room.discord.command(user, room.tables[0].channel, "leaderboard"))
    assert interaction.answer and "◀" in interaction.answer.text, interaction.answer
    return _milliseconds(interaction)


def _milliseconds(interaction: Interaction) -> float:
    assert interaction.succeeded and interaction.answered_at, interaction.refusal
    return 1000 * (interaction.answered_at - interaction.sent_at)


async def _write_history(folder: Path, count: int, members: int) -> None:
    """A hundred matches are played out. The rest repeat their logs, between other members, and are rated anew."""
    rng, discord = random.Random(0), Discord()
    channel, users = discord.add_channel(discord.add_guild()), [User(number + 1) for number in range(members)]
    async with stored(folder) as db:
        async with db.transaction() as tx:
            players = [await enrol(tx, channel.guild_id, user) for user in users]
        templates = [
            await seed_match(db, channel, ByColor(*rng.sample(users, 2)), rng, plays=1000, may_finish=True)
            for _ in range(_TEMPLATES)
        ]
        columns = [row[1] for row in await db.rows("PRAGMA table_info(actions)") if row[1] != "match_id"]
        first_at = time.time() - count * _SECONDS_APART
        for start in range(_TEMPLATES, count, _BATCH):
            async with db.transaction() as tx:
                for number in range(start, min(start + _BATCH, count)):
                    template, at = rng.choice(templates), first_at + number * _SECONDS_APART
                    white = number % members
                    pair = ByColor(players[white], players[(white + rng.randrange(1, members)) % members])
                    record = replace(template, players=pair, started_at=at, finished_at=at)
                    record = replace(record, posted_seq=record.seq, analysed_seq=record.seq)
                    record = replace(record, id=await matches.insert(tx, record))
                    assert record.state.winner
                    # Before its log is there, since reading that for statistics would take most of the time.
                    await results.record(tx, record, record.state.winner, at)
                    await _copy_log(tx, ", ".join(columns), template.id, record.id)


async def _copy_log(tx: Transaction, columns: str, source: int, target: int) -> None:
    await tx.execute(
        f"INSERT INTO actions (match_id, {columns}) SELECT ?, {columns} FROM actions WHERE match_id = ?", target, source
    )
