"""Hints, and the tutor."""

import re
from dataclasses import replace

import pytest

from bot.chat.timing import USUAL_TIMING
from bot.store.tables import log
from engine import Position
from engine.actions import Double, Move, Pass, Take
from engine.color import Color
from engine.match import Phase
from engine.notation import write_steps
from tests.support.club import TIMING, answer, labels, private, text
from tests.support.coach import needs_evaluator

pytestmark = needs_evaluator

WARNED = "looks like a big mistake"
CLEAR_DOUBLE = Position.of({2: 1, 3: 1}, {1: 2})


async def play_tutored(server, **terms):
    server.rolls = {1: (3, 1), 2: (6, 5), 3: (6, 1)}
    await server.slash(server.white, "challenge", level="expert", tutor=True, **terms)


async def tap(server, *wanted):
    for label in wanted:
        result = await server.click(server.white, label)
    return answer(result)


async def own_plays(server):
    actions = [entry.action for entry in await log.entries(server.db, await server.record())]
    return [write_steps(each.steps) for each in actions if isinstance(each, Move) and each.by is Color.WHITE]


async def test_a_hint_draws_the_best_play_and_says_why_in_private_and_the_channel_is_told(server):
    await server.start(rated=False)
    assert "opponent's turn" in private(await server.slash(server.red, "hint"))
    hint = (await server.click(server.white, "Hint")).response
    assert hint.ephemeral
    assert re.search(r"The best play is `8/5 6/5`.*wins 5\d\.\d% of games", text(hint), re.DOTALL)
    assert "makes the 5-point" in text(hint)
    assert "gammon" not in text(hint) and "equity" not in text(hint)
    assert "White moved 8/5 6/5" in hint.message.components[1].items[0].description
    assert text(server.latest()).endswith("**White** took a hint.")
    assert "**1.** `8/5 6/5`" in private(await server.click(server.white, "Analysis", hint))


async def test_a_cube_hint_speaks_to_whoever_must_decide(server):
    await server.start(rated=False, length=7)
    await server.arrange(position=Position.of({2: 1, 5: 1}, {1: 2}), phase=Phase.ROLL)
    assert "It is best to double." in text((await server.slash(server.white, "hint")).response)
    await server.slash(server.white, "double")
    hint = text((await server.slash(server.red, "hint")).response)
    assert "It is best to take." in hint
    assert "47.2%" in hint


async def test_a_rated_match_has_no_hints_and_no_review_before_its_end(server):
    await server.start()
    assert "Hint" not in labels(server.latest())
    assert "unrated matches" in private(await server.slash(server.white, "hint"))
    assert "still in progress" in private(await server.slash(server.white, "review", match=1))
    assert "still in progress" in private(await server.forge_click(server.third, "review-page:1:1"))


async def test_the_tutor_names_the_plays_and_gives_the_reason_and_can_be_overruled(server):
    await play_tutored(server)
    warning = await server.slash(server.white, "move", play="24/23 6/3")
    assert f"`24/23 6/3` {WARNED}. The best play is `8/5 6/5`." in private(warning)
    assert re.search(r"wins 5\d\.\d% of games, not 4\d\.\d%", private(warning))
    assert "**Shot:**" in private(await server.click(server.white, "Explain terms", warning.response))
    assert "makes the 5-point" in private(warning) and "equity" not in private(warning)
    assert labels(warning.response)[-1] == "Think again"
    assert "`24/23 6/3`" in text(server.latest())
    assert not await own_plays(server)
    await server.click(server.white, "Go ahead", warning.response)
    assert await own_plays(server) == ["24/23 6/3"]


@pytest.mark.parametrize("confirm", [True, False])
async def test_think_again_takes_the_play_back(server, confirm):
    await server.slash(server.white, "preferences", confirm=confirm)
    await play_tutored(server)
    untouched = server.latest()
    warning = await tap(server, "6/3", "24/23", *["Confirm"] * confirm)
    assert "`24/23 6/3`" in text(server.latest())
    await server.click(server.white, "Think again", warning)
    assert (text(server.latest()), labels(server.latest())) == (text(untouched), labels(untouched))
    await tap(server, "8/5", "6/5", *["Confirm"] * confirm)
    assert await own_plays(server) == ["8/5 6/5"]


