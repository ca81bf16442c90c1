"""Files that are as large and awkward as is allowed: through the whole bot, and beside a quarter of the size."""

import asyncio
import time
from contextlib import suppress

from benchmarks.reading.kinds import KINDS
from benchmarks.reading.visit import visit
from benchmarks.report import Report
from engine.formats.mat import UnreadableMatch, read_match

_LEAST_SECONDS = 1
"""Of repeats, for a time that is to be compared."""


def run(report: Report) -> None:
    visits = []
    for kind, make in KINDS.items():
        data = make(1)
        # Work that grows with the square of the size would give 16.
        report.at_most(f"{kind}, at four times the size", _seconds(data) / _seconds(make(0.25)), 8, "times")
        visits.append(found := asyncio.run(visit(data)))
        report.figure("  read in", found.reading_seconds, "s")
        report.figure("  longest stall", 1000 * found.stall_seconds, "ms")
        report.figure("  memory added", found.added_bytes / 1e6, "MB")
    presses = [seconds for each in visits for seconds in each.button_seconds]
    report.at_most("the slowest reading", max(each.reading_seconds for each in visits), 3.7, "s")
    report.at_most("the longest stall of the event loop", 1000 * max(each.stall_seconds for each in visits), 100, "ms")
    report.at_most("the most memory added", max(each.added_bytes for each in visits) / 1e6, 64, "MB")
    report.figure(f"the slowest of {len(presses)} buttons", 1000 * max(presses), "ms")


def _seconds(data: bytes) -> float:
    times: list[float] = []
    while sum(times) < _LEAST_SECONDS and len(times) < 5:
        start = time.process_time()
        with suppress(UnreadableMatch):
            read_match(data)
        times.append(time.process_time() - start)
    return min(times)
