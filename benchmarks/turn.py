"""The CPU that a turn takes, against the least that a bot could spend. `load` measures this too, among the rest."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.load.hall import hall
from benchmarks.load.turns import MATCHES, against_baseline
from benchmarks.report import Report


def run(report: Report) -> None:
    with TemporaryDirectory() as folder:
        asyncio.run(_measure(report, Path(folder)))


async def _measure(report: Report, folder: Path) -> None:
    async with hall(folder, MATCHES) as room:
        await against_baseline(report, room, folder)
