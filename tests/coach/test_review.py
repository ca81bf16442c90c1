from dataclasses import replace

import pytest

from bot.coach.analysis import BLUNDER_THRESHOLD, ERROR_THRESHOLD, Grade, PlayGrade, TurnAnalysis
from bot.coach.review import MistakeKind, review
from engine.color import ByColor, Color
from engine.position import STARTING_POSITION
from engine.stakes import Stakes
from engine.transcript import Game, Transcript, Turn
from tests.coach.positions import play

BEST = play(STARTING_POSITION, (3, 1), "8/5 6/5")
WHITE, RED = (Turn(color, STARTING_POSITION, Stakes(2)) for color in Color)
TRANSCRIPT = Transcript(
    2,
    (
        Game(ByColor(0, 0), (WHITE, replace(RED, doubled=True, taken=False)), Color.RED, 1),
        Game(ByColor(0, 1), (RED, replace(WHITE, doubled=True, taken=True)), Color.WHITE, 2),
    ),
)
ANALYSES = [
    TurnAnalysis(0.5, 0.48, 0.2, 0.03, PlayGrade(BLUNDER_THRESHOLD, True, BEST, 0.01), Grade(0, counts=False)),
    TurnAnalysis(0.48, 0.32, double=Grade(0.05), answer=Grade(0.3), cube_equities=(0.75, 0.7)),
    TurnAnalysis(0.32, 0.4, -0.1, -0.02, PlayGrade(0.01, True, BEST, 0.01), Grade(ERROR_THRESHOLD)),
    TurnAnalysis(0.4, 0.9, 0.5, 0.1, PlayGrade(0, False, BEST, 0), Grade(0), Grade(0.12)),
]


def test_mistakes_come_worst_first_and_belong_to_whoever_chose():
    mistakes = review(TRANSCRIPT, ANALYSES).mistakes
    assert [(m.turn_index, m.game_number, m.by, m.kind, m.is_blunder, m.best_play) for m in mistakes] == [
        (1, 1, Color.WHITE, MistakeKind.WRONG_PASS, True, None),
        (3, 2, Color.RED, MistakeKind.WRONG_TAKE, True, None),
        (0, 1, Color.WHITE, MistakeKind.PLAY, True, BEST),
        (1, 1, Color.RED, MistakeKind.WRONG_DOUBLE, False, None),
        (2, 2, Color.RED, MistakeKind.MISSED_DOUBLE, False, None),
    ]
    assert mistakes[0].cube_equities == (0.75, 0.7)


def test_pr_is_500_times_the_loss_for_each_decision_that_counts():
    white, red = review(TRANSCRIPT, ANALYSES).players.both
    assert (white.decisions, white.checker_errors, white.cube_errors, white.blunders) == (3, 1, 1, 2)
    assert (red.decisions, red.checker_errors, red.cube_errors, red.blunders) == (4, 0, 3, 1)
    assert (white.pr, red.pr) == pytest.approx((500 * 0.38 / 3, 500 * 0.2 / 4))
    assert (white.luck, white.luck_chance, red.luck) == pytest.approx((0.7, 0.13, -0.1))


def test_losses_are_also_given_in_match_winning_chance_at_the_rate_that_the_luck_shows():
    white, red = review(TRANSCRIPT, ANALYSES).players.both
    on_a_1_cube = (0.03 + 0.02) / (0.2 + 0.1)
    assert (white.chance_lost, red.chance_lost) == pytest.approx((0.38 * on_a_1_cube, 0.2 * on_a_1_cube))


def test_the_chances_end_with_the_result_and_for_money_so_does_each_game():
    assert review(TRANSCRIPT, ANALYSES).chances == (0.5, 0.48, 0.32, 0.4, 1)
    assert review(replace(TRANSCRIPT, length=5), ANALYSES).chances == (0.5, 0.48, 0.32, 0.4, 0.9)
    assert review(replace(TRANSCRIPT, length=0), ANALYSES).chances == (0.5, 0.48, 0, 0.4, 1)


def test_a_match_without_turns_has_no_pr():
    found = review(Transcript(5, ()), [])
    assert (found.players.white.pr, found.mistakes, found.chances) == (None, (), (0.5,))


def test_every_turn_needs_its_analysis():
    with pytest.raises(ValueError, match="4 turns"):
        review(TRANSCRIPT, ANALYSES[:3])
