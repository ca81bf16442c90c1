"""Fifty tables and a knockout, played through failing requests, outages and kill -9, at the bot's usual timing."""

import asyncio
import math
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.report import Report
from harness.loopback.faults import Drop, Hang, ServerError
from harness.storm.driver import KINDS, run_storm
from harness.storm.plan import Blow, Plan

_KILL = Blow(kills=True)
PLAN = Plan(
    seed=0,
    tables=50,
    entrants=16,
    spell_seconds=20,
    blows=(
        *(_KILL, Blow(outage=ServerError(503))),
        *(_KILL, _KILL, Blow(outage=Hang())),
        *(_KILL, _KILL, Blow(outage=Drop(), kills=True)),
    ),
)
_EXAMPLES = 5


def run(report: Report) -> None:
    with TemporaryDirectory() as folder:
        outcome = asyncio.run(run_storm(Path(folder), PLAN))
    report.at_least("matches", outcome.matches, PLAN.tables + PLAN.entrants - 1)
    report.figure("matches finished", outcome.matches_finished)
    report.figure("decisions acknowledged", outcome.acknowledged)
    report.figure("decisions never answered", outcome.unanswered)
    report.figure("kills", outcome.kills)
    report.figure("starts that failed in the weather", outcome.failed_starts)
    report.at_least("live clocks that an outage outlasted", outcome.clocks_shortened, 1)
    report.figure("requests", outcome.requests)
    report.figure("requests that met a fault or an outage", outcome.struck)
    report.at_most("requests that earned a 429", 100 * outcome.limited / max(outcome.requests, 1), 1, "%")
    slowest = max(outcome.recovery_seconds, default=math.inf)
    report.at_most("every match moving again after Discord's return", slowest, 30, "s")
    for kind in KINDS:
        examples = outcome.findings.get(kind, [])
        report.at_most(kind, len(examples), 0)
        for example in examples[:_EXAMPLES]:
            print(f"    {example}")
