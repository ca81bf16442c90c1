from dataclasses import replace

import pytest

from engine import IllegalPlay, Position, legal_plays
from engine.actions import (
    Abort,
    AcceptResignation,
    Double,
    Move,
    OfferResignation,
    Open,
    Pass,
    RefuseResignation,
    ResignMatch,
    Roll,
    Take,
    Win,
)
from engine.color import ByColor, Color
from engine.cube import Cube
from engine.errors import IllegalAction, NotYourTurn
from engine.match import Ending, Match, Phase
from engine.rules import apply, automatic_action
from tests.support.games import random_match

WHITE, RED = Color.WHITE, Color.RED


def white_to_roll(length=7, score=(0, 0), **changes):
    return Match(length, ByColor(*score), game=1, phase=Phase.ROLL, has_begun=True, **changes)


def after(match, *actions):
    for action in actions:
        match = apply(match, action)
    return match


def play_any(match, dice):
    match = apply(match, Roll(match.on_roll, dice))
    return apply(match, Move(match.on_roll, dice, legal_plays(match.position, dice)[0].steps))


def test_ties_roll_again_and_the_higher_die_plays_both():
    opening = automatic_action(Match(1), {1: (4, 4), 2: (2, 2), 3: (1, 6)}.get)
    match = apply(Match(1), opening)
    assert (match.on_roll, match.dice, match.rolls, match.phase) == (RED, (1, 6), 3, Phase.PLAY)


def test_there_is_no_double_on_the_opening_roll():
    with pytest.raises(IllegalAction, match="already rolled"):
        after(Match(5), Open(((3, 1),)), Double(WHITE))


@pytest.mark.parametrize(
    ("loser", "points"),
    [({6: 14}, 2), ({6: 15}, 4), ({6: 14, 18: 1}, 4), ({6: 14, 19: 1}, 6), ({6: 14, 25: 1}, 6), ({25: 1}, 2)],
)
def test_a_win_scores_the_cube_times_its_kind(loser, points):
    match = play_any(white_to_roll(position=Position.of({1: 1}, loser), cube=Cube(2, RED)), (2, 1))
    assert match.score == ByColor(points, 0)


def test_a_one_point_match_has_no_gammon_and_no_cube():
    match = white_to_roll(1, position=Position.of({1: 1}, {6: 15}))
    assert isinstance(automatic_action(match, lambda _: (2, 1)), Roll)
    assert play_any(match, (2, 1)).score == ByColor(1, 0)


def test_taking_gives_ownership_at_twice_the_value():
    match = after(white_to_roll(), Double(WHITE), Take(RED))
    assert (match.cube, match.on_roll) == (Cube(2, RED), WHITE)
    with pytest.raises(IllegalAction, match="opponent owns the cube"):
        apply(match, Double(WHITE))


def test_passing_loses_the_old_value():
    match = after(white_to_roll(cube=Cube(2, WHITE)), Double(WHITE), Pass(RED))
    assert (match.score, match.phase) == (ByColor(2, 0), Phase.OPENING)


def test_the_doubler_cannot_answer_the_double():
    with pytest.raises(NotYourTurn):
        after(white_to_roll(), Double(WHITE), Take(WHITE))


def test_a_cube_that_already_wins_the_match_is_dead():
    with pytest.raises(IllegalAction, match="dead"):
        apply(white_to_roll(score=(5, 0), cube=Cube(2, WHITE)), Double(WHITE))


def test_crawford_lasts_one_game_and_then_only_the_trailer_may_double():
    crawford = after(white_to_roll(3, score=(1, 0)), Double(WHITE), Pass(RED), Open(((3, 1),)))
    assert crawford.crawford
    assert "Crawford" in str(crawford.stakes.why_no_double(RED))
    later = after(crawford, OfferResignation(WHITE, Win.SINGLE), AcceptResignation(RED), Open(((3, 1),)))
    assert not later.crawford
    assert later.stakes.why_no_double(RED) is None
    assert "dead" in str(later.stakes.why_no_double(WHITE))


def test_an_offer_may_be_refused_and_is_made_once_a_turn():
    match = after(white_to_roll(), OfferResignation(WHITE, Win.SINGLE), RefuseResignation(RED))
    with pytest.raises(IllegalAction, match="already offered"):
        apply(match, OfferResignation(WHITE, Win.GAMMON))
    assert apply(play_any(match, (3, 1)), OfferResignation(WHITE, Win.GAMMON)).offer


def test_an_unanswered_offer_lapses_when_play_goes_on():
    match = after(white_to_roll(), OfferResignation(RED, Win.SINGLE), Roll(WHITE, (3, 1)))
    with pytest.raises(IllegalAction, match="no resignation"):
        apply(match, AcceptResignation(WHITE))


@pytest.mark.parametrize(
    ("match", "win", "points"),
    [
        (white_to_roll(), Win.BACKGAMMON, 3),
        (white_to_roll(1), Win.SINGLE, 1),
        (white_to_roll(score=(0, 5)), Win.GAMMON, 2),
        (white_to_roll(position=Position.of({6: 14}, {1: 2})), Win.SINGLE, 1),
        (white_to_roll(position=Position.of({6: 14}, {1: 2})), Win.BACKGAMMON, 1),
        (white_to_roll(position=Position.of({9: 15}, {1: 2})), Win.GAMMON, 2),
    ],
)
def test_conceding_the_most_that_can_be_lost_needs_no_answer(match, win, points):
    assert apply(match, OfferResignation(WHITE, win)).outcome.points == points


def test_resigning_the_match_loses_it_at_once():
    assert apply(white_to_roll(score=(5, 1)), ResignMatch(WHITE)).winner is RED


def test_abort_is_possible_only_before_the_first_play():
    aborted = after(Match(3), Open(((3, 1),)), Abort(RED))
    assert (aborted.is_over, aborted.winner, aborted.outcome.ending) == (True, None, Ending.ABORTED)
    with pytest.raises(IllegalAction, match="play has begun"):
        apply(white_to_roll(), Abort(RED))


def test_a_move_must_be_whole_and_use_the_dice_rolled():
    match = apply(Match(1), Open(((3, 1),)))
    steps = legal_plays(match.position, (3, 1))[0].steps
    other = legal_plays(match.position, (6, 5))[0].steps
    for move in (Move(WHITE, (3, 1), steps[:1]), Move(WHITE, (3, 1), ()), Move(WHITE, (6, 5), other)):
        with pytest.raises(IllegalPlay):
            apply(match, move)


def swapped(action):
    if isinstance(action, Open):
        return Open(tuple(roll[::-1] for roll in action.rolls))
    return replace(action, by=action.by.opponent)


@pytest.mark.parametrize("seed", range(15))
def test_whole_matches_end_keep_their_checkers_and_treat_both_colours_alike(seed):
    log = random_match(seed, length=(1, 3, 7)[seed % 3])
    mirror = Match(log[0][1].length)
    for action, match in log:
        assert sum(match.position.mine) == sum(match.position.theirs) == 15
        assert Position.from_id(match.position.id) == match.position
        twin = swapped(action)
        mirror = apply(mirror, replace(twin, dice=mirror.dice) if isinstance(twin, Move) else twin)
        assert (mirror.position, mirror.phase) == (match.position, match.phase)
        assert (mirror.on_roll.opponent, mirror.score.both[::-1]) == (match.on_roll, match.score.both)
    assert match.score[match.winner] >= match.length > match.score[match.winner.opponent]
