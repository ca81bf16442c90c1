import random
import re
from itertools import permutations

import pytest

from bot.coach.advice import Chances
from bot.coach.jargon import Jargon, Reason
from bot.coach.reasons.fitting import MAX_CHARACTERS
from bot.coach.reasons.next_roll import shots
from bot.coach.reasons.plays import NO_REASON, balance, merits, play_reason
from engine.plays import legal_plays
from engine.position import STARTING_POSITION, Position
from tests.coach.positions import play
from tests.coach.reasons.recount import KINDS, numbers, recount
from tests.coach.reasons.wordy import WORDY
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


# The English that each term stands for. Only this test may look for it.
WORDS = {
    Jargon.SHOT: "shot",
    Jargon.BLOT: "blot",
    Jargon.PIP: "pip",
    Jargon.HIT: r"hit|the bar|enter",
    Jargon.MADE_POINT: "make",
    Jargon.HOME_BOARD: "home|board",
    Jargon.OUTFIELD: "outfield",
    Jargon.BEAR_OFF: "bears off|checker off",
    Jargon.DIRECT_NUMBER: "direct",
    Jargon.DUPLICATION: "duplicate",
    Jargon.BUILDER: "builder",
    Jargon.SPARE: "spare|strips",
    Jargon.SLOT: "slot",
    Jargon.COVER: "to cover",
    Jargon.PRIME: "prime",
    Jargon.ATTACK_ZONE: "zone",
    Jargon.BURY: "bur[yi]",
    Jargon.BACK_CHECKER: "back checker|splits",
    Jargon.ANCHOR: "anchor",
    Jargon.CONTACT: "contact",
    Jargon.CLEAR: "clear",
    Jargon.CROSSOVER: "crossover",
    Jargon.WASTE: "waste|gap",
    Jargon.GAMMON: "gammon",
}
CHANCES = Chances(0.51, 0.21, 0.01, 0.2, 0.01), Chances(0.5, 0.31, 0.01, 0.1, 0.01)


