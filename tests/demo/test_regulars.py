"""The members who play by themselves, without a browser."""

import asyncio

import pytest

from bot.chat.messages import routes
from bot.chat.transport.payloads import send_arguments
from bot.chat.transport.post import Button, Post
from bot.demo import regulars
from bot.demo.judgement import sensible_play
from bot.demo.regulars import Regulars
from bot.demo.stage import open_stage, text_of
from bot.store.tables import matches
from engine import parse_play
from engine.match import Phase
from engine.position import STARTING_POSITION, Position
from harness.process import PATIENCE_SECONDS


@pytest.fixture(autouse=True)
def _no_pauses(monkeypatch):
    monkeypatch.setattr(regulars, "_UNWATCHED_TURN_SECONDS", 0)


async def let_act(members):
    while await members.act(watched=()):
        pass


@pytest.mark.parametrize(
    ("position", "dice", "expected"),
    [
        (STARTING_POSITION, (3, 1), "8/5 6/5"),
        (STARTING_POSITION, (6, 1), "13/7 8/7"),
        (Position.of({24: 2, 13: 7, 6: 6}, {7: 1, 6: 14}), (6, 5), "24/18*/13"),
        (Position.of({6: 2, 5: 2, 2: 2, 1: 2}, {6: 15}), (2, 1), "2/off 1/off"),
    ],
)
def test_they_make_points_hit_and_bear_off(position, dice, expected):
    assert sensible_play(position, dice).result == parse_play(position, dice, expected).result


async def test_they_accept_a_challenge_a_double_and_a_resignation():
    async with open_stage(analysing=False) as stage:
        visitor, members, db = stage.members[0], Regulars(stage), stage.bot.club.db
        await visitor.slash(stage.channel, "challenge", opponent=stage.regulars[0], length=5)
        await let_act(members)
        while (state := (await matches.live_in(db, stage.channel.id)).state).phase is not Phase.ROLL:
            await visitor.slash(stage.channel, "move", play=str(sensible_play(state.position, state.dice)))
            await let_act(members)

        await visitor.slash(stage.channel, "double")
        await let_act(members)
        assert (await matches.live_in(db, stage.channel.id)).state.cube.value == 2

        prompt = await visitor.slash(stage.channel, "resign")
        record = await matches.live_in(db, stage.channel.id)
        await visitor.click(prompt.response, custom_id=str(routes.RESIGN_GAME(record.id, record.seq, 1)))
        await let_act(members)
        assert (await matches.live_in(db, stage.channel.id)).state.score.both == (0, 2)


@pytest.mark.parametrize(("label", "presses"), [("Check in", 4), ("Confirm", 1), ("Start", 0)])
async def test_each_presses_once_what_is_meant_for_them(label, presses):
    async with open_stage(analysing=False) as stage:
        post = Post(stage.regulars[1].mention, rows=[[Button(label, routes.REVIEW(1))]])
        await stage.env.bot.get_partial_messageable(stage.channel.id).send(**send_arguments(post))
        members = Regulars(stage)
        assert [await members.act(watched=()) for _ in range(5)].count(True) == presses


async def test_a_turn_does_not_wait_for_the_analysis_of_earlier_ones(monkeypatch):
    has_begun = asyncio.Event()

    async def never_finish(*_):
        has_begun.set()
        await asyncio.Event().wait()

    monkeypatch.setattr("bot.club.study.analysis.analyse_batch", never_finish)
    monkeypatch.setattr("bot.coach.coach.why_unavailable", lambda: None)
    async with open_stage() as stage:
        first, second, *_ = stage.regulars
        await first.slash(stage.channel, "challenge", opponent=second)
        members = Regulars(stage)
        await members.act(watched=())
        await asyncio.wait_for(has_begun.wait(), PATIENCE_SECONDS)
        await let_act(members)
        assert "wins the match" in text_of(stage.channel.last_message)
