"""The part of `load` that measures a long history, alone."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.load import history
from benchmarks.report import Report


def run(report: Report) -> None:
    with TemporaryDirectory() as folder:
        asyncio.run(history.measure(report, Path(folder)))
