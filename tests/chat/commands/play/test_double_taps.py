"""A button that commits does nothing in the moment after it appears, when a double tap's second half lands on it."""

from dataclasses import replace

import pytest

from bot.chat.messages import routes
from bot.chat.timing import USUAL_TIMING
from bot.chat.transport.routing import Route
from engine.color import Color
from engine.match import Phase
from tests.support.club import TIMING, answer, button_id, labels, private, text

DOUBLE_TAP, READING = 0.3, 0.8
ASKED_AGAIN = "Did you mean that?"


@pytest.fixture
async def server(server):
    await server.restart(timing=replace(TIMING, double_tap_seconds=USUAL_TIMING.double_tap_seconds))
    return server


async def tap(server, seconds, member, label, message=None):
    await server.env.advance_time(seconds)
    return await server.click(member, label, message)


def last_row(message):
    return [each.label for each in getattr(message, "message", message).components[-1].children]


async def test_resigning_takes_a_press_that_was_meant(server):
    await server.start()
    await server.until_both_have_played()
    question = answer(await server.click(server.white, "Resign…"))
    resign, _ = labels(question)
    assert last_row(question) == ["Keep playing"]

    assert ASKED_AGAIN in private(await tap(server, DOUBLE_TAP, server.white, resign, question))
    assert await server.record()
    await tap(server, READING - DOUBLE_TAP, server.white, resign, question)
    assert not await server.record()


async def test_the_safe_choice_works_at_once(server):
    await server.start()
    question = answer(await server.click(server.white, "Call off…"))
    assert text(answer(await server.click(server.white, "Keep playing", question))) == "Nothing was changed."


async def test_without_confirm_a_step_tapped_twice_asks_for_confirm(server):
    await server.slash(server.white, "preferences", confirm=False)
    await server.start((6, 2))
    await tap(server, READING, server.white, "24/18")
    await tap(server, DOUBLE_TAP, server.white, "18/16")
    assert "`24/16`" in text(server.latest())
    assert ASKED_AGAIN in private(await tap(server, DOUBLE_TAP, server.white, "Confirm"))
    assert not (await server.state()).has_begun

    await tap(server, 0, server.white, "Undo")
    await tap(server, READING, server.white, "13/11")
    assert "played 6-2" in text(server.latest())


async def test_quick_taps_and_a_quick_confirm_all_count(server):
    await server.start(length=7)
    for member, label in [
        (server.white, "8/5"),
        (server.white, "6/5"),
        (server.white, "Confirm"),
        (server.red, "Roll"),
    ]:
        await tap(server, 0.1, member, label)
    state = await server.state()
    assert (state.on_roll, state.phase) == (Color.RED, Phase.PLAY)


async def test_the_cube_is_not_turned_taken_or_passed_by_a_double_tap(server):
    await server.start(length=7)
    await server.slash(server.white, "move", play="8/5 6/5")
    assert ASKED_AGAIN in private(await tap(server, DOUBLE_TAP, server.red, "Double"))
    await tap(server, READING, server.red, "Double")
    assert ASKED_AGAIN in private(await tap(server, DOUBLE_TAP, server.white, "Take"))
    question = answer(await server.click(server.white, "Pass…"))
    assert last_row(question) == ["Think again"]
    assert ASKED_AGAIN in private(await tap(server, DOUBLE_TAP, server.white, "Pass", question))
    assert (await server.state()).phase is Phase.DOUBLED


async def test_a_play_offered_in_a_private_question_is_not_made_by_a_double_tap(server):
    await server.start()
    question = answer(await server.slash(server.white, "move", play="8/5"))
    assert ASKED_AGAIN in private(await tap(server, DOUBLE_TAP, server.white, "8/5 6/5", question))
    await tap(server, READING, server.white, "8/5 6/5", question)
    assert (await server.state()).has_begun


async def test_a_second_press_on_a_button_that_has_gone_is_not_asked_about(server):
    await server.start(length=7)
    await server.slash(server.white, "move", play="8/5 6/5")
    board = server.latest()
    double = button_id(board, "Double")
    await tap(server, READING, server.red, "Double")
    assert ASKED_AGAIN not in private(await server.forge_click(server.red, double, board))


def test_every_route_that_gives_up_points_or_casts_a_vote_is_marked():
    marked = {each for each in vars(routes).values() if isinstance(each, Route) and each.commits}
    overruling = {each for name, each in vars(routes).items() if name.endswith("_ANYWAY")}
    giving_up = {routes.PASS, routes.RESIGN_GAME, routes.RESIGN_MATCH, routes.ABORT, routes.WITHDRAW, routes.FORGET_ME}
    votes = {routes.CUBE_DAILY, routes.CONFIRM_DAILY, routes.CONFIRM_RESULT}
    assert overruling | giving_up | votes <= marked
