import random
from dataclasses import replace
from functools import cache, partial

import pytest

from bot.coach.rolls import ROLLS
from bot.coach.search.certainty import certain_loss
from bot.coach.search.checkers import PlaySearch
from bot.coach.search.misjudgement import MISJUDGEMENTS
from bot.coach.search.opponent import decide
from bot.coach.search.situation import Situation
from bot.model.levels import Level
from engine.actions import AcceptResignation, Double, Move, OfferResignation, Pass, RefuseResignation, Roll, Take, Win
from engine.color import Color
from engine.dice import roll
from engine.match import Match, Phase, loss_now
from engine.plays import legal_plays
from engine.position import STARTING_POSITION, Position
from engine.rules import apply, automatic_action
from tests.coach.positions import GAMMON_COMING, WINS_14_OF_36, WINS_26_OF_36, WINS_34_OF_36, play, state
from tests.support.games import random_turns

BEST = Level.WORLD_CLASS
both_colours = pytest.mark.parametrize("color", Color)


@both_colours
@pytest.mark.parametrize("owner", ["centre", "mine", "theirs"])
@pytest.mark.parametrize(
    ("dice", "text"), [((3, 1), "8/5 6/5"), ((4, 2), "8/4 6/4"), ((6, 1), "13/7 8/7"), ((5, 6), "24/13")]
)
def test_opening_plays(network, color, owner, dice, text):
    match = state(color, STARTING_POSITION, owner=owner, dice=dice)
    after = apply(match, decide(network, match, color, BEST))
    assert after.seen_by(color) == play(STARTING_POSITION, dice, text).result


@both_colours
@pytest.mark.parametrize("owner", ["centre", "mine"])
def test_clear_doubles_takes_and_passes(network, color, owner):
    other = color.opponent
    for position, double, answer in [
        (WINS_14_OF_36, None, Take(other)),
        (WINS_26_OF_36, Double(color), Take(other)),
        (WINS_34_OF_36, Double(color), Pass(other)),
        (GAMMON_COMING, None, Pass(other)),
    ]:
        match = state(color, position, owner=owner)
        assert decide(network, match, color, BEST) == double
        assert decide(network, apply(match, Double(color)), other, BEST) == answer


@both_colours
def test_it_rolls_when_the_opponent_owns_the_cube(network, color):
    assert decide(network, state(color, WINS_34_OF_36, owner="theirs"), color, BEST) is None


@both_colours
@pytest.mark.parametrize("level", Level)
def test_the_trailer_doubles_at_once_after_the_crawford_game(network, color, level):
    position = play(STARTING_POSITION, (3, 1), "8/5 6/5").result.flipped()
    match = state(color, position, 7, 3, 6, crawford_played=True)
    assert decide(network, match, color, level) == Double(color)
    assert decide(network, replace(match, crawford=True), color, level) is None


@both_colours
def test_the_leader_uses_the_free_drop_only_when_behind(network, color):
    made = play(STARTING_POSITION, (3, 1), "8/5 6/5").result
    for position, answer in [(made, Pass), (made.flipped(), Take)]:
        match = state(color, position, 7, 5, 6, phase=Phase.DOUBLED, crawford_played=True)
        assert decide(network, match, color.opponent, BEST) == answer(color.opponent)


@both_colours
@pytest.mark.parametrize("level", [Level.BEGINNER, BEST])
@pytest.mark.parametrize("dice", [None, (2, 1)])
@pytest.mark.parametrize("on_roll", [True, False])
@pytest.mark.parametrize(
    ("position", "win", "answer"),
    [
        (GAMMON_COMING, Win.SINGLE, RefuseResignation),
        (GAMMON_COMING, Win.GAMMON, AcceptResignation),
        (STARTING_POSITION, Win.SINGLE, AcceptResignation),
        (Position.of({2: 2}, {18: 5, 6: 10}), Win.SINGLE, RefuseResignation),
        (Position.of({6: 15}, {7: 1, 6: 14}), Win.SINGLE, AcceptResignation),
    ],
)
def test_a_resignation_is_accepted_if_it_is_worth_playing_on(
    network, color, level, dice, on_roll, position, win, answer
):
    match = state(color, position, dice=dice) if on_roll else state(color.opponent, position.flipped(), dice=dice)
    match = apply(match, OfferResignation(color.opponent, win))
    assert decide(network, match, color, level) == answer(color)