async def test_a_double_tap_on_confirm_leaves_the_warning_to_be_read(server):
    await server.restart(timing=replace(TIMING, double_tap_seconds=USUAL_TIMING.double_tap_seconds))
    await play_tutored(server)
    warning = await tap(server, "6/3", "24/23", "Confirm")
    await server.click(server.white, "Think again", warning)
    assert "makes the 5-point" in text(warning) and "taken back" in text(warning)


async def test_a_hint_compares_the_best_play_with_the_one_on_the_board(server):
    await play_tutored(server)
    warning = await tap(server, "6/3", "24/23", "Confirm")
    hint = await server.click(server.white, "Show the best play", warning)
    assert "Compare it with `24/23 6/3`" in text(hint.response)


async def test_go_ahead_plays_only_what_is_on_the_board(server):
    await play_tutored(server)
    warning = await tap(server, "6/3", "24/23", "Confirm")
    await tap(server, "Undo")
    assert "no longer on the board" in private(await server.click(server.white, "Go ahead", warning))
    await tap(server, "6/5")
    assert f"`6/5 6/3` {WARNED}" in private(await server.click(server.white, "Go ahead", warning))
    await tap(server, "Undo", "Undo", "8/5", "6/5")
    await server.click(server.white, "Go ahead", warning)
    assert await own_plays(server) == ["8/5 6/5"]


async def test_after_a_restart_go_ahead_shows_its_play_before_it_makes_it(server):
    await play_tutored(server)
    warning = await tap(server, "6/3", "24/23", "Confirm")
    await tap(server, "Undo")
    await server.restart()
    again = await server.click(server.white, "Go ahead", warning)
    assert WARNED in private(again) and "`24/23 6/3`" in text(server.latest())
    await server.click(server.white, "Go ahead", again.response)
    assert await own_plays(server) == ["24/23 6/3"]


async def test_the_tutor_gives_a_cube_blunders_reason_in_winning_chances(server):
    await play_tutored(server, length=7)
    await server.arrange((2, 1), position=CLEAR_DOUBLE, phase=Phase.ROLL)
    warning = await tap(server, "Roll")
    assert "it is better to double first" in text(warning) and "69.4%" in text(warning)
    await server.click(server.white, "Go ahead", warning)
    assert (await server.state()).cube.value == 1 and (await server.state()).phase is not Phase.DOUBLED


@pytest.mark.parametrize(
    ("mine", "theirs", "phase", "command", "action"),
    [
        ({6: 2}, {1: 2}, Phase.ROLL, "double", Double),
        ({1: 2, 2: 1}, {6: 6}, Phase.DOUBLED, "accept", Take),
        ({6: 6}, {1: 2, 2: 1}, Phase.DOUBLED, "decline", Pass),
    ],
)
async def test_any_cube_blunder_can_be_made_all_the_same(server, mine, theirs, phase, command, action):
    await play_tutored(server, length=7)
    on_roll = Color.RED if phase is Phase.DOUBLED else Color.WHITE
    await server.arrange(position=Position.of(mine, theirs), phase=phase, on_roll=on_roll)
    warning = await server.slash(server.white, command)
    assert WARNED in private(warning)
    await server.click(server.white, "Go ahead", answer(warning))
    assert action(Color.WHITE) in [each.action for each in await log.entries(server.db, await server.record())]


async def test_the_tutor_says_nothing_of_a_position_that_is_live_in_a_rated_match(server):
    rated, position = server.guild.create_text_channel("rated"), Position.of({13: 5, 8: 5, 6: 5}, {24: 2, 6: 13})
    await server.start(channel=rated)
    await play_tutored(server)
    await server.arrange(position=position, dice=(3, 1))
    assert WARNED in private(await server.slash(server.white, "move", play="6/3 6/5"))
    await server.arrange(channel=rated, position=position, dice=(3, 1))
    assert not (await server.slash(server.white, "move", play="6/3 6/5")).response.ephemeral


async def test_the_tutor_lets_a_good_play_through(server):
    await play_tutored(server)
    assert not (await server.slash(server.white, "move", play="8/5 6/5")).response.ephemeral