def compare(seed, positions):
    """Pairs of plays, each with its position, what the second has over the first, and the reason that says so."""
    rng, found = random.Random(seed), []
    for position, dice in [*rng.sample(list(random_turns(seed, matches=positions // 10)), positions), *RARE]:
        plays = legal_plays(position, dice)
        for made, best in permutations(rng.sample(plays, min(len(plays), 4 if (position, dice) in RARE else 2)), 2):
            reason = play_reason(position, made, best, CHANCES)
            found.append((position, made, best, merits(position, best.result, made.result), reason))
    return found


@pytest.fixture(scope="module", params=[0, pytest.param(200, marks=pytest.mark.slow)])
def comparisons(request):
    """The first sample has every kind of fact in it."""
    return compare(9, 30) + (compare(3, request.param) if request.param else [])


def test_every_kind_of_fact_agrees_with_an_independent_count(comparisons):
    checked = {
        recount(merit, position, best.result, made.result)
        for position, made, best, gains, _ in comparisons
        for merit in gains
    }
    assert checked == KINDS


def test_any_two_plays_get_whole_sentences_that_lead_with_a_gain(comparisons):
    for *_, gains, reason in comparisons:
        text = str(reason.text)
        assert text.startswith(f"The best play's gains: {gains[0].gain!s}" if gains else f"{NO_REASON!s} It ")
        assert text.endswith(".") and "  " not in text and len(text) <= MAX_CHARACTERS


def test_a_wordier_language_drops_the_lightest_facts_until_the_reason_fits(comparisons):
    shortened = 0
    for position, made, best, gains, reason in comparisons:
        text, found = WORDY.word(reason.text), balance(position, made, best)
        assert len(text) <= MAX_CHARACTERS and WORDY.word(gains[0].gain if gains else NO_REASON) in text
        for facts in ([each.gain for each in found.gains], [each.cost for each in found.costs]):
            kept = [WORDY.word(each) in text for each in facts]
            assert kept == sorted(kept, reverse=True)
        shortened += text.count("it ") < str(reason.text).count("it ")
    assert shortened > 30


def test_for_the_opponent_every_point_is_renumbered_and_no_count_is(comparisons):
    def split(fact):
        points = r"\d+-point|points? \d+(?:(?:,| and| or) \d+)+"
        return sorted(numbers(" ".join(re.findall(points, str(fact))))), re.sub(points, "@", str(fact))

    for _, _, _, gains, _ in comparisons:
        for merit in gains:
            turned = merit.for_opponent()
            for own, theirs in ((merit.gain, turned.gain), (merit.cost, turned.cost)):
                points, rest = split(own)
                assert split(theirs) == (sorted(25 - each for each in points), rest)


def test_a_reason_names_every_term_that_it_uses(comparisons):
    for *_, gains, reason in comparisons:
        for each in (reason, *(Reason(f"{merit.gain!s} {merit.cost!s}", merit.jargon) for merit in gains)):
            assert not [
                term for term, words in WORDS.items() if re.search(words, str(each.text)) and term not in each.jargon
            ]


def test_no_cost_is_about_a_point_that_a_gain_has_praised(comparisons):
    def points(text):
        """Where a hit would land is no verdict on that point."""
        named = r"(?:the \d+-point|points? \d+(?:(?:,| and| or) \d+)+)"
        return set(numbers(" ".join(re.findall(named, re.sub(rf"\(.*?\)|(hits?|blot) on {named}", "", text)))))

    texts = [str(reason.text) for *_, reason in comparisons]
    parts = [each.split(" Its costs: ") for each in texts if "Its costs" in each]
    assert len(parts) > 30
    assert not [(gains, costs) for gains, costs in parts if points(gains) & points(costs)]


def test_checkers_that_are_called_buried_are_not_also_missed_for_the_point_that_they_make():
    position = Position.of({23: 4, 10: 2, 8: 1, 6: 1, 5: 2, 4: 1, 3: 3, 2: 1}, {9: 1, 6: 2, 5: 4, 4: 3, 3: 3, 1: 2})
    made, best = (play(position, (6, 4), text) for text in ("8/2 6/2", "10/6 10/4"))
    assert "it does not make the 2-point" in [str(each.cost) for each in merits(position, made.result, best.result)]
    assert str(play_reason(position, made, best).text).endswith("; it avoids burying 2 checkers on the 2-point.")


@pytest.mark.parametrize(("distance", "rolls"), [(1, 11), (2, 12), (6, 17), (7, 6), (11, 2), (12, 3), (13, 0)])
def test_shots_follow_the_standard_table(distance, rolls):
    assert shots(Position.of({1 + distance: 1}, {24: 1})) == rolls


def test_blocked_and_bar_bound_shots_are_not_counted():
    assert shots(Position.of({12: 1, 7: 2, 6: 2}, {24: 1})) == 0
    # With two to enter, only 1-1, 4-4 and 6-6 reach it.
    assert shots(Position.of({12: 1}, {25: 2, 14: 1})) == 3


def test_the_weightiest_gain_comes_first_and_the_cost_last():
    made, best = (play(MIDDLE_GAME, (6, 5), text) for text in ("23/12*", "11/6 11/5"))
    assert str(play_reason(MIDDLE_GAME, made, best).text) == (
        "The best play's gains: it leaves 0 shots instead of 28; it makes the 5-point. "
        "Its costs: it does not hit on the 12-point."
    )


@pytest.mark.parametrize(
    ("mine", "theirs", "dice", "made", "best", "opening"),
    [
        ({6: 2, 2: 2, 1: 2}, {1: 9}, (2, 1), "6/5 6/4", "2/off 1/off", "bears off 2 checkers instead of 0"),
        ({12: 1, 7: 1}, {1: 9}, (2, 1), "12/9", "12/10 7/6", "needs 1 crossover to get home instead of 2"),
        ({20: 2, 9: 2}, {12: 2}, (6, 6), "20/8(2)", "20/14(2) 9/3(2)", "keeps contact while 10 pips behind"),
    ],
)
def test_a_race_has_reasons_of_its_own(mine, theirs, dice, made, best, opening):
    position = Position.of(mine, theirs)
    text = str(play_reason(position, play(position, dice, made), play(position, dice, best)).text)
    assert text.startswith(f"The best play's gains: it {opening}")


def test_a_cost_is_never_named_alone():
    position = Position.of({6: 2, 2: 1}, {1: 9})
    made, best = (play(position, (2, 2), text) for text in ("6/off 2/off", "6/2(2)"))
    assert merits(position, made.result, best.result)
    assert str(play_reason(position, made, best).text) == str(NO_REASON)


def test_the_same_play_differs_in_nothing():
    best = play(STARTING_POSITION, (3, 1), "8/5 6/5")
    assert str(play_reason(STARTING_POSITION, best, best).text) == "That is the best play."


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
    assert str(play_reason(STARTING_POSITION, made, best, chances, gammons_count=gammons_count).text).endswith(ending)


def test_a_try_for_an_anchor_is_not_answered_with_the_anchor_that_it_leaves():
    made, best = (play(STARTING_POSITION, (6, 3), each) for each in ("8/2 6/3", "24/18 13/10"))
    text = str(play_reason(STARTING_POSITION, made, best).text)
    assert "to try for an anchor" in text and "gives up the anchor" not in text
