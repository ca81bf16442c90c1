import asyncio

import pytest

from bot.chat.timing import Timing
from bot.club.errors import Stale
from bot.club.play import clocks, matches
from bot.store.tables.ratings import results
from engine import parse_play
from engine.actions import Move
from engine.color import Color
from engine.match import Phase
from tests.support.club import labels, private, text
from tests.support.coach import needs_evaluator

HOUR, DAY = 3600, 86400


async def seconds_left(server):
    return (await server.record()).clock.deadline - server.clock


async def red_to_move(server, clock="live", **terms):
    await server.start((3, 1), (6, 1), (5, 2), clock=clock, **terms)
    await server.slash(server.white, "move", play="8/5 6/5")


async def red_to_move_again(server, clock="live", **terms):
    await red_to_move(server, clock, **terms)
    await server.type_turn()
    await server.type_turn()


@pytest.mark.parametrize(
    ("terms", "seconds"), [({}, 3 * DAY), ({"clock": "daily"}, DAY), ({"clock": "live"}, 120 + 300)]
)
async def test_the_board_shows_the_deadline(server, terms, seconds):
    await server.start(**terms)
    assert f"<t:{int(server.clock + seconds)}:R>" in text(server.latest())


async def test_one_reminder_comes_and_then_running_out_loses_the_match(server):
    await server.slash(server.red, "preferences", pings=False)
    await red_to_move_again(server, "daily")
    await server.wait(2 * DAY + 20 * HOUR - 1)
    assert "⏰" not in text(server.latest())
    await server.wait(1)
    reminder = server.latest()
    assert "⏰" in text(reminder)
    assert server.pinged() == [server.red.id]
    await server.wait(4 * HOUR - 1)
    assert server.latest().id == reminder.id
    await server.wait(1)
    assert "**Red** ran out of time" in text(server.latest())
    assert "**White** 1500 → **1510**" in text(server.latest())
    assert not labels(server.public()[-2])


async def test_running_out_before_the_first_play_only_calls_the_match_off(server):
    await server.start(clock="live")
    await server.wait(360)
    await server.wait(60)
    assert "called off" in text(server.latest())
    assert not await results.of_match(server.db, 1)


async def test_the_reserve_is_spent_only_beyond_the_turn_and_never_refilled(server):
    await red_to_move(server)
    await server.wait(120 + 100)
    await server.type_turn()
    assert await seconds_left(server) == 120 + 300
    await server.wait(119)
    await server.type_turn()
    assert (await server.record()).clock.reserve_seconds.both == (300, 200)


async def test_reposting_rolling_and_talk_of_resigning_reset_nothing(server):
    await red_to_move_again(server, length=7)
    deadline = (await server.record()).clock.deadline
    for member, command, options in [
        (server.red, "board", {}),
        (server.red, "resign", {"what": "single"}),
        (server.white, "decline", {}),
        (server.red, "roll", {}),
    ]:
        await server.wait(20)
        await server.slash(member, command, **options)
        assert (await server.record()).clock.deadline == deadline


async def test_a_double_puts_the_other_player_on_the_clock(server):
    await red_to_move(server, length=7)
    await server.wait(200)
    await server.slash(server.red, "double")
    await server.wait(360)
    await server.wait(60)
    assert "**White** ran out of time" in text(server.latest())


async def test_a_clock_starts_only_once_its_board_is_posted(server):
    await server.start(clock="live")
    server.fail_posts(503)
    server.fail("POST", "/interactions/*", 503, times=2)
    server.fail("POST", "/webhooks/*", 503)
    await server.slash(server.white, "move", play="8/5 6/5")
    assert (await server.record()).clock.deadline is None
    await server.wait(HOUR)
    assert await seconds_left(server) == 420


async def test_time_while_the_bot_was_down_is_given_back(server):
    await red_to_move(server)
    await server.wait(400)
    left = await seconds_left(server)
    server.clock += 5 * DAY
    await server.restart()
    await server.wait(0)
    assert await seconds_left(server) == left


async def test_time_while_disconnected_is_given_back_even_to_a_move_that_beats_the_sweep(server):
    await red_to_move(server)
    await server.wait(60)
    await server.bot.on_shard_disconnect(0)
    await server.wait(HOUR)
    await server.bot.on_shard_resumed(0)
    assert await seconds_left(server) == 360
    await server.type_turn()
    assert (await server.record()).clock.reserve_seconds.red == 300


async def test_time_while_the_process_stood_still_is_given_back(server):
    await server.restart(timing=Timing())
    await red_to_move(server)
    server.clock += HOUR
    await server.env.advance_time(10)
    assert await seconds_left(server) == 420


async def test_an_outage_of_one_server_is_given_back_there_alone(server):
    await red_to_move(server)
    server.bot.get_guild(server.guild.id).unavailable = True
    await server.wait(HOUR)
    assert await seconds_left(server) == 420


@pytest.mark.parametrize("head_start", range(0, 12, 3))
@pytest.mark.both_databases
async def test_a_move_and_a_timeout_that_race_give_one_outcome(server, head_start):
    await red_to_move(server)
    await server.wait(360)
    server.clock += 60
    club, record = server.bot.club, await server.record()
    action = Move(Color.RED, (6, 1), parse_play(record.state.position, (6, 1), "13/7 8/7").steps)

    async def move():
        for _ in range(head_start):
            await server.record()
        return await matches.act(club, record, action)

    moved, timed_out = await asyncio.gather(move(), clocks.time_out(club, record, server.clock), return_exceptions=True)
    state = (await matches.load(server.db, record.id)).state
    assert (isinstance(moved, Stale), bool(timed_out), state.phase) in [
        (True, True, Phase.OVER),
        (False, False, Phase.PLAY),
    ]


@needs_evaluator
async def test_an_idle_match_against_the_computer_is_closed_quietly(server):
    server.rolls = {1: (3, 1)}
    await server.slash(server.white, "challenge", level="beginner")
    await server.slash(server.white, "move", play="8/5 6/5")
    board = server.latest()
    await server.wait(3 * DAY - 1)
    await server.wait(1)
    assert not await server.record()
    assert server.latest().id == board.id
    assert "idle for 3 days" in text(server.latest())
    assert not labels(server.latest())
    assert "no match in progress" in private(await server.slash(server.white, "games"))
    assert not await results.of_match(server.db, 1)
