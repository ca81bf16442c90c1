"""The real process under load, against a Discord on loopback that shares the machine with it."""

import asyncio
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.load import analysis, history, turns
from benchmarks.report import Report
from bot.coach.coach import Coach


def run(report: Report) -> None:
    report.figure("cores", os.cpu_count() or 0)
    parts = [turns.measure, history.measure]
    if reason := Coach().unavailable:
        print(f"  Analysis and reviews are not measured. {reason}")
        report.missed.append("analysis and reviews")
    else:
        parts += [analysis.under_load, analysis.at_a_human_pace]
    for part in parts:
        with TemporaryDirectory() as folder:
            asyncio.run(part(report, Path(folder)))
