import zlib

import pytest

from engine.color import ByColor, Color
from engine.formats.limits import MAX_XG_BYTES
from engine.formats.mat import Concern, UnreadableMatch, read_match
from engine.match import Ending
from engine.parsing import parse_play
from engine.position import STARTING_POSITION as START
from engine.position import Position
from tests.engine.formats.saved import writers
from tests.engine.formats.saved.writers import xg_double, xg_file, xg_game, xg_match, xg_move, xg_result
from tests.engine.formats.sheets import results

WHITE, RED = Color.WHITE, Color.RED
PLAYED = parse_play(START, (3, 1), "8/5 6/5").result
OPENING = xg_move(WHITE, (3, 1), START, PLAYED, [(8, 5), (6, 5)])


def read(*records, match=None):
    return read_match(xg_file(match or xg_match(7), *records))


def test_player_one_is_on_the_left_whatever_the_names():
    names = ("Zoë 🎲", "Ann")
    assert read(xg_game(), OPENING, match=xg_match(7, names)).names == ByColor(*names)


@pytest.mark.parametrize(("answers", "beavers", "cube"), [((1,), 0, 2), ((2, 1), 1, 4), ((2, 2, 1), 2, 8)])
def test_a_beaver_and_a_raccoon_are_no_passes(answers, beavers, cube):
    file = read(xg_game(), OPENING, xg_double(RED, *answers), match=xg_match(0, beavers=True))
    turn = file.transcript.turns[-1]
    assert (turn.taken, turn.beavers, turn.play_stakes.cube.value, file.notes) == (True, beavers, cube, ())


def test_an_illegal_play_stands_as_its_position_says():
    after = Position.of({24: 2, 13: 5, 8: 2, 7: 1, 6: 4, 5: 1}, {24: 2, 13: 5, 8: 3, 6: 5})
    reply = parse_play(after.flipped(), (6, 5), "24/13").result
    illegal = xg_move(RED, (3, 1), START, after, [(8, 5)], illegal=True)
    file = read(xg_game(), illegal, xg_move(WHITE, (6, 5), after.flipped(), reply, [(24, 13)]))
    assert [(note.line, str(note.place), note.concern) for note in file.notes] == [
        (3, "Game 1, turn 1", Concern.ILLEGAL_PLAY)
    ]
    assert file.transcript.turns[1].play.result == reply


def test_a_player_can_resign_after_rolling():
    file = read(xg_game(), OPENING, xg_move(RED, (2, 1), PLAYED.flipped(), None), xg_result(WHITE, 2))
    assert (results(file), file.notes) == ([(WHITE, 2, Ending.RESIGNED)], ())


@pytest.mark.parametrize(
    "records",
    [
        [xg_game(start=writers.board_of(PLAYED.mine, PLAYED.theirs))],
        [xg_game(), OPENING, xg_move(RED, (3, 1), START, PLAYED, [(8, 5), (6, 5)])],
    ],
    ids=["at the start", "later"],
)
def test_an_edited_board_stops_the_game(records):
    [note] = read(*records).notes
    assert ("set up by hand" in str(note.text), note.concern) == (True, Concern.NOT_FOLLOWED)


def test_after_a_blank_header_the_first_move_says_where_the_game_began():
    blank, reply = xg_game(start=[0] * 26), xg_move(RED, (2, 1), PLAYED.flipped(), None)
    file = read(blank, OPENING, xg_result(WHITE, 1), blank, reply, xg_result(WHITE, 1))
    assert [len(game.turns) for game in file.transcript.games] == [1, 0]
    assert any("set up by hand" in str(note.text) and str(note.place) == "Game 2, turn 1" for note in file.notes)


@pytest.mark.parametrize("crawford", [True, False])
def test_a_file_that_begins_at_match_point_says_whether_that_is_the_crawford_game(crawford):
    assert read(xg_game((6, 3), crawford=crawford), OPENING).transcript.turns[0].stakes.crawford is crawford


def test_the_cube_limit_is_kept():
    assert read(xg_game(), OPENING, match=xg_match(7, cube_power=3)).cube_limit == 8


def test_inflating_stops_at_the_limit():
    with pytest.raises(UnreadableMatch, match="over 32 MB once unpacked"):
        read_match(xg_file(xg_match(7), bytes(MAX_XG_BYTES)))


def test_a_stream_inside_the_stream_is_not_inflated():
    inner = zlib.compress(xg_match(7) + xg_game() + OPENING).ljust(2560, b"\0")
    with pytest.raises(UnreadableMatch, match="damaged"):
        read_match(xg_file(inner))
