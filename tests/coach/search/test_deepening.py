from dataclasses import astuple
from statistics import fmean

import pytest

from bot.coach.analysis import ERROR_THRESHOLD
from bot.coach.search.boards import native_board
from bot.coach.search.checkers import PlaySearch, find
from bot.coach.search.cube import CubeSearch, advise_cube
from bot.coach.search.grading import analyse
from bot.coach.search.network import Network
from bot.coach.search.sampling import BATCHES, Sample
from bot.coach.search.situation import Situation
from engine.color import Color
from engine.plays import legal_plays
from engine.position import STARTING_POSITION, Position
from engine.transcript import Turn
from tests.coach.positions import GAMMON_COMING, play, stakes

RED = Color.RED
BLITZ = Position.of({24: 2, 13: 4, 8: 2, 6: 3, 5: 2, 3: 2}, {25: 1, 24: 1, 13: 4, 9: 1, 8: 3, 6: 5})
HOLDING = Position.of({13: 2, 8: 3, 7: 2, 6: 4, 4: 2, 3: 2}, {20: 2, 13: 3, 8: 3, 6: 3, 5: 2, 4: 2})


def sweep(positions, at_stakes):
    """Every pairing. A quick run has just enough of them to meet each position and each of the stakes."""
    return [
        pytest.param(position, at_stake, marks=() if row % len(at_stakes) == column else pytest.mark.slow)
        for row, position in enumerate(positions)
        for column, at_stake in enumerate(at_stakes)
    ]


def turn(position, dice, text, at_stake=None):
    return Turn(RED, position, at_stake or stakes(RED, 7), dice=dice, play=play(position, dice, text))


def wrong_turns(network, position, dice, at_stake):
    """The second and the fourth choice of the bare network."""
    glance = PlaySearch(network, position, Situation(at_stake, RED)).rank(legal_plays(position, dice), 1)
    return [Turn(RED, position, at_stake, dice=dice, play=each.play) for each in glance[1:4:2]]


def full_loss(network, made, best):
    search = PlaySearch(network, made.position, Situation(made.stakes, RED))
    return find(search.rank([made.play, best], 3), made.play).loss


def test_each_batch_shows_every_face_once_and_no_roll_comes_twice():
    assert all(sorted(face for dice in batch for face in dice) == [1, 2, 3, 4, 5, 6] for batch in BATCHES)
    assert len({dice for batch in BATCHES for dice in batch}) == 3 * len(BATCHES)


@pytest.mark.parametrize(
    ("position", "at_stake"),
    sweep(
        [BLITZ, BLITZ.flipped(), HOLDING, HOLDING.flipped()],
        [stakes(RED, 0), stakes(RED, 7), stakes(RED, 5, 1, 2, owner="theirs")],
    ),
)
def test_a_loss_is_near_that_of_a_search_of_every_roll(network, position, at_stake):
    """The side that is behind here faces a double, which may be a take or a pass."""
    for made in wrong_turns(network, position, (4, 2), at_stake):
        grade = analyse(network, made).play
        assert grade.loss == pytest.approx(full_loss(network, made, grade.best), abs=0.025, rel=0.15)
        assert grade.margin <= grade.loss or not grade.loss
        assert (grade.chances is not None) == (grade.loss >= ERROR_THRESHOLD)


@pytest.mark.parametrize(
    ("position", "at_stake"),
    sweep([BLITZ, HOLDING, STARTING_POSITION], [stakes(RED, 0), stakes(RED, 7, owner="mine"), stakes(RED, 5, 1, 2)]),
)
def test_a_cube_decision_is_near_the_hint(network, position, at_stake):
    found = analyse(network, Turn(RED, position, at_stake, doubled=True, taken=False))
    hint = advise_cube(network, position, at_stake, RED)
    assert found.cube_equities == pytest.approx((hint.no_double, hint.double_take), abs=0.04)
    if max(hint.double_loss, hint.pass_loss) > 0.06:
        assert astuple(found.cube_chances) == pytest.approx(astuple(hint.chances), abs=0.015)


def test_a_sample_comes_closer_to_the_third_ply_than_the_second_does(network):
    situation, before, after = Situation(stakes(RED, 7, owner="theirs"), RED), [], []
    for position in (BLITZ, BLITZ.flipped(), HOLDING, HOLDING.flipped()):
        board = native_board(position)
        shallow, deep = (network.before_roll(board, situation, plies) for plies in (2, 3))
        sample = Sample(CubeSearch(network, board, situation), shallow)
        for batch in BATCHES:
            sample.add(batch)
        before.append(abs(shallow.equity - deep.equity))
        after.append(abs(sample.value().equity - deep.equity))
    assert fmean(after) < fmean(before) / 2


@pytest.mark.parametrize("position", [GAMMON_COMING, GAMMON_COMING.flipped()])
def test_estimated_chances_are_possible_ones(network, position):
    situation, board = Situation(stakes(RED, 7, owner="theirs"), RED), native_board(position)
    sample = Sample(CubeSearch(network, board, situation), network.before_roll(board, situation, 2))
    sample.add(BATCHES[0])
    chances = sample.value().chances
    assert 0 <= chances.win_backgammon <= chances.win_gammon <= chances.win <= 1
    assert 0 <= chances.lose_backgammon <= chances.lose_gammon <= chances.lose


def test_a_clear_blunder_takes_fewer_rolls_than_a_close_call_and_the_best_play_none(network, monkeypatch):
    add, batches = Sample.add, set()
    monkeypatch.setattr(Sample, "add", lambda sample, batch: (batches.add(batch), add(sample, batch)))

    def batches_for(text, dice):
        batches.clear()
        analyse(network, turn(STARTING_POSITION, dice, text))
        return len(batches)

    assert batches_for("8/5 6/5", (3, 1)) == 0
    assert batches_for("24/20", (3, 1)) == 1
    assert batches_for("13/8", (4, 1)) > 1


def test_not_ending_the_game_is_graded(network):
    position = Position.of({5: 1, 1: 1}, {1: 1})
    found = analyse(network, turn(position, (6, 1), "5/off", stakes(RED, 7, owner="theirs")))
    assert found.play.loss == pytest.approx(2, abs=0.001)


def test_findings_do_not_depend_on_what_was_analysed_before(network):
    turns = [
        made
        for position in (BLITZ, HOLDING.flipped())
        for at_stake in (stakes(RED, 7), stakes(RED, 7, owner="mine"))
        for made in wrong_turns(network, position, (5, 2), at_stake)
    ]
    fresh = Network()
    assert [analyse(network, each) for each in turns] == [analyse(fresh, each) for each in reversed(turns)][::-1]
