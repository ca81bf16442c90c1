"""A short storm. `scripts/bench storm` is the same with fifty tables, at the bot's usual timing."""

from dataclasses import replace

import pytest

from harness.audit.kinds import MISRATED
from harness.loopback.faults import ServerError
from harness.loopback.limits import Limit
from harness.process import PATIENCE_SECONDS
from harness.storm import bracket, clocks, posts
from harness.storm.driver import run_storm
from harness.storm.plan import Blow, Plan

pytestmark = pytest.mark.slow

SHORT = Plan(
    seed=1,
    tables=5,
    entrants=4,
    circles=1,
    blows=(Blow(kills=True), Blow(outage=ServerError(503))),
    spell_seconds=3,
    fault_share=0.08,
    longest_delay_seconds=2,
    latency_seconds=(0.01, 0.05),
    outage_seconds=9,
    unnoticed_seconds=7,
    time_left_seconds=4,
    think_seconds=(0.2, 0.6),
    resend_seconds=1.5,
    patience_seconds=PATIENCE_SECONDS,
    hurried=True,
    validates=True,
)
PLANTED = replace(
    SHORT,
    tables=0,
    entrants=2,
    circles=0,
    blows=(),
    fault_share=0,
    spell_seconds=0,
    validates=False,
    module="tests.process.plants",
)


async def test_no_fault_outage_or_kill_decides_a_match_or_doubles_a_post(tmp_path):
    outcome = await run_storm(tmp_path, SHORT)
    assert outcome.findings == {}
    assert outcome.kills and outcome.struck and outcome.clocks_shortened and outcome.acknowledged
    assert outcome.lost_seconds
    assert outcome.matches_outside and outcome.presses_again


async def test_fair_weather_gives_no_findings(tmp_path):
    outcome = await run_storm(tmp_path, replace(SHORT, blows=(), fault_share=0, threads=Limit(50, 1)))
    assert outcome.findings == {}
    assert outcome.matches >= SHORT.tables + SHORT.entrants - 1
    assert outcome.acknowledged and outcome.matches_outside
    [recovery] = outcome.recoveries
    assert recovery.last_match and recovery.owed


async def test_doubled_posts_a_wrong_bracket_and_wrong_ratings_are_each_found(tmp_path, monkeypatch):
    plants = {
        "closing_doubled": posts.CLOSING,
        "winner_announced_twice": posts.WINNER,
        "loser_advances": bracket.MISDRAWN,
        "winner_loses_rating": MISRATED,
    }
    monkeypatch.setenv("PLANTS", " ".join(plants))
    outcome = await run_storm(tmp_path, replace(PLANTED, entrants=3))
    assert outcome.findings.keys() >= set(plants.values()), outcome.findings


async def test_time_that_is_not_given_back_is_found(tmp_path, monkeypatch):
    monkeypatch.setenv("PLANTS", "no_time_given_back")
    # Nobody resigns before the outage, and no clock runs out in it.
    plan = replace(PLANTED, blows=(Blow(outage=ServerError(503)),), resigning=0, time_left_seconds=120)
    outcome = await run_storm(tmp_path, plan)
    assert clocks.CHEATED in outcome.findings, outcome.findings