def test_dice_already_rolled_decide_whether_a_resignation_is_enough(network):
    for dice, answer in [((6, 5), AcceptResignation), ((2, 1), RefuseResignation)]:
        match = state(Color.RED, Position.of({11: 1, 1: 14}, {1: 1}), dice=dice)
        match = apply(match, OfferResignation(Color.RED, Win.SINGLE))
        assert decide(network, match, Color.WHITE, BEST) == answer(Color.WHITE)


@both_colours
@pytest.mark.parametrize(
    ("mine", "theirs", "fields", "loss"),
    [
        ({1: 5}, {1: 2}, {}, Win.SINGLE),
        ({1: 4}, {1: 2}, {}, None),
        ({1: 4}, {1: 2}, {"dice": (2, 1)}, Win.SINGLE),
        ({1: 5}, {2: 2}, {}, None),
        ({12: 4, 6: 11}, {1: 2}, {}, Win.GAMMON),
        ({12: 3, 6: 12}, {1: 2}, {}, None),
        ({12: 3, 6: 12}, {1: 2}, {"length": 1}, Win.SINGLE),
        ({22: 5, 6: 10}, {1: 2}, {}, Win.BACKGAMMON),
        ({22: 4, 6: 11}, {1: 2}, {}, None),
        ({22: 4, 6: 11}, {1: 2}, {"theirs": 23}, Win.GAMMON),
        ({24: 5, 6: 10}, {2: 1}, {}, None),
    ],
)
def test_it_resigns_exactly_what_is_certainly_lost(network, color, mine, theirs, fields, loss):
    match = state(color, Position.of(mine, theirs), **fields)
    action = decide(network, match, color, Level.BEGINNER)
    if loss:
        assert action == OfferResignation(color, loss)
        assert apply(match, action).outcome.win is loss
    else:
        assert not isinstance(action, OfferResignation)


@cache
def endings(position):
    """Every result that the side on roll can reach by any dice and any play; losses are negative."""
    results = {each.result for dice in ROLLS for each in legal_plays(position, dice)}
    return {
        ending
        for result in results
        for ending in ([-each for each in endings(result.flipped())] if result.pips else [loss_now(result.flipped())])
    }


def test_no_dice_or_play_could_change_a_loss_called_certain():
    chance, resigned = random.Random(1), 0
    for _ in range(40):
        mine = chance.choice([{1: chance.randint(3, 10), 2: 1}, {chance.randint(7, 24): 2, 1: 13}])
        position = Position.of(mine, {1: chance.randint(1, 3)})
        if loss := certain_loss(state(Color.RED, position)):
            assert endings(position) == {-loss}, position
            resigned += 1
    assert resigned >= 10


@pytest.mark.parametrize("level", [Level.BEGINNER, Level.EXPERT])
def test_a_whole_match_is_played_legally(network, level):
    dice, match, plays = partial(roll, bytes(32), 1), Match(2), 0
    while not match.is_over:
        action = automatic_action(match, dice) or decide(network, match, match.to_act, level)
        after = apply(match, action or Roll(match.on_roll, dice(match.rolls + 1)))
        if isinstance(action, Move) and action.steps:
            assert action.steps in {each.steps for each in legal_plays(match.position, match.dice)}
            plays += 1
        match = after
    assert plays > 10
    assert min(match.score.both) < match.length <= max(match.score.both)


def test_weaker_levels_lose_more_and_never_play_at_random(network):
    lost = dict.fromkeys(MISJUDGEMENTS, 0.0)
    for position, dice in random_turns(seed=3):
        match = state(Color.RED, position, dice=dice)
        search = PlaySearch(network, position, Situation(match.stakes, Color.RED))
        losses = {each.play.steps: each.loss for each in search.rank(legal_plays(position, dice), 1)}
        for level, misjudgement in MISJUDGEMENTS.items():
            action = decide(network, match, Color.RED, level)
            assert action == decide(network, match, Color.RED, level)
            if isinstance(action, Move) and losses:
                assert losses[action.steps] <= misjudgement.worst_play
                lost[level] += losses[action.steps]
    assert lost[Level.BEGINNER] > lost[Level.CASUAL] > lost[Level.INTERMEDIATE] > lost[Level.EXPERT] > 0


def test_a_beginner_misjudges_close_cubes_but_not_plain_ones(network):
    def answers(position):
        match = state(Color.RED, position, phase=Phase.DOUBLED)
        return {type(decide(network, replace(match, rolls=n), Color.WHITE, Level.BEGINNER)) for n in range(30)}

    assert (answers(WINS_26_OF_36), answers(WINS_14_OF_36), answers(GAMMON_COMING)) == ({Take, Pass}, {Take}, {Pass})
