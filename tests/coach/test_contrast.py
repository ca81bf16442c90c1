import pytest

from bot.coach.contrast import contrast, shots
from engine.plays import legal_plays
from engine.position import STARTING_POSITION, Position
from tests.coach.positions import play
from tests.support.games import random_turns


@pytest.mark.parametrize(("distance", "rolls"), [(1, 11), (2, 12), (6, 17), (7, 6), (11, 2), (12, 3), (13, 0)])
def test_shots_follow_the_standard_table(distance, rolls):
    assert shots(Position.of({1 + distance: 1}, {24: 1})) == rolls


def test_blocked_and_bar_bound_shots_are_not_counted():
    assert shots(Position.of({12: 1, 7: 2, 6: 2}, {24: 1})) == 0
    # With two to enter, only 1-1, 4-4 and 6-6 reach it.
    assert shots(Position.of({12: 1}, {25: 2, 14: 1})) == 3


@pytest.mark.parametrize(
    ("mine", "theirs", "dice", "made", "best", "sentence"),
    [
        ({8: 3, 6: 3}, {24: 1, 6: 5}, (3, 1), "8/4", "8/5 6/5", "makes the 5-point and leaves no shots instead of 14"),
        ({9: 1, 3: 2}, {20: 1}, (4, 2), "9/5*/3", "9/3", "does not hit on the 5-point"),
        ({6: 2, 2: 2, 1: 2}, {1: 9}, (2, 1), "6/5 6/4", "2/off 1/off", "bears off 2 checkers instead of none"),
        ({12: 1, 7: 1}, {1: 9}, (2, 1), "12/9", "12/10 7/6", "leaves 1 checker instead of 2 to bring home"),
        ({20: 2, 9: 2}, {12: 2}, (6, 6), "20/14(2) 9/3(2)", "20/8(2)", "breaks contact while 10 pips behind"),
        ({6: 1, 5: 1}, {1: 9}, (2, 1), "6/3", "5/2", "more on the 2- and 6-points, fewer on the 3- and 5-points"),
    ],
)
def test_the_sentence_says_what_differs(mine, theirs, dice, made, best, sentence):
    position = Position.of(mine, theirs)
    assert sentence in contrast(position, play(position, dice, made), play(position, dice, best))


def test_the_same_play_differs_in_nothing():
    best = play(STARTING_POSITION, (3, 1), "8/5 6/5")
    assert contrast(STARTING_POSITION, best, best) == "That is the best play."


def test_any_two_plays_get_a_whole_sentence():
    for position, dice in random_turns(seed=11, matches=2):
        if len(plays := legal_plays(position, dice)) > 1:
            sentence = contrast(position, plays[0], plays[-1])
            assert sentence.startswith("The best play ") and sentence.endswith(".")
            assert "the point" not in sentence and "  " not in sentence and len(sentence) < 250
