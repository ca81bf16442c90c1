"""Fifty tables, a knockout and friends' chats, played through failing requests, outages and kill -9, on three seeds."""

import asyncio
import math
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.report import Report
from harness.loopback.faults import Drop, Hang, ServerError
from harness.storm.driver import KINDS, Outcome, run_storm
from harness.storm.plan import Blow, Plan
from harness.storm.posts import CAUSES

_KILL = Blow(kills=True)
PLAN = Plan(
    seed=0,
    tables=50,
    entrants=16,
    circles=2,
    spell_seconds=20,
    blows=(
        *(_KILL, Blow(outage=ServerError(503))),
        *(_KILL, _KILL, Blow(outage=Hang())),
        *(_KILL, _KILL, Blow(outage=Drop(), kills=True)),
    ),
)
_SEEDS = (0, 1, 2)
_EXAMPLES = 5
_PAIRS_OF_PEOPLE = 5
"""In a circle. The sixth needs the evaluator."""


def run(report: Report) -> None:
    outcomes = [_run_seed(report, seed) for seed in _SEEDS]

    def total(figure: Callable[[Outcome], int]) -> int:
        return sum(map(figure, outcomes))

    report.at_least("matches", total(lambda each: each.matches), len(_SEEDS) * (PLAN.tables + PLAN.entrants - 1))
    report.figure("matches finished", total(lambda each: each.matches_finished))
    report.at_least(
        "matches outside the bot's servers",
        total(lambda each: each.matches_outside),
        len(_SEEDS) * PLAN.circles * _PAIRS_OF_PEOPLE,
    )
    report.figure("earlier buttons pressed there, for want of a board", total(lambda each: each.presses_again))
    report.figure("decisions acknowledged", total(lambda each: each.acknowledged))
    report.figure("decisions never answered", total(lambda each: each.unanswered))
    report.figure("kills", total(lambda each: each.kills))
    report.figure("starts that failed in the weather", total(lambda each: each.failed_starts))
    report.at_least("live clocks that an outage outlasted", total(lambda each: each.clocks_shortened), len(_SEEDS))
    lost = [seconds for each in outcomes for seconds in each.lost_seconds]
    outages = len(_SEEDS) * sum(bool(blow.outage) for blow in PLAN.blows)
    report.at_least("deadlines compared before and after an outage", len(lost), outages)
    report.figure(f"most that one of them lost, of {PLAN.outage_seconds:g} s", max(lost, default=math.inf), "s")
    report.figure("requests", requests := total(lambda each: each.requests))
    report.figure("requests that met a fault or an outage", total(lambda each: each.struck))
    report.at_most("requests that earned a 429", 100 * total(lambda each: each.limited) / max(requests, 1), 1, "%")
    for cause in CAUSES:
        report.figure(f"posts made again since {cause}", sum(each.excused_copies[cause] for each in outcomes))
    for kind in KINDS:
        examples = [
            f"seed {seed}: {text}"
            for seed, each in zip(_SEEDS, outcomes, strict=True)
            for text in each.findings.get(kind, [])
        ]
        report.at_most(kind, len(examples), 0)
        for example in examples[:_EXAMPLES]:
            print(f"    {example}")


def _run_seed(report: Report, seed: int) -> Outcome:
    with TemporaryDirectory() as folder:
        outcome = asyncio.run(run_storm(Path(folder), replace(PLAN, seed=seed)))
    slowest = max((each.seconds for each in outcome.recoveries), default=math.inf)
    report.at_most(f"seed {seed}, every match moving again after Discord's return", slowest, 30, "s")
    for number, recovery in enumerate(outcome.recoveries, 1):
        print(f"    calm number {number}: {recovery}", flush=True)
    return outcome
