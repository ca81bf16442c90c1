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


async def test_start_calls_those_who_joined_long_ago_and_a_second_press_leaves_nobody_out(server, event):
    await event.open(2, start=False, clock="fast")
    await server.wait(60 * MINUTE)
    for _ in range(2):
        assert "2 players must check in" in private(await server.click(server.admin, "Start", event.message))
    assert sum("Check in now" in text(each) for each in server.public()) == 1
    for member in event.members:
        await server.click(member, "Check in")
    await server.click(server.admin, "Start", event.message)
    assert set(await event.live()) == {(1, 2)}


async def test_an_event_to_which_nobody_comes_is_cancelled_and_says_why(server, event):
    await event.open(8, start=False, starts="1h", clock="live")
    await server.wait(45 * MINUTE)
    await server.wait(15 * MINUTE)
    assert (await event.stored()).stage is Stage.CANCELLED
    assert "8 had not checked in" in text(event.message)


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
