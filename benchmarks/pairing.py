"""Drawing each round of the largest Swiss, and what a draw does to the moves that are made meanwhile."""

import asyncio
import random
import time
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.load.hall import hall
from benchmarks.load.pacing import Sample, percentile
from benchmarks.load.turns import TARGET_MS
from benchmarks.report import Report
from engine.events.field import Field
from engine.events.swiss import Swiss
from harness.loopback.payloads import User
from harness.table import answered

_PLAYERS = Swiss.sizes[-1]
_MATCHES, _TURNS_BEFORE = 40, 100


def run(report: Report) -> None:
    _draw_every_round(report)
    with TemporaryDirectory() as folder:
        asyncio.run(_move_during_a_draw(report, Path(folder)))


def _draw_every_round(report: Report) -> None:
    kind, field, rng, seconds = Swiss(), Field(_PLAYERS), random.Random(0), []
    while kind.awaits_draw(field):
        began, drawn = time.perf_counter(), kind.draw(field)
        seconds.append(time.perf_counter() - began)
        played = (replace(each, is_decided=True, winner=rng.choice(each.sides)) for each in drawn)
        field = replace(field, fixtures=(*field.fixtures, *played))
    report.at_most(f"slowest of {len(seconds)} draws for {field.size} players", max(seconds), 1, "s")


async def _move_during_a_draw(report: Report, folder: Path) -> None:
    """The process's first draw, which also loads networkx. Each turn is sent as the one before is answered."""
    async with hall(folder, _MATCHES) as room:
        discord, channel = room.discord, room.discord.add_channel(room.tables[0].channel.guild_id)
        overview = (await answered(await discord.command(User(1), channel, "tournament create", format="swiss"))).answer
        assert overview
        for _ in range(_PLAYERS):
            await answered(await discord.click(discord.add_user(), overview, overview.routed_to("join")[0]))

        async def turn(sample: Sample) -> None:
            interaction = await room.act()
            sample.add(interaction, interaction.sent_at)
            await room.settle()

        before, during = Sample(), Sample()
        for _ in range(_TURNS_BEFORE):
            await turn(before)
        await discord.command(User(1), channel, "tournament start")
        while not await room.db.row("SELECT slot FROM fixtures"):
            await turn(during)
    for name, times in (("before the draw", before.acknowledged_ms), ("during it", during.acknowledged_ms)):
        report.figure(f"median acknowledgement of {len(times)} moves {name}", percentile(times, 50), "ms")
        report.at_most(f"slowest {name}", max(times), TARGET_MS, "ms")
