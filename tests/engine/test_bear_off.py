import pytest

from engine import Position
from engine.bear_off import routine_play


@pytest.mark.parametrize(
    ("mine", "dice", "play"),
    [
        ({6: 2, 3: 2, 1: 2}, (3, 1), "3/off 1/off"),
        ({6: 2, 5: 2, 3: 2}, (3, 2), "6/4 3/off"),
        ({6: 5}, (3, 2), "6/4 6/3"),
    ],
)
def test_it_takes_off_the_most_and_then_fills_gaps(mine, dice, play):
    chosen = routine_play(Position.of(mine, {6: 15}), dice)
    assert str(chosen) == play


@pytest.mark.parametrize("position", [Position.of({7: 1, 6: 2}, {6: 15}), Position.of({6: 2, 5: 2}, {24: 1})])
def test_it_waits_until_all_are_home_and_contact_is_over(position):
    assert routine_play(position, (2, 1)) is None
