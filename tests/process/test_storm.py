"""A short storm. `scripts/bench storm` is the same with fifty tables, at the bot's usual timing."""

from dataclasses import replace

import pytest

from harness.loopback.faults import ServerError
from harness.loopback.limits import Limit
from harness.process import PATIENCE_SECONDS
from harness.storm.driver import run_storm
from harness.storm.plan import Blow, Plan

pytestmark = pytest.mark.slow

SHORT = Plan(
    seed=1,
    tables=5,
    entrants=4,
    blows=(Blow(kills=True), Blow(outage=ServerError(503))),
    spell_seconds=3,
    fault_share=0.08,
    longest_delay_seconds=2,
    latency_seconds=(0.01, 0.05),
    outage_seconds=6,
    time_left_seconds=4,
    think_seconds=(0.2, 0.6),
    resend_seconds=1.5,
    patience_seconds=PATIENCE_SECONDS,
    hurried=True,
    validates=True,
)


async def test_no_fault_outage_or_kill_decides_a_match_or_doubles_a_post(tmp_path):
    outcome = await run_storm(tmp_path, SHORT)
    assert outcome.findings == {}
    assert outcome.kills and outcome.struck and outcome.clocks_shortened and outcome.acknowledged


async def test_fair_weather_gives_no_findings(tmp_path):
    outcome = await run_storm(tmp_path, replace(SHORT, blows=(), fault_share=0, threads=Limit(50, 1)))
    assert outcome.findings == {}
    assert outcome.matches >= SHORT.tables + SHORT.entrants - 1
    assert outcome.acknowledged
