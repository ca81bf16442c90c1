import random
import re
from itertools import product

import pytest

from bot.club.study.puzzles import built_in
from bot.coach.advice import Chances, Window
from bot.coach.coach import Coach
from bot.coach.errors import CoachError
from bot.coach.reasons.cube import Standing, cube_reason, standing, worded
from bot.coach.reasons.fitting import MAX_CHARACTERS
from bot.coach.search.cube import advise_cube
from bot.coach.search.situation import Situation
from bot.coach.search.window import doubling_window
from bot.model.study.puzzles import CubeChoice
from engine.color import Color
from engine.formats.positions.setups import Setup
from engine.position import STARTING_POSITION
from tests.coach.positions import GAMMON_COMING, WINS_19_OF_36, stakes
from tests.coach.reasons.wordy import WORDY
from tests.coach.shared import SharedCoach
from tests.support.coach import needs_evaluator

RED = Color.RED
MONEY = stakes(RED, 0)
# Winning chances in the Kazaross XG2 table: 1-away against 2-away and 4-away in the Crawford game, and the rest.
AHEAD_1_2, AHEAD_1_4, AHEAD_2_3 = 0.6774, 0.8144, 0.5995


def plain(win):
    return Chances(win, 0, 0, 0, 0)


def window(network, at, chances, position=STARTING_POSITION):
    return doubling_window(network, position, Situation(at, RED), chances)


def test_the_last_roll_for_money_has_the_textbook_window(network):
    found = window(network, MONEY, plain(19 / 36), WINS_19_OF_36)
    assert (found.opens, found.doubling_point, found.take_point) == pytest.approx((0.5, 0.5, 0.25))


def test_gammons_raise_the_take_point_by_janowskis_formula(network):
    found = window(network, MONEY, Chances(0.7, 0.35, 0, 0.03, 0))
    takers_win, takers_loss = 1 + 0.03 / 0.3, 1 + 0.35 / 0.7
    assert found.take_point == pytest.approx((takers_loss - 0.5) / (takers_win + takers_loss + 0.68 / 2))
    assert found.gammonless_take_point == pytest.approx(0.5 / (2 + 0.68 / 2))


def test_at_2_away_each_the_take_point_is_what_a_pass_leaves(network):
    assert window(network, stakes(RED, 5, 3, 3), plain(0.6)).take_point == pytest.approx(1 - AHEAD_1_2, abs=0.001)


def test_a_leader_at_2_away_must_expect_the_redouble(network):
    found = window(network, stakes(RED, 5, 3, 1), plain(0.7))
    assert found.take_point == pytest.approx(1 - AHEAD_1_4, abs=0.001)
    assert found.opens == pytest.approx(AHEAD_2_3 / (AHEAD_2_3 + 1 - AHEAD_1_4), abs=0.001)


@pytest.mark.parametrize("win", [0, 1])
@pytest.mark.parametrize("at", [MONEY, stakes(RED, 0, jacoby=True, beavers=True), stakes(RED, 5, 3, 1)])
def test_a_settled_game_still_has_a_window(network, at, win):
    found = window(network, at, plain(win))
    assert 0 < found.opens <= found.doubling_point <= found.cash_point <= found.too_good <= 1


@needs_evaluator
async def test_the_words_follow_the_chances_through_the_window():
    coach, gammonish = SharedCoach(), Chances(0.9, 0.6, 0, 0.01, 0)
    for at, doubled, chances, words in [
        (MONEY, False, plain(0.45), "below the window"),
        (MONEY, False, plain(0.6), "runs from about 50% to 79% wins. That is low in the window"),
        (MONEY, False, plain(0.69), "near the usual mark for doubling, 68%"),
        (MONEY, False, plain(0.74), "high in the window"),
        (MONEY, False, plain(0.78), "about the top"),
        (MONEY, False, plain(0.95), "should pass"),
        (MONEY, False, gammonish, "too good"),
        (stakes(RED, 0, jacoby=True), False, gammonish, "should pass"),
        (stakes(RED, 5, 1, 4), False, plain(0.4), "risks nothing"),
        (
            stakes(RED, 9, 1, 3, "mine"),
            False,
            plain(0.4),
            "against 6-away, with the cube on 2. The doubling window",
        ),
        (stakes(RED, 9, 1, 3), True, plain(0.7), "White wins 30.0% of games. It is 6-away against 8-away. The take"),
        (MONEY, True, plain(0.7), "money play. The take point is about 21%. That is enough wins to take."),
        (MONEY, True, plain(0.79), "so near the take point"),
        (MONEY, True, gammonish, "a gammon in 1.0% and loses one in 60.0%"),
        (MONEY, True, gammonish, "about 38% with these gammons (21% without any). That is too few wins to take."),
        (stakes(RED, 0, beavers=True), True, plain(0.5), "even to beaver, which needs about 43%"),
    ]:
        assert words in str(
            (await cube_reason(coach, Setup(STARTING_POSITION, RED, at, doubled=doubled), chances, member=1)).text
        )


