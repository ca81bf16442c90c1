"""A board that nobody has seen runs no clock and takes no answer."""

import pytest

from engine import Position
from engine.color import Color
from engine.match import Phase
from tests.support.club import private, text


async def unanswered(server, member, command, **options):
    """Discord takes nothing while the bot handles this."""
    for path in ("/interactions/*", "/webhooks/*", "/channels/*/messages"):
        server.fail("POST", path, 503, times=None)
    await member.slash(server.channel, command, **options)
    server.env.backend.faults.clear()
    assert (await server.record()).pause


async def test_a_move_that_is_sent_again_is_not_played_on_a_roll_that_nobody_saw(server):
    await server.start()
    await server.arrange((6, 6), (4, 3), position=Position.of({13: 5, 6: 2}, {25: 1, 6: 5}), dice=(6, 1))
    await unanswered(server, server.white, "move", play="13/6")
    before = await server.state()
    assert (before.on_roll, before.dice) == (Color.WHITE, (4, 3))

    again = await server.slash(server.white, "move", play="13/6")

    assert "not played" in text(again.response)
    assert await server.state() == before
    assert "**4-3**" in text(server.latest())
    assert not (await server.slash(server.white, "move", play="13/6")).response.ephemeral


async def test_a_move_whose_refusal_is_lost_is_not_called_done(server):
    await server.start(length=7)
    await unanswered(server, server.white, "move", play="8/5 6/5")
    server.fail("POST", "/interactions/*", 503, times=2)
    assert "Discord did not take my answer" in private(await server.slash(server.red, "roll"))


@pytest.mark.parametrize(("command", "options"), [("roll", {}), ("double", {}), ("resign", {"what": "gammon"})])
async def test_no_typed_decision_is_taken_before_its_board(server, command, options):
    await server.start(length=7)
    await server.arrange(game=2)  # In the first, Red's resigning would call the match off.
    await unanswered(server, server.white, "move", play="8/5 6/5")
    before = await server.state()
    assert "not played" in text((await server.slash(server.red, command, **options)).response)
    assert await server.state() == before


async def test_a_double_that_nobody_saw_cannot_be_passed(server):
    await server.start(length=7)
    await server.arrange(phase=Phase.ROLL)
    await unanswered(server, server.white, "double")
    assert "not played" in text((await server.slash(server.red, "decline")).response)
    assert (await server.state()).phase is Phase.DOUBLED


async def test_no_clock_runs_between_a_roll_and_its_board(server):
    await server.start(length=7, clock="live")
    await server.slash(server.white, "move", play="8/5 6/5")
    await server.wait(100)
    server.db.break_after(1, reads=True)
    assert "That is saved" in private(await server.slash(server.red, "roll"))
    server.db.mend()
    await server.wait(3600)
    assert (await server.record()).clock.deadline - server.clock == 320


async def test_a_post_that_fails_just_after_discords_return_does_not_wait_out_its_back_off(server):
    await server.start(length=7, clock="live")
    server.fail("GET", "/oauth2/applications/@me", 503, times=None)
    for _ in range(2):
        await server.wait(0)
    server.env.backend.faults.clear()
    await server.wait(0)
    await unanswered(server, server.white, "move", play="8/5 6/5")
    await server.wait(0)
    assert not (await server.record()).pause

    await unanswered(server, server.red, "roll")
    await server.wait(0)
    assert (await server.record()).pause
