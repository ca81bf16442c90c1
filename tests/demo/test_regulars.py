"""The members who play by themselves, without a browser."""

import asyncio

import pytest

from bot.chat.messages import routes
from bot.chat.transport.outgoing.payloads import send_arguments
from bot.chat.transport.outgoing.wording import in_words
from bot.chat.transport.post import Button, Post
from bot.demo.judgement import sensible_play
from bot.demo.live import TICK_SECONDS, Live
from bot.demo.regulars import Regulars
from bot.demo.running import running_demo
from bot.demo.stage import READING_SECONDS, open_stage
from bot.language.spoken import ENGLISH
from engine import parse_play
from engine.match import Phase
from engine.position import STARTING_POSITION, Position
from harness.process import PATIENCE_SECONDS
from tests.demo.scene import let_regulars_act, live_match, seeded, seeded_demo, send, type_turn, visit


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
    async with seeded_demo() as demo:
        visitor = visit(demo, 1)
        await send(visitor, "/challenge Player 4 length:5")
        await let_regulars_act(demo)
        await type_turn(visitor)
        await let_regulars_act(demo, seconds=2)
        assert (await live_match(visitor)).state.phase is Phase.ROLL

        await send(visitor, "/double")
        await let_regulars_act(demo)
        record = await live_match(visitor)
        assert record.state.cube.value == 2

        await send(visitor, "/resign")
        await demo.live.jump(READING_SECONDS)
        await visitor.press(visitor.messages[-1].id, str(routes.RESIGN_GAME(record.id, record.seq, 1)))
        await let_regulars_act(demo)
        assert (await live_match(visitor)).state.score.both == (0, 2)


async def test_in_the_demo_itself_they_act_unprompted():
    async with running_demo(analysing=False) as demo, asyncio.timeout(PATIENCE_SECONDS):
        await send(visitor := visit(demo, 1), "/challenge Player 4")
        while not await live_match(visitor):
            await demo.live.jump(READING_SECONDS)
            await asyncio.sleep(TICK_SECONDS)
        assert "Player 4" in (await live_match(visitor)).names.both


async def test_each_presses_once_what_is_meant_for_them_whatever_it_says_and_never_at_once(monkeypatch):
    wanted = {routes.CHECK_IN(1): 5, routes.CONFIRM_RESULT(1): 1, routes.START_TOURNAMENT(1): 0}
    async with open_stage() as stage:
        live, pressed = Live(stage), []

        async def note(action):
            pressed.append(action.keywords["custom_id"])

        monkeypatch.setattr(live, "perform", note)
        post = Post(stage.regulars[1].mention, rows=[[Button("Ja", target) for target in wanted]])
        await stage.bot.get_partial_messageable(stage.channel.id).send(**send_arguments(in_words(post, ENGLISH)))
        regulars = Regulars(live)
        assert not await regulars.act()
        await stage.env.advance_time(READING_SECONDS + 0.01)
        while await regulars.act():
            pass
        assert {target: pressed.count(str(target)) for target in wanted} == wanted


async def test_a_turn_does_not_wait_for_the_analysis_of_earlier_ones(monkeypatch):
    has_begun = asyncio.Event()

    async def never_finish(*_):
        has_begun.set()
        await asyncio.Event().wait()

    monkeypatch.setattr("bot.club.study.analysis.analyse_batch", never_finish)
    monkeypatch.setattr("bot.coach.coach.why_unavailable", lambda: None)
    monkeypatch.setattr("bot.demo.running._ANALYSIS_REST_SECONDS", 0.05)
    async with running_demo(roll=seeded(), regulars_wait=True) as demo:
        await send(regular := visit(demo, 4), "/challenge Player 5")
        await let_regulars_act(demo)
        await asyncio.wait_for(has_begun.wait(), PATIENCE_SECONDS)
        seq = (await live_match(regular)).seq
        await let_regulars_act(demo, seconds=2)
        assert (await live_match(regular)).seq > seq