def claims_hold(text):
    """Whether the last sentence is true of the figures that come before it."""
    win, (*_, last) = float(re.search(r"wins ([\d.]+)% of", text)[1]), text.split(". ")
    if marks := re.search(r"from about (\d+)% to (\d+)% wins", text):
        low, high = map(int, marks.groups())
        claims = {"below": win < low, "in the window": low <= win <= high, "past the top": win > high}
        claims["about the top"] = abs(win - high) <= 2.05
    else:
        needed = int(re.search(r"take point is about (\d+)%", text)[1])
        claims = {"too few": win < needed, "enough": win > needed, "so near": abs(win - needed) <= 2.05}
    return all(is_true for words, is_true in claims.items() if words in last)


def test_no_chances_are_put_on_the_wrong_side_of_a_mark_as_it_is_printed(network):
    rng, said = random.Random(1), set()
    for at in (MONEY, stakes(RED, 5, 3, 1), stakes(RED, 7, 1, 4), stakes(RED, 9, 1, 3, "mine")):
        for share, doubled in product((0, 0.2, 0.6), (False, True)):
            found = window(network, at, Chances(0.7, 0.7 * share, 0, 0.03, 0))
            marks = found.opens, found.doubling_point, found.cash_point, found.too_good
            for win in (min(mark + rng.uniform(-0.03, 0.03), 1) for mark in marks * 15):
                setup, chances = Setup(STARTING_POSITION, RED, at, doubled=doubled), Chances(win, win * share, 0, 0, 0)
                assert claims_hold(text := str(worded(setup, chances, found).text)), text
                said.add(standing(setup, chances, found))
    assert said >= {Standing.BELOW, Standing.LOW, Standing.TOP, Standing.PAST, Standing.NEAR_TOO_GOOD, Standing.PASS}


def test_a_wordier_language_drops_the_score_and_then_the_gammons_but_never_the_verdict():
    setup, found = Setup(STARTING_POSITION, RED, stakes(RED, 9, 1, 3, "mine")), Window(0.45, 0.7, 0.8, 0.95, 0.2, None)
    for win, has_gammons in ((0.4, True), (0.6, False)):
        reason = worded(setup, Chances(win, 0.2, 0, 0.1, 0), found).text
        english, text = str(reason), WORDY.word(reason)
        assert "-away" in english and "-away" not in text and ("gammon" in text) == has_gammons
        assert len(text) <= MAX_CHARACTERS and " ".join(text.split()).endswith(english.split(". ")[-1])


def test_a_hair_short_of_the_printed_top_is_not_past_it():
    found = Window(0.45, 0.62, 0.716, 0.73, 0.22, None)
    text = str(worded(Setup(STARTING_POSITION, RED, MONEY), Chances(0.719, 0.4, 0, 0, 0), found).text)
    assert "wins 71.9%" in text and "to 72% wins" in text and "past" not in text


def test_figures_that_point_away_from_the_verdict_are_not_offered_as_its_reason(network):
    setup, found = Setup(STARTING_POSITION, RED, MONEY), window(network, MONEY, plain(0.6))
    assert "waiting pays more" in str(worded(setup, plain(0.6), found, CubeChoice.NO_DOUBLE).text)
    assert str(worded(setup, plain(0.6), found, CubeChoice.DOUBLE).text).endswith("to be an exception.")


@pytest.mark.parametrize("part", [slice(2), pytest.param(slice(2, None), marks=pytest.mark.slow)], ids=["some", "rest"])
def test_the_figures_of_a_built_in_cube_puzzle_point_to_its_answer(network, part):
    for puzzle in [each for each in built_in() if each.choices][part]:
        position, at, color = puzzle.setup.position, puzzle.setup.stakes, puzzle.setup.on_roll
        chances = advise_cube(network, position, at, color).chances
        found = doubling_window(network, position, Situation(at, color), chances)
        assert standing(puzzle.setup, chances, found).choice is puzzle.best, puzzle


@needs_evaluator
async def test_chances_that_were_not_kept_are_asked_for():
    coach = SharedCoach()
    assert "wins 52.8% of games" in str(
        (await cube_reason(coach, Setup(WINS_19_OF_36, RED, MONEY), None, member=1)).text
    )
    assert "too good" in str((await cube_reason(coach, Setup(GAMMON_COMING, RED, MONEY), None, member=1)).text)


async def test_only_a_live_cube_needs_the_evaluator():
    crawford = Setup(STARTING_POSITION, RED, stakes(RED, 5, 1, 4, crawford=True))
    assert str((await cube_reason(Coach.absent(), crawford, None, member=1)).text).endswith(
        "(the Crawford game has no cube)."
    )
    with pytest.raises(CoachError):
        await cube_reason(Coach.absent(), Setup(STARTING_POSITION, RED, MONEY), plain(0.7), member=1)
