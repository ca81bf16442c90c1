import pytest

from bot.demo.stage import buttons_of, menus_of
from engine import Position
from engine.color import Color
from engine.match import Phase
from tests.support.club import button_id, labels, private, text


def moves(message):
    return [label for label in labels(message) if "/" in label]


def rolling_buttons(server):
    return [label for label in labels(server.latest()) if label.endswith("for me")]


async def quickly(server, *wanted):
    """Every tap is made on the picture as it is now."""
    board = server.latest()
    for custom_id in [button_id(board, label) for label in wanted]:
        result = await server.forge_click(server.white, custom_id, board)
    return result


async def test_whole_plays_are_offered_once_few_remain(server):
    await server.start((6, 5))
    assert len(moves(server.latest())) == 7
    await server.click(server.white, "24/13")
    assert labels(server.latest())[:2] == ["Confirm", "Undo"]
    await server.click(server.white, "Undo")
    assert len(moves(server.latest())) == 7


async def test_doubles_offer_pairs(server):
    await server.start()
    await server.arrange(dice=(4, 4))
    await server.click(server.white, "13/9(2)")
    await server.click(server.white, "24/20(2)")
    assert "`24/20(2) 13/9(2)`" in text(server.latest())


async def test_without_confirm_the_tap_that_completes_the_play_makes_it_and_looks_final(server):
    await server.slash(server.white, "preferences", confirm=False)
    await server.start()
    assert not [each for each in buttons_of(server.latest()) if each.style.name == "success"]
    await server.click(server.white, "8/5")
    assert {each.style.name for each in buttons_of(server.latest()) if "/" in each.label} == {"success"}
    await server.click(server.white, "6/5")
    assert (await server.state()).on_roll is Color.RED


async def test_among_steps_one_that_makes_the_play_is_marked(server):
    await server.slash(server.white, "preferences", confirm=False)
    await server.start()
    await server.arrange(dice=(2, 2))
    await server.click(server.white, "13/11(2)")
    shown = {each.label: (each.style.name, each.emoji and each.emoji.name) for each in buttons_of(server.latest())}
    assert (shown["6/4"], shown["6/4(2)"]) == (("primary", None), ("success", "✔️"))


@pytest.mark.parametrize("confirm", [True, False])
@pytest.mark.parametrize(
    ("dice", "tapped", "shown"),
    [
        ((3, 1), ["8/5", "6/5"], "`8/5 6/5`"),
        ((4, 4), ["13/9", "13/9"], "`13/9(2)`"),
        ((3, 1), ["8/5", "13/10"], "`8/5`"),
    ],
)
async def test_quick_taps_all_count_if_they_are_still_legal_and_commit_nothing(server, confirm, dice, tapped, shown):
    await server.slash(server.white, "preferences", confirm=confirm)
    await server.start()
    await server.arrange(dice=dice)
    await quickly(server, *tapped)
    assert shown in text(server.latest())
    assert (await server.state()).on_roll is Color.WHITE


async def test_a_final_tap_on_an_outdated_picture_commits_nothing(server):
    await server.slash(server.white, "preferences", confirm=False)
    await server.start()
    await server.click(server.white, "8/5")
    await quickly(server, "Undo", "6/5")
    assert (await server.state()).on_roll is Color.WHITE


async def test_a_second_confirm_is_ignored_in_silence(server):
    await server.start()
    await quickly(server, "8/5", "6/5")
    second = await quickly(server, "Confirm", "Confirm")
    assert (second.deferred, second.followups) == (True, [])


async def test_an_undo_too_many_lands_on_undo(server):
    await server.start()
    for label in ("8/5", "6/5", "Undo", "Undo"):
        await server.click(server.white, label)
        assert server.latest().components[-1].children[0].label == "Undo"


async def test_an_old_board_loses_its_buttons_without_an_upload(server):
    await server.start()
    await quickly(server, "8/5", "6/5")
    before = server.uploads()
    await server.click(server.white, "Confirm")
    old = server.public()[-2]
    assert (server.uploads() - before, labels(old), len(old.attachments)) == (1, [], 1)
    assert "tapped `8/5 6/5`" in text(old)


async def test_a_crowded_board_with_an_offer_still_fits(server):
    await server.start(length=7, rated=False)
    await server.arrange(position=Position.of(dict.fromkeys(range(8, 18), 1) | {8: 6}, {20: 15}), dice=(2, 1))
    await server.slash(server.red, "resign", what="single")
    assert len(menus_of(server.latest())) == 2
    assert len(server.latest().components) <= 5


async def test_roll_for_me_lasts_until_it_is_stopped_or_the_game_ends(server):
    await server.start(length=7)
    await server.slash(server.white, "move", play="8/5 6/5")
    await server.click(server.red, "Roll for me")
    assert rolling_buttons(server) == ["Stop rolling for me"]
    await server.type_turn()
    assert rolling_buttons(server) == ["Roll for me"], "these are White's"
    for _ in range(2):
        await server.type_turn()
    assert ((await server.state()).on_roll, (await server.state()).phase) == (Color.RED, Phase.PLAY)
    assert sum("**roll** or" in text(each) for each in server.public()) == 0
    assert "do not roll themselves" in private(await server.click(server.red, "Stop rolling for me"))
    assert not rolling_buttons(server)
    await server.type_turn()
    assert rolling_buttons(server) == ["Roll for me"]
    for _ in range(2):
        await server.type_turn()
    assert (await server.state()).phase is Phase.ROLL

    await server.slash(server.red, "roll", for_me=True)
    server.rolls[(await server.state()).rolls + 1] = (3, 1)
    await server.slash(server.red, "resign", what="backgammon")
    await server.type_turn()
    assert ((await server.state()).on_roll, (await server.state()).phase) == (Color.RED, Phase.ROLL)


@pytest.mark.parametrize(("length", "phase"), [(1, Phase.PLAY), (7, Phase.ROLL)])
async def test_bearing_off_is_done_for_those_who_ask_and_stops_for_the_cube(server, length, phase):
    await server.slash(server.red, "preferences", auto_bear_off=True)
    await server.start(length=length)
    await server.arrange((3, 1), (2, 1), position=Position.of({6: 5, 8: 10}, {6: 5, 3: 5, 1: 5}), dice=(2, 1))
    await server.slash(server.white, "move", play="8/5")
    assert (await server.state()).phase is phase
    if phase is Phase.ROLL:
        await server.slash(server.red, "roll")
    assert (await server.state()).seen_by(Color.RED).mine[0] == 2


async def test_a_play_that_hides_a_die_shows_both(server):
    await server.start()
    await server.arrange((6, 5), position=Position.of({4: 1, 1: 2}, {6: 5, 8: 10}), dice=(3, 2))
    await server.slash(server.white, "move", play="4/2 2/off")
    assert "`21/off` (both dice: 21/" in text(server.latest())


async def test_a_single_game_says_what_saved_the_gammon(server):
    await server.start(length=7)
    await server.arrange((2, 1), phase=Phase.ROLL, position=Position.of({1: 1}, {6: 13}))
    await server.slash(server.white, "roll")
    assert "**Red** saved the gammon by bearing off 2 checkers" in text(server.public()[-2])
