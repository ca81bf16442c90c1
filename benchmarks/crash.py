"""Two hundred kill -9s during simultaneous matches, and an audit of what they leave."""

import asyncio
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.report import Report
from harness.audit.kinds import KINDS
from harness.crashes import crash_repeatedly

KILLS = 200
TABLES = 24
_EXAMPLES = 5


def run(report: Report) -> None:
    with TemporaryDirectory() as folder:
        aftermath = asyncio.run(
            crash_repeatedly(Path(folder), seed=0, kills=KILLS, tables=TABLES, longest_life_seconds=2)
        )
    report.figure("kills", KILLS)
    report.figure("matches at once", TABLES)
    report.figure("matches finished", aftermath.matches_finished)
    report.figure("decisions acknowledged", aftermath.acknowledged)
    report.figure("decisions cut short by a kill", aftermath.cut_short)
    waits = aftermath.catch_up_seconds
    report.figure(f"owed work done after a start, median of {len(waits)}", median(waits), "s")
    report.at_most("the same, at the slowest", max(waits), 10, "s")
    problems = {kind: aftermath.findings.get(kind, []) for kind in KINDS}
    for kind, examples in (problems | {"errors logged or payloads refused": aftermath.errors}).items():
        report.at_most(kind, len(examples), 0)
        for example in examples[:_EXAMPLES]:
            print(f"    {example}")
