"""The demo's clock: it is the real one, whatever the bot is doing, and it can be put forward."""

import asyncio
import time

import pytest

from bot.chat.messages import routes
from bot.club.errors import Refusal
from bot.club.play import seats
from bot.demo import running
from bot.demo.errors import PageRefusal
from bot.demo.stage import buttons_of, text_of
from bot.model.homes import Server
from bot.model.players import Member
from tests.demo.scene import let_regulars_act, live_match, press, seeded_demo, send, visit

HOUR, DAY = 3600, 24 * 3600


def channel_text(demo):
    return "\n".join(map(text_of, demo.stage.channel.history()))


async def test_a_message_bears_the_real_time():
    async with seeded_demo() as demo:
        before = time.time()
        await send(member := visit(demo, 1), "/help")
        assert before - 0.002 <= member.messages[-1].created_at.timestamp() <= time.time()


async def test_while_one_command_takes_long_the_clock_and_other_commands_go_on(monkeypatch):
    has_begun, may_end = asyncio.Event(), asyncio.Event()

    async def slowly(*_):
        has_begun.set()
        await may_end.wait()
        raise Refusal("At last.")

    monkeypatch.setattr("bot.club.study.uploads.Files.receive", slowly)
    monkeypatch.setattr(running, "_BUSY_SECONDS", 0)
    async with seeded_demo() as demo:
        member, other = visit(demo, 1), visit(demo, 2)
        upload = asyncio.create_task(member.send("/review file:a.mat", ("a.mat", b"match")))
        await has_begun.wait()
        before = time.time()
        await other.send("/help")
        assert other.messages[-1].created_at.timestamp() >= before - 0.002
        with pytest.raises(PageRefusal, match="still at work"):
            await demo.skip(HOUR, member.member)
        may_end.set()
        await upload
        await demo.live.finish_work()
        assert text_of(member.messages[-1]) == "At last."


async def test_a_skip_is_no_outage_for_which_time_is_given_back():
    async with seeded_demo() as demo:
        member = visit(demo, 1)
        await send(member, "/challenge Player 2 clock:daily")
        await press(visit(demo, 2), routes.ACCEPT_CHALLENGE)
        deadline, began = (await live_match(member)).clock.deadline, time.time()
        await demo.skip(HOUR, member.member)
        assert began + HOUR <= demo.stage.now <= time.time() + HOUR + 1
        assert (await live_match(member)).clock.deadline == deadline


async def test_a_jump_of_the_clock_does_not_overtake_a_command():
    async with seeded_demo() as demo:
        member = visit(demo, 1)
        await asyncio.gather(member.send("/learn"), demo.live.jump(HOUR))
        assert buttons_of(member.messages[-1])


@pytest.mark.slow
async def test_a_day_brings_a_reminder_a_forfeit_and_a_seasons_end():
    async with seeded_demo() as demo:
        member = visit(demo, 1)
        await send(member, "/admin results rated:True")
        await send(member, "/result winner:Player 1 loser:Player 4")
        await let_regulars_act(demo)
        await send(member, "/admin season ends:in 20 hours")
        await press(member, routes.AMEND_SEASON)
        await send(member, "/challenge Player 2 clock:daily")
        await press(visit(demo, 2), routes.ACCEPT_CHALLENGE)
        assert await demo.skip(DAY - HOUR, member.member)
        assert "⏰" in channel_text(demo)
        assert await demo.skip(2 * HOUR, member.member)
        assert not await live_match(member)
        assert "Season 2 has begun" in channel_text(demo)


async def test_a_skip_stops_for_the_members_check_in_and_again_for_their_match():
    async with seeded_demo() as demo:
        member = visit(demo, 1)
        await send(member, "/tournament create swiss clock:live starts:in 50 minutes")
        await press(member, routes.JOIN)
        await let_regulars_act(demo, seconds=4)
        assert not await demo.skip(HOUR, member.member)
        call = member.messages[-1]
        assert [each.custom_id for each in buttons_of(call)] == [str(routes.CHECK_IN(1))]
        assert all(each.mention in call.content for each in (member.member, *demo.stage.regulars))

        await press(member, routes.CHECK_IN)
        called = Member(Server(member.member.guild.id), member.member.id, "Player 1")
        assert not await demo.skip(HOUR, member.member)
        assert [seat.state.is_over for seat in await seats.all_of(demo.stage.bot.club, called)] == [False]
