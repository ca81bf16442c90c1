import pytest

from engine.color import Color
from engine.formats.mat import read_match
from engine.match import Ending
from tests.engine.formats.saved.writers import sample
from tests.engine.formats.sheets import course, results

ROWS = sample("gam").decode().partition("\n")[2]


def test_a_game_with_no_length_is_money_play_and_says_so():
    file = read_match(sample("gam"))
    assert (file.names.both, file.transcript.length, file.plays) == (("Ann", "Bob"), 0, (56,))
    assert results(file) == [(Color.WHITE, 2, Ending.RESIGNED)]
    assert "no match length" in str(file.notes[0].text)


def test_a_length_line_and_a_score_can_be_added():
    assert course(read_match(b"1 point match\n" + sample("gam")).transcript) == course(
        read_match(sample("mat")).transcript
    )
    file = read_match(f"7 point match\n Ann : 2    Bob : 5\n{ROWS}".encode())
    assert (file.transcript.games[0].score.both, file.notes) == ((2, 5), ())


@pytest.mark.parametrize(
    ("head", "names"),
    [
        (f" {'Ann Lee':<31}Bob Day\n", ("Ann Lee", "Bob Day")),
        (f" {'A' * 31}Bob\n", ("A" * 31, "Bob")),
        ("Club night\n\nAnn Lee\tBob\n\n", ("Ann Lee", "Bob")),
        ("Ann Bob\n", ("Ann", "Bob")),
        ("Ann Lee Bob\n", ("Left", "Right")),
        ("", ("Left", "Right")),
    ],
)
def test_the_names(head, names):
    file = read_match((head + ROWS).encode())
    assert (file.names.both, file.plays) == (names, (56,))
