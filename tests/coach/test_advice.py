import pytest

from bot.coach.search.boards import native_board
from bot.coach.search.checkers import rank_plays
from bot.coach.search.cube import advise_cube
from engine.color import Color
from engine.plays import legal_plays
from engine.position import STARTING_POSITION, Position
from tests.coach.positions import (
    GAMMON_COMING,
    WINS_14_OF_36,
    WINS_19_OF_36,
    WINS_26_OF_36,
    WINS_34_OF_36,
    play,
    stakes,
)
from tests.support.games import random_turns

both_colours = pytest.mark.parametrize("color", Color)


def test_our_legal_plays_are_bgsages(network):
    import bgsage

    turns = list(random_turns(seed=7, matches=12))
    assert len(turns) > 500
    for position, dice in turns:
        ours = [native_board(each.result) for each in legal_plays(position, dice)] or [native_board(position)]
        assert sorted(ours) == sorted(bgsage.possible_moves(native_board(position), *dice)), (position, dice)


def test_hints_are_the_best_five_in_order_with_the_play_asked_about(network):
    awful = play(STARTING_POSITION, (3, 1), "8/7 6/3")
    ranked = rank_plays(network, STARTING_POSITION, (3, 1), stakes(Color.RED, 7), Color.RED, awful)
    assert (len(ranked), str(ranked[0].play), ranked[-1].play) == (6, "8/5 6/5", awful)
    assert [each.loss for each in ranked] == sorted(ranked[0].equity - each.equity for each in ranked)
    assert ranked[0].chances.win == pytest.approx(0.55, abs=0.01)
    assert ranked[0].chances.win_gammon == pytest.approx(0.17, abs=0.02)


def test_a_blocked_roll_has_no_plays_and_a_winning_one_wins(network):
    assert rank_plays(network, GAMMON_COMING.flipped(), (6, 5), stakes(Color.RED, 7), Color.RED, None) == []
    best = rank_plays(network, Position.of({6: 1, 1: 1}, {1: 1}), (6, 1), stakes(Color.RED, 7), Color.RED, None)
    assert [each.equity for each in best] == pytest.approx([1, -1])


@both_colours
@pytest.mark.parametrize("owner", ["centre", "mine"])
@pytest.mark.parametrize(
    ("position", "wins", "doubles", "takes"),
    [
        (WINS_14_OF_36, 14, False, True),
        (WINS_19_OF_36, 19, True, True),
        (WINS_26_OF_36, 26, True, True),
        (WINS_34_OF_36, 34, True, False),
    ],
)
def test_last_roll_cubes_are_exact_for_money(network, color, owner, position, wins, doubles, takes):
    advice = advise_cube(network, position, stakes(color, 0, owner=owner), color)
    equity = 2 * wins / 36 - 1
    assert (advice.no_double, advice.double_take) == pytest.approx((equity, 2 * equity), abs=0.001)
    assert (advice.should_double, advice.should_take, advice.too_good) == (doubles, takes, False)
    assert min(advice.no_double_loss, advice.double_loss) == min(advice.take_loss, advice.pass_loss) == 0
    assert advice.no_double_loss + advice.double_loss == pytest.approx(abs(min(2 * equity, 1) - equity), abs=0.001)
    assert advice.take_loss + advice.pass_loss == pytest.approx(abs(2 * equity - 1), abs=0.001)


@both_colours
@pytest.mark.parametrize("rules", [{"owner": "theirs"}, {"mine": 6, "crawford": True}, {"mine": 5, "owner": "mine"}])
def test_a_cube_that_cannot_be_turned_is_never_advised(network, color, rules):
    advice = advise_cube(network, WINS_34_OF_36, stakes(color, 7, **rules), color)
    assert (advice.should_double, advice.too_good, advice.no_double_loss) == (False, False, 0)


@both_colours
def test_the_score_moves_the_take_point(network, color):
    # 28% is a take for money, and short of the 32% needed at 2-away, 2-away.
    assert not advise_cube(network, WINS_26_OF_36, stakes(color, 7, 5, 5), color).should_take


@both_colours
def test_a_likely_gammon_is_too_good_unless_jacoby_forbids_it(network, color):
    assert advise_cube(network, GAMMON_COMING, stakes(color, 0), color).too_good
    assert advise_cube(network, GAMMON_COMING, stakes(color, 0, owner="mine", jacoby=True), color).too_good
    cash = advise_cube(network, GAMMON_COMING, stakes(color, 0, jacoby=True), color)
    assert cash.should_double and not cash.should_take


@both_colours
def test_an_underdogs_double_is_beavered(network, color):
    advice = advise_cube(network, WINS_14_OF_36, stakes(color, 0, beavers=True), color)
    assert advice.should_beaver and advice.beaver_loss == 0
    assert (advice.double_loss, advice.take_loss) == pytest.approx((3 * 8 / 36, 2 * 8 / 36), abs=0.001)


@pytest.mark.parametrize("color", [Color.RED, pytest.param(Color.WHITE, marks=pytest.mark.slow)])
def test_gammon_go_and_gammon_save_open_differently(network, color):
    def best(mine, theirs):
        at_score = stakes(color, 5, mine, theirs, crawford=True)
        return str(rank_plays(network, STARTING_POSITION, (4, 3), at_score, color, None)[0].play)

    assert sorted(best(3, 4).split()) == ["13/10", "13/9"]
    assert "24/" in best(4, 3)


def test_an_impossible_score_is_refused_and_a_very_long_match_is_not(network):
    with pytest.raises(ValueError, match="already over"):
        advise_cube(network, WINS_26_OF_36, stakes(Color.RED, 5, 5), Color.RED)
    assert advise_cube(network, WINS_26_OF_36, stakes(Color.RED, 64), Color.RED).should_double
