"""The CPU for a typed turn and for a whole decision by buttons, each against the baseline's click.

All that the bot spends meanwhile is counted: sweeps, retiring old boards, and the pings that come a minute late.
"""

from pathlib import Path

from benchmarks.load.hall import Hall, cpu_seconds
from benchmarks.load.pacing import Sample, Send, flat_out, paced
from benchmarks.report import Report
from harness.hosting import connected
from harness.loopback.interactions import Interaction
from harness.loopback.server import Discord
from harness.table import answered

_SLICE_SECONDS = 3
_CLICKS_A_DECISION = 3
"""Roughly. Decisions are begun that much more slowly, so that the bot is as busy as with typed turns."""


async def against_baseline(report: Report, room: Hall, folder: Path, rate: float, seconds: int) -> None:
    async with Discord(validates=False).serving() as discord:
        channel, user = discord.add_channel(discord.add_guild()), discord.add_user()

        async def click() -> Interaction:
            return await answered(await discord.command(user, channel, "move"))

        async def compare(name: str, send: Send, sent_a_second: float, most_times: float) -> None:
            ours, theirs = cpu_seconds(room.bot.pid), cpu_seconds(baseline.pid)
            boards, pings = _boards_posted(room), _pings_posted(room)
            turns, clicks = Sample(), Sample()
            # In alternation, since a shared machine's speed drifts by a tenth within a minute.
            for _ in range(seconds // _SLICE_SECONDS):
                turns += await paced(sent_a_second, _SLICE_SECONDS, send)
                await room.settle()
                clicks += await paced(rate, _SLICE_SECONDS, click)
            turn_ms = turns.each(1000 * (cpu_seconds(room.bot.pid) - ours))
            click_ms = clicks.each(1000 * (cpu_seconds(baseline.pid) - theirs))
            report.figure(f"{name}, applied of {len(turns.answered_ms):,} sent", turns.applied)
            report.figure(f"{name}, boards posted for each", turns.each(_boards_posted(room) - boards))
            report.figure(f"{name}, separate pings for each", turns.each(_pings_posted(room) - pings))
            report.figure(f"CPU for {name}", turn_ms, "ms")
            report.figure("CPU for the baseline's click meanwhile", click_ms, "ms")
            report.at_most(f"CPU for {name}, against the baseline", turn_ms / click_ms, most_times, "times")

        async with connected(discord, folder, module="benchmarks.load.baseline") as baseline:
            await flat_out(len(room.tables), click)  # Fills its caches of sprites, as the first boards did ours.
            await compare("a typed turn", room.act, rate, 1.8)
            await compare("a decision by buttons", room.decide_by_buttons, rate / _CLICKS_A_DECISION, 4)


def _boards_posted(room: Hall) -> int:
    return sum(bool(message.files) for message in room.discord.messages.values())


def _pings_posted(room: Hall) -> int:
    return sum(bool(message.pings and not message.files) for message in room.discord.messages.values())
