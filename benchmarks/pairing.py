"""Drawing each round of the largest Swiss, and what that does to the event loop."""

import asyncio
import random
import time
from dataclasses import replace

from benchmarks.report import Report
from engine.events.field import Field
from engine.events.swiss import Swiss

_TICK_SECONDS = 0.001


def run(report: Report) -> None:
    asyncio.run(_measure(report))


async def _measure(report: Report) -> None:
    kind, field, rng = Swiss(), Field(Swiss.sizes[-1]), random.Random(0)
    seconds, stalls = [], []
    while kind.awaits_draw(field):
        began, drawing = time.perf_counter(), asyncio.create_task(asyncio.to_thread(kind.draw, field))
        stalls.append(await _longest_tick(drawing))
        seconds.append(time.perf_counter() - began)
        played = (replace(each, is_decided=True, winner=rng.choice(each.sides)) for each in drawing.result())
        field = replace(field, fixtures=(*field.fixtures, *played))
    idle = await _longest_tick(asyncio.create_task(asyncio.sleep(max(seconds))))
    report.at_most(f"slowest of {len(seconds)} draws for {field.size} players", max(seconds), 1, "s")
    report.figure("longest wait for the event loop meanwhile", 1000 * max(stalls), "ms")
    report.figure("the same with nothing to draw", 1000 * idle, "ms")


async def _longest_tick(work: asyncio.Task[object]) -> float:
    longest = 0.0
    while not work.done():
        began = time.perf_counter()
        await asyncio.sleep(_TICK_SECONDS)
        longest = max(longest, time.perf_counter() - began)
    return longest
