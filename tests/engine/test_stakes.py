import pytest

from engine.color import ByColor, Color
from engine.cube import Cube
from engine.stakes import Stakes


@pytest.mark.parametrize(
    ("stakes", "count"),
    [
        (Stakes(0), True),
        (Stakes(1), False),
        (Stakes(5, ByColor(4, 3)), True),
        (Stakes(5, ByColor(4, 4)), False),
        (Stakes(5, ByColor(3, 3), Cube(2, Color.RED)), False),
    ],
)
def test_gammons_count_unless_any_win_decides_the_match(stakes, count):
    assert stakes.gammons_count is count
