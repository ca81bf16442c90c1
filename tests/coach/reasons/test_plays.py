import random

import pytest

from bot.coach.advice import Chances
from bot.coach.reasons.next_roll import shots
from bot.coach.reasons.plays import MAX_CHARACTERS, NO_REASON, explain_play, merits
from engine.plays import legal_plays
from engine.position import STARTING_POSITION, Position
from tests.coach.positions import play
from tests.coach.reasons.recount import KINDS, recount
from tests.support.games import random_turns

MIDDLE_GAME = Position.of({23: 2, 13: 2, 11: 2, 8: 2, 6: 2, 5: 1, 4: 3, 2: 1}, {18: 2, 13: 1, 6: 3, 5: 3, 4: 5, 1: 1})

# What random play seldom reaches.
RARE = [
    (Position.of({8: 2, 6: 4, 5: 3, 4: 3, 3: 3}, {24: 2, 6: 5, 5: 4, 4: 4}), (2, 1)),
    (Position.of({8: 2, 6: 4, 5: 3, 4: 3, 3: 3}, {24: 2, 6: 5, 5: 4, 4: 4}), (4, 3)),
    (Position.of({24: 1, 13: 4, 8: 4, 6: 6}, {13: 5, 7: 2, 6: 2, 5: 2, 4: 2, 8: 2}), (2, 1)),
    (Position.of({24: 1, 20: 2, 13: 4, 8: 3, 6: 5}, {9: 2, 8: 3, 6: 4, 4: 3, 3: 3}), (6, 5)),
    (Position.of({24: 2, 20: 1}, {6: 2, 13: 2}), (5, 4)),
    (Position.of({14: 1, 7: 1}, {13: 2, 6: 5}), (2, 1)),
    (Position.of({14: 1, 7: 1, 6: 9}, {13: 2}), (2, 1)),
    (Position.of({14: 1, 8: 1, 3: 5, 2: 4, 1: 4}, {13: 2, 6: 5, 5: 4, 4: 4}), (5, 4)),
    (Position.of({22: 2, 13: 2, 6: 5, 5: 6}, {1: 4}), (5, 2)),
    (Position.of({11: 1, 9: 1, 6: 5, 5: 4, 4: 4}, {1: 4}), (3, 2)),
    (Position.of({6: 1, 4: 1, 2: 1}, {2: 3}), (5, 2)),
]


def choices(seed):
    """Each position with a few of its plays."""
    rng = random.Random(seed)
    for position, dice in [*rng.sample(list(random_turns(seed, matches=4)), 70), *RARE]:
        plays = legal_plays(position, dice)
        yield position, rng.sample(plays, min(len(plays), 5 if (position, dice) in RARE else 2))


def test_every_kind_of_fact_agrees_with_an_independent_count():
    checked = {
        recount(merit, position, this.result, other.result)
        for position, plays in choices(seed=3)
        for this in plays
        for other in plays
        for merit in merits(position, this.result, other.result)
    }
    assert checked == KINDS


def test_any_two_plays_get_whole_sentences_that_lead_with_a_gain():
    chances = Chances(0.51, 0.21, 0.01, 0.2, 0.01), Chances(0.5, 0.31, 0.01, 0.1, 0.01)
    for position, plays in choices(seed=4):
        if len(plays) > 1:
            made, best = plays[:2]
            text, gains = explain_play(position, made, best, chances), merits(position, best.result, made.result)
            assert text.startswith(f"The best play {gains[0].gain}" if gains else f"{NO_REASON} It ")
            assert text.endswith(".") and "  " not in text and len(text) <= MAX_CHARACTERS


@pytest.mark.parametrize(("distance", "rolls"), [(1, 11), (2, 12), (6, 17), (7, 6), (11, 2), (12, 3), (13, 0)])
def test_shots_follow_the_standard_table(distance, rolls):
    assert shots(Position.of({1 + distance: 1}, {24: 1})) == rolls


def test_blocked_and_bar_bound_shots_are_not_counted():
    assert shots(Position.of({12: 1, 7: 2, 6: 2}, {24: 1})) == 0
    # With two to enter, only 1-1, 4-4 and 6-6 reach it.
    assert shots(Position.of({12: 1}, {25: 2, 14: 1})) == 3


def test_the_weightiest_gain_comes_first_and_the_cost_last():
    made, best = (play(MIDDLE_GAME, (6, 5), text) for text in ("23/12*", "11/6 11/5"))
    assert explain_play(MIDDLE_GAME, made, best) == (
        "The best play leaves no shots instead of 28 and makes the 5-point. In return it does not hit on the 12-point."
    )


@pytest.mark.parametrize(
    ("mine", "theirs", "dice", "made", "best", "opening"),
    [
        ({6: 2, 2: 2, 1: 2}, {1: 9}, (2, 1), "6/5 6/4", "2/off 1/off", "bears off 2 checkers instead of none"),
        ({12: 1, 7: 1}, {1: 9}, (2, 1), "12/9", "12/10 7/6", "needs 1 crossover to get home instead of 2"),
        ({20: 2, 9: 2}, {12: 2}, (6, 6), "20/8(2)", "20/14(2) 9/3(2)", "keeps contact while 10 pips behind"),
    ],
)
def test_a_race_has_reasons_of_its_own(mine, theirs, dice, made, best, opening):
    position = Position.of(mine, theirs)
    text = explain_play(position, play(position, dice, made), play(position, dice, best))
    assert text.startswith(f"The best play {opening}")


def test_a_cost_is_never_named_alone():
    position = Position.of({6: 2, 2: 1}, {1: 9})
    made, best = (play(position, (2, 2), text) for text in ("6/off 2/off", "6/2(2)"))
    assert merits(position, made.result, best.result)
    assert explain_play(position, made, best) == NO_REASON


def test_the_same_play_differs_in_nothing():
    best = play(STARTING_POSITION, (3, 1), "8/5 6/5")
    assert explain_play(STARTING_POSITION, best, best) == "That is the best play."


@pytest.mark.parametrize(
    ("after_best", "gammons_count", "ending"),
    [
        ((0.55, 0.21, 0, 0.1, 0.05), True, "It wins 55.0% of games, not 50.0%."),
        ((0.5, 0.3, 0, 0.1, 0.05), True, "It wins a gammon in 30.0% of games, not 20.0%."),
        ((0.5, 0.2, 0, 0.1, 0.01), True, "It loses a backgammon in 1.0% of games, not 5.0%."),
        ((0.51, 0.2, 0, 0.07, 0.05), True, "51.0% of games, not 50.0%. It loses a gammon in 7.0% of games, not 10.0%."),
        ((0.49, 0.3, 0, 0.1, 0.05), True, "30.0% of games, not 20.0%. That is worth winning 49.0%, not 50.0%."),
        ((0.49, 0.2, 0, 0.1, 0.05), True, "49.0% of games, not 50.0%, but the score and the cube make up for that."),
        ((0.51, 0.4, 0, 0.1, 0.05), False, "It wins 51.0% of games, not 50.0%."),
        ((0.499, 0.2, 0, 0.1, 0.05), True, "Both plays win about 50% of games."),
    ],
)
def test_the_chances_say_where_the_difference_lies(after_best, gammons_count, ending):
    made, best = (play(STARTING_POSITION, (3, 1), text) for text in ("13/9", "8/5 6/5"))
    chances = Chances(0.5, 0.2, 0, 0.1, 0.05), Chances(*after_best)
    assert explain_play(STARTING_POSITION, made, best, chances, gammons_count=gammons_count).endswith(ending)
