import pytest

from bot.coach.analysis import Grade, PlayGrade, TurnAnalysis
from bot.coach.rolls import ROLLS, ways
from bot.coach.search.grading import analyse
from engine.color import Color
from engine.plays import legal_plays
from engine.position import STARTING_POSITION, Position
from engine.transcript import Turn
from tests.coach.positions import GAMMON_COMING, WINS_14_OF_36, WINS_26_OF_36, WINS_34_OF_36, play, stakes

both_colours = pytest.mark.parametrize("color", Color)


def opening(color, text):
    made = play(STARTING_POSITION, (3, 1), text)
    return Turn(color, STARTING_POSITION, stakes(color, 7), opening=True, dice=(3, 1), play=made)


@both_colours
def test_the_best_opening_play_loses_nothing_and_was_lucky(network, color):
    found = analyse(network, opening(color, "8/5 6/5"))
    assert (found.play.loss, found.play.counts, found.double, found.chance_before) == (0, True, None, 0.5)
    assert found.play.margin == pytest.approx(0.22, abs=0.04)
    assert found.luck == pytest.approx(0.21, abs=0.04)
    assert (found.chance_after - 0.5) * (1 if color is Color.WHITE else -1) == pytest.approx(
        found.luck_chance, abs=0.003
    )


def test_a_blunder_is_measured_against_the_best_play(network):
    found = analyse(network, opening(Color.RED, "24/20"))
    assert str(found.play.best) == "8/5 6/5"
    assert found.play.loss == pytest.approx(0.24, abs=0.04)
    assert 0.15 < found.play.margin <= found.play.loss
    assert TurnAnalysis.from_json(found.to_json()) == found


@both_colours
@pytest.mark.parametrize("owner", ["centre", "mine"])
@pytest.mark.parametrize(
    ("position", "fields", "double", "answer"),
    [
        (WINS_26_OF_36, {"dice": (6, 5)}, 16 / 36, None),
        (WINS_26_OF_36, {"doubled": True, "taken": False}, 0, 4 / 36),
        (WINS_26_OF_36, {"doubled": True}, 0, None),
        (WINS_34_OF_36, {"doubled": True, "taken": True, "dice": (6, 5)}, 0, 28 / 36),
        (WINS_14_OF_36, {"doubled": True, "taken": True, "dice": (6, 5)}, 8 / 36, 0),
        (WINS_26_OF_36, {"doubled": True, "taken": True, "beavers": 1, "dice": (6, 5)}, 0, 32 / 36),
    ],
)
def test_cube_errors_are_normalised_to_a_1_cube(network, color, owner, position, fields, double, answer):
    found = analyse(network, Turn(color, position, stakes(color, 0, owner=owner), **fields))
    assert (found.double.loss, found.answer and found.answer.loss) == pytest.approx((double, answer), abs=0.001)
    assert found.double.counts
    assert TurnAnalysis.from_json(found.to_json()) == found


@both_colours
def test_a_pass_leaves_the_chance_at_the_new_score(network, color):
    found = analyse(network, Turn(color, WINS_34_OF_36, stakes(color, 2), doubled=True, taken=False))
    assert found.chance_after == pytest.approx(0.677 if color is Color.WHITE else 0.323, abs=0.005)


@pytest.mark.parametrize("owner", ["centre", "mine", "theirs"])
@pytest.mark.parametrize("length", [0, 7])
@pytest.mark.parametrize("position", [WINS_26_OF_36, Position.of({6: 3, 5: 3}, {5: 3, 4: 2})])
def test_luck_averages_nothing_over_the_rolls(network, owner, length, position):
    at_stake = stakes(Color.RED, length, owner=owner)
    lucks = {dice: analyse(network, Turn(Color.RED, position, at_stake, dice=dice)).luck for dice in ROLLS}
    assert sum(ways(dice) * luck for dice, luck in lucks.items()) / 36 == pytest.approx(0, abs=0.005)
    assert lucks[6, 6] > 0 > lucks[2, 1]


def test_forced_trivial_and_obvious_choices_are_not_decisions(network):
    blocked = analyse(network, Turn(Color.RED, GAMMON_COMING.flipped(), stakes(Color.RED, 7), dice=(6, 5)))
    assert (blocked.play, blocked.double, blocked.luck) == (None, Grade(0, counts=False), pytest.approx(0, abs=0.001))
    won = Position.of({4: 1, 3: 1, 2: 1}, {6: 14})
    turn = Turn(Color.RED, won, stakes(Color.RED, 1), dice=(2, 1), play=legal_plays(won, (2, 1))[0])
    found = analyse(network, turn)
    assert (found.play.counts, found.double, found.chance_after) == (False, None, 0)


def test_the_first_stored_form_is_still_read():
    text = '{"v":1,"w":[0.5,0.52],"l":[0.2,0.01],"p":[0.1,1,0.05,"4HPwATCwZ/ABMA",[[8,5,3,0],[6,5,1,0]]],"d":[0.0,0]}'
    best = PlayGrade(0.1, True, play(STARTING_POSITION, (3, 1), "8/5 6/5"), 0.05)
    assert TurnAnalysis.from_json(text) == TurnAnalysis(0.5, 0.52, 0.2, 0.01, best, Grade(0.0, counts=False))


@pytest.mark.parametrize("text", ["", "[]", "{}", '{"v":1}', '{"v":2,"w":[0,0],"l":[0,0]}'])
def test_other_stored_forms_are_refused(text):
    with pytest.raises(ValueError):
        TurnAnalysis.from_json(text)
