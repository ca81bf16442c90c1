"""The bound on each search, checked by counting the plays in what bgsage is really asked."""

import random
from copy import copy
from functools import cache

import pytest

from bot.coach.analysis import TurnAnalysis
from bot.coach.questions import AdviseCube, Analyse, Decide, RankPlays
from bot.coach.rolls import ROLLS
from bot.coach.search.answers import answer_to
from bot.coach.search.boards import native_board
from bot.coach.search.work import Allowance, TooMuchWork, most_plays
from bot.model.levels import Level
from engine.actions import Move, Pass, Take
from engine.color import Color
from engine.match import Phase
from engine.plays import legal_plays
from engine.position import STARTING_POSITION, Position
from engine.transcript import Turn
from tests.coach.positions import SCATTERED, stakes, state

WHITE = Color.WHITE
STAKES = stakes(WHITE, 25)
TWELVE_POINTS = Position.of({**dict.fromkeys(range(13, 25), 1), 24: 4}, {**dict.fromkeys(range(13, 25), 1), 24: 4})


class Watched:
    """bgsage, noting how deep it is asked to search. A search that would never return fails instead."""

    def __init__(self, native):
        self._native, self.depths = native, set()
        self._most_plays = cache(lambda board: len(native.possible_moves(board, 1, 1)))

    def __getattr__(self, name):
        return getattr(self._native, name)

    def cubeful_probs_and_equity_nply(self, board, owner, strategy, plies, *rest):
        self.depths.add(plies)
        for side in [board, self._native.flip_board(board)][: plies - 1]:
            assert self._most_plays(tuple(side)) < 2048
        return self._native.cubeful_probs_and_equity_nply(board, owner, strategy, plies, *rest)


@pytest.fixture
def watched(network):
    network = copy(network)
    network._native = Watched(network._native)
    return network


def turn(position, dice):
    return Turn(WHITE, position, STAKES, doubled=True, taken=True, dice=dice, play=legal_plays(position, dice)[0])


def random_position(rng):
    points = rng.sample(range(1, 25), 24)
    mine, theirs = [*points[: rng.randint(1, 15)], 25], [25 - point for point in points[15:]]
    sides = [[rng.choice(side) for _ in range(15)] for side in (mine, theirs)]
    return Position.of(*({point: side.count(point) for point in side} for side in sides))


def test_the_quick_bound_is_never_below_the_plays_of_every_roll():
    rng = random.Random(0)
    for position in [STARTING_POSITION, TWELVE_POINTS, SCATTERED, *(random_position(rng) for _ in range(40))]:
        assert most_plays(native_board(position)) >= sum(len(legal_plays(position, dice)) for dice in ROLLS)


def test_an_allowance_lasts_for_as_many_plays_as_there_really_are(network):
    plays = sum(len(legal_plays(STARTING_POSITION, dice)) for dice in ROLLS)
    allowance, boards = Allowance(10.5 * (plays + 21 * plays), network.count_plays), [native_board(STARTING_POSITION)]
    for _ in range(10):
        allowance.spend(boards, 3)
    with pytest.raises(TooMuchWork):
        allowance.spend(boards, 3)


def test_a_roll_with_more_plays_than_bgsage_can_search_is_judged_by_the_bare_network(watched):
    cube = answer_to(AdviseCube(SCATTERED, STAKES, WHITE), watched)
    found = answer_to(Analyse(turn(SCATTERED, (6, 5))), watched)
    answer = answer_to(Decide(state(WHITE, SCATTERED, phase=Phase.DOUBLED), WHITE.opponent, Level.WORLD_CLASS), watched)
    assert (cube.plies, found.plies, watched._native.depths) == (1, 1, {1})
    assert isinstance(answer, Take if cube.should_take else Pass)
    assert TurnAnalysis.from_json(found.to_json()) == found


def test_nor_is_such_a_roll_searched_as_the_reply(watched):
    position = SCATTERED.flipped()
    assert isinstance(answer_to(Decide(state(WHITE, position, dice=(6, 5)), WHITE, Level.WORLD_CLASS), watched), Move)
    assert answer_to(AdviseCube(position, STAKES, WHITE), watched).plies == 2
    assert max(watched._native.depths) == 2


def test_a_hint_that_would_pass_its_allowance_is_made_a_ply_shallower_and_says_so(watched, network):
    question = RankPlays(SCATTERED, (1, 1), STAKES, WHITE, None)
    ranked = answer_to(question, watched)
    assert ([each.plies for each in ranked], max(watched._native.depths)) == ([2] * 5, 2)
    assert answer_to(question, network) == ranked


def test_an_ordinary_turn_is_searched_in_full_and_stored_as_before(watched):
    found = answer_to(Analyse(turn(STARTING_POSITION, (3, 1))), watched)
    assert (found.plies, '"n"' in found.to_json()) == (3, False)
    assert answer_to(AdviseCube(STARTING_POSITION, STAKES, WHITE), watched).plies == max(watched._native.depths) == 3
