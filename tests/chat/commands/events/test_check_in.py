import pytest

from bot.model.tournaments import Stage
from tests.support.club import labels, private, text

MINUTE = 60


async def entrants(event):
    return [each.player.name for each in (await event.stored()).entrants]


async def test_those_who_do_not_answer_the_call_are_left_out(server, event):
    await event.open(4, start=False, starts="1h", clock="live")
    assert "not open yet" in private(await server.forge_click(event.members[0], "check-in:1"))
    await server.wait(45 * MINUTE)
    await server.wait(0)
    call = server.latest()
    assert all(each.mention in text(call) for each in event.members)
    assert "checked in" in private(await server.click(event.members[0], "Check in", call))
    await server.click(event.members[2], "Check in", event.message)
    await server.click(server.member("Player 5"), "Join", event.message)
    assert "Yet to check in (2)" in text(event.message)
    await server.restart()
    await server.wait(15 * MINUTE)
    assert await entrants(event) == ["Player 1", "Player 3", "Player 5"]
    assert (await event.stored()).stage is Stage.RUNNING
    assert server.said("did not check in:\n**Player 2**, **Player 4**")
    assert [labels(each) for each in server.public() if "⏰" in text(each)] == [[]]


async def test_start_calls_those_who_joined_long_ago_and_a_second_press_leaves_nobody_out(server, event):
    await event.open(2, start=False, clock="fast")
    await server.wait(60 * MINUTE)
    for _ in range(2):
        assert "2 players must check in" in private(await server.click(server.admin, "Start", event.message))
    assert sum("Check in now" in text(each) for each in server.public()) == 1
    for member in event.members:
        await server.click(member, "Check in")
    await server.choose(server.admin, "Start now", await server.click(server.admin, "Start", event.message))
    assert set(await event.live()) == {(1, 2)}


@pytest.mark.both_databases
async def test_those_who_wait_for_an_event_that_too_few_came_to_are_told(server, event):
    await event.open(8, start=False, starts="1h", clock="live")
    await server.wait(45 * MINUTE)
    await server.click(event.members[0], "Check in")
    await server.wait(15 * MINUTE)
    assert (await event.stored()).stage is Stage.CANCELLED
    assert "7 players had not checked in" in text(event.message)
    call, told, absent = server.public()[1:]
    assert (text(call), labels(call)) == ("⏰ This call is over: **Club knockout** is cancelled.", [])
    assert (
        text(told)
        == f"**Club knockout** is cancelled: it needs 2 players. 1 player checked in.\n{event.members[0].mention}"
    )
    assert [server.times_pinged(each) for each in event.members[:2]] == [2, 1]
    assert "**Player 8**" in text(absent)


async def test_start_asks_before_it_brings_a_set_time_forward(server, event):
    await event.open(2, start=False, starts="1d", clock="live")
    due_at = (await event.stored()).due_at
    now = await server.click(server.admin, "Start", event.message)
    assert "clocks of its first matches run at once" in private(now)
    await server.wait(30 * MINUTE)
    soon = await server.choose(server.admin, "Start now", now)
    assert "are left out" in private(soon), "what it costs has changed, so it asks again"
    assert ((await event.stored()).due_at, await event.live()) == (due_at, {})
    await server.choose(server.admin, "Start in 5 minutes", soon)
    assert (await event.stored()).due_at == server.clock + 5 * MINUTE


async def test_nobody_is_left_out_uncalled_after_an_outage(server, event):
    await event.open(2, start=False, starts="1h", clock="live")
    server.clock += 62 * MINUTE
    await server.restart()
    await server.wait(0)
    assert "Check in" in labels(server.latest())
    assert (await event.stored()).due_at == server.clock + 5 * MINUTE


async def test_a_slow_event_has_no_check_in(server, event):
    await event.open(2, start=False, starts="1h")
    await server.wait(45 * MINUTE)
    await server.wait(15 * MINUTE)
    assert set(await event.live()) == {(1, 2)}
