"""The CPU for a turn, typed and by buttons, against the least that a bot could spend. `load` measures this too."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.load.cost import against_baseline
from benchmarks.load.hall import hall
from benchmarks.load.turns import MATCHES, RATE, SECONDS
from benchmarks.report import Report


def run(report: Report) -> None:
    with TemporaryDirectory() as folder:
        asyncio.run(_measure(report, Path(folder)))


async def _measure(report: Report, folder: Path) -> None:
    async with hall(folder, MATCHES) as room:
        await against_baseline(report, room, folder, RATE, SECONDS)
