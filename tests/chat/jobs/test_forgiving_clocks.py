"""A slow clock's reserve, time that an opponent gives, and matches with no clock."""

import pytest

from bot.store.tables.ratings import results
from engine import Position
from tests.support.club import answer, labels, private, text
from tests.support.event import Event
from tests.support.records import pick

HOUR, DAY = 3600, 86400


async def seconds_left(server):
    return (await server.record()).clock.deadline - server.clock


@pytest.mark.parametrize(("clock", "turn", "reserve"), [("daily", DAY, 2 * DAY), ("relaxed", 3 * DAY, 4 * DAY)])
async def test_a_slow_reserve_counts_from_a_players_first_play_and_is_never_refilled(server, clock, turn, reserve):
    await server.start(clock=clock)
    for _ in range(2):
        assert await seconds_left(server) == turn
        await server.wait(turn / 2)
        await server.type_turn()
    assert await seconds_left(server) == turn + reserve
    await server.wait(turn + DAY)
    await server.type_turn()
    assert await seconds_left(server) == turn + reserve
    await server.type_turn()
    assert await seconds_left(server) == turn + reserve - DAY


async def test_a_player_is_pinged_once_before_their_reserve_begins_to_go(server):
    await server.start(clock="daily")
    await server.until_both_have_played()
    await server.wait(HOUR)
    before = len(server.late_pings())
    await server.wait(19 * HOUR - 1)
    assert len(server.late_pings()) == before
    await server.wait(1)
    await server.wait(DAY)
    [nudge] = server.late_pings()[before:]
    assert "the reserve is used from" in nudge


async def test_a_match_that_began_without_a_reserve_goes_on_without(server):
    await server.start(clock="daily")
    async with server.db.transaction() as tx:
        await tx.execute("UPDATE matches SET white_reserve = 0, red_reserve = 0")  # As a release stored it.
    await server.until_both_have_played()
    assert await seconds_left(server) == DAY
    assert "reserve" not in text(server.latest())


@pytest.mark.both_databases
@pytest.mark.parametrize(("clock", "gift"), [("fast", 60), ("live", 120), ("daily", DAY), ("relaxed", 3 * DAY)])
async def test_the_waiting_player_gives_time_with_a_tap(server, clock, gift):
    await server.start(clock=clock)
    board, before = server.latest(), await seconds_left(server)
    assert "for your opponent" in private(await server.click(server.white, "Give time", board))
    assert "not playing" in private(await server.click(server.third, "Give time", board))
    await server.click(server.red, "Give time", board)
    assert await seconds_left(server) == before + gift
    assert "**Red** gave ⚪ **White** more time" in text(server.latest())
    assert f"<t:{int(server.clock + before + gift)}:R>" in text(server.public()[-2])


async def test_time_given_after_the_reminder_saves_the_match_and_brings_another_reminder(server):
    await server.start(clock="daily", rated=False)
    await server.wait(DAY - 1)
    await server.click(server.red, "Give time")
    await server.wait(DAY - 4 * HOUR)
    assert len(server.said("⏰")) == 0
    await server.wait(2 * HOUR)
    assert "⏰" in text(server.latest())


async def test_where_the_moves_leave_no_room_for_the_gift_a_copy_and_the_reminder_have_it(server):
    await server.start(clock="daily", rated=False)
    await server.arrange(position=Position.from_id("HYIK4wPzKAYqCQ"), dice=(5, 4))
    assert "Give time" not in labels(server.latest())
    assert "Give time" in labels((await server.slash(server.red, "board")).response)
    await server.wait(await seconds_left(server) - HOUR)
    assert "⏰" in text(server.latest())
    assert "Give time" in labels(server.latest())


async def test_gifts_cannot_pile_up_without_end(server):
    await server.start(clock="daily")
    board = server.latest()
    for _ in range(10):
        await server.click(server.red, "Give time", board)
    assert "plenty of time" in private(await server.click(server.red, "Give time", board))
    assert await seconds_left(server) == 11 * DAY


@pytest.mark.parametrize("is_allowed", [False, True])
async def test_in_an_event_time_is_given_only_if_its_settings_allow(server, is_allowed):
    await (event := Event(server)).open(3, start=False, clock="daily")
    if is_allowed:
        await pick(
            server.admin, answer(await server.click(server.admin, "Settings", event.message)), "Players may give"
        )
    await server.click(server.admin, "Start", event.message)
    await server.wait(0)
    [record] = (await event.live()).values()
    board, waiting = server.latest(event.thread(record)), event.members[int(record.names.red[-1]) - 1]
    assert ("Give time" in labels(board)) == is_allowed
    pressed = await server.forge_click(waiting, f"give-time:{record.id}:{record.seq}", board)
    assert ("do not allow" in text(answer(pressed))) != is_allowed


async def test_a_match_with_no_clock_is_unrated_and_closes_only_after_30_idle_days(server):
    assert "needs a clock" in private(await server.slash(server.white, "challenge", clock="none", rated=True))
    await server.start(clock="none")
    assert server.said("unrated · no clock")
    await server.until_both_have_played()
    await server.wait(30 * DAY - 1)
    assert not server.said("runs out")
    assert "Give time" not in labels(server.latest())
    await server.wait(1)
    await server.wait(0)
    assert "idle for 30 days" in text(server.latest())
    assert not await results.of_match(server.db, 1)


async def test_the_ping_before_the_reserve_follows_the_deadline(server):
    async def hours_to_ping():
        return ((await server.record()).ping_at - server.clock) / HOUR

    await server.start(clock="daily")
    await server.until_both_have_played()
    await server.slash(server.white, "away", days=10)
    assert await hours_to_ping() == 260
    await server.slash(server.white, "away")
    assert await hours_to_ping() == 20
    await server.click(server.red, "Give time")
    assert await hours_to_ping() == 44


async def test_a_move_during_a_tournaments_pause_gives_no_spent_reserve_back(server):
    await (event := Event(server)).open(3, clock="daily")
    [record] = (await event.live()).values()
    await server.until_both_have_played(thread := event.thread(record))
    await server.wait(2 * DAY)
    await server.choose(server.admin, "1 week", await server.click(server.admin, "Pause…", event.message))
    await server.wait(DAY)
    await server.type_turn(thread)
    assert sorted((await server.record(thread)).clock.reserve_seconds.both) == [DAY, 2 * DAY]
