"""Turns at a thousand live matches: their latency, and where they saturate."""

import asyncio
import time
from pathlib import Path

from benchmarks.load.hall import Hall, cpu_seconds, hall, resident_megabytes
from benchmarks.load.pacing import Sample, flat_out, paced, percentile
from benchmarks.report import Report

MATCHES = 1000
RATE = 30
SECONDS = 60
TARGET_MS = 250
BURST = 200
LONG_RUN_TURNS = 20_000
_RATE_STEP = 10
_STEP_SECONDS = 15


async def measure(report: Report, folder: Path) -> None:
    async with hall(folder, MATCHES) as room:
        await _steady(report, room)
        await _long_run(report, room)
        await _highest_rate(report, room)
        await _taps(report, room)
        await _burst(report, room)


def report_latency(report: Report, name: str, sample: Sample) -> None:
    report.figure(f"{name}, median acknowledgement", percentile(sample.acknowledged_ms, 50), "ms")
    report.at_most(f"{name}, 99th percentile", percentile(sample.acknowledged_ms, 99), TARGET_MS, "ms")


async def _steady(report: Report, room: Hall) -> None:
    report_latency(report, f"{RATE} turns a second", await paced(RATE, SECONDS, room.act))
    await room.settle()


async def _long_run(report: Report, room: Hall) -> None:
    sizes, samples = [resident_megabytes(room.bot.pid)], []
    for _ in range(10):
        samples.append(await room.count_turns(flat_out(LONG_RUN_TURNS // 10, room.act)))
        sizes.append(resident_megabytes(room.bot.pid))
    report.figure("turns a second at saturation", percentile([each.rate for each in samples], 50))
    report.figure(f"resident before {sum(each.applied for each in samples):,} more turns", sizes[0], "MB")
    report.figure("resident after them", sizes[-1], "MB")
    report.at_most("growth in resident memory", 100 * (max(sizes) / sizes[0] - 1), 10, "%")


async def _highest_rate(report: Report, room: Hall) -> None:
    highest = 0.0
    for rate in range(RATE, 10 * RATE, _RATE_STEP):
        sample = await room.count_turns(paced(rate, _STEP_SECONDS, room.act))
        if percentile(sample.acknowledged_ms, 99) > TARGET_MS:
            break
        highest = sample.rate
    report.figure(f"most turns a second with 99% within {TARGET_MS} ms", highest)


async def _taps(report: Report, room: Hall) -> None:
    room.play_by(typing=False)
    await flat_out(2 * MATCHES, room.act)  # So that Confirm has its usual share of the taps.
    before = cpu_seconds(room.bot.pid)
    sample = await paced(RATE, SECONDS / 2, room.act)
    await room.settle()
    report_latency(report, f"{RATE} taps a second", sample)
    report.figure("CPU for a tap", sample.each(1000 * (cpu_seconds(room.bot.pid) - before)), "ms")


async def _burst(report: Report, room: Hall) -> None:
    sample, start = Sample(), time.perf_counter()
    for interaction in await asyncio.gather(*(room.act() for _ in range(BURST))):
        sample.add(interaction, start)
    report.at_most(f"burst of {BURST} clicks, last acknowledgement", max(sample.acknowledged_ms), 3000, "ms")
    report.figure(f"burst of {BURST} clicks, last redrawn", max(sample.answered_ms), "ms")
