"""Files that hold one position and no match."""

import pytest

from engine.color import Color
from engine.formats.files import contents_of
from engine.formats.limits import MAX_TEXT_BYTES
from engine.formats.mat import UnreadableMatch, read_match
from engine.formats.positions.ids import read_id, write_xgid
from engine.plays import legal_plays
from tests.engine.formats.saved.writers import misread, xg_cube_decision, xg_file, xg_game, xg_match, xg_move
from tests.engine.formats.sheets import fixture

BOARD = "XGID=-b---BD-B---eE---b-d-b--B-"
LOPSIDED = "XGID=aB-B-aC-a-B-dB---bAdAb---A"
WHITES = read_id(f"{LOPSIDED}:0:0:1:00:0:0:0:0:10").position
PLAYED = legal_plays(WHITES.flipped(), (5, 2))[0].result
TEXT = misread("position-as-text.txt").decode()
ANALYSIS = misread("gnubg-export-match-text.txt")
SGF = (
    "(;FF[4]GM[6]MI[length:9][game:0][ws:4][bs:2]RU[Crawford]\n"
    ";PL[B]AE[a:y]AW[a][a][c][c][f][f][f][j][j][m][m][r][t][y][y]AB[w][u][u][s][s][s][s][q][q][l][l][l][l][h][e]\n"
    ";CV[2]\n;CP[b]"
)
SGF_BOARD = "XGID=-B-B-aC-a-B-dB---bAdAb-a-B"


def xgid(data):
    return write_xgid(contents_of(data))


@pytest.mark.parametrize(("name", "dice"), [("position-roll.xgp", "61"), ("position-cube.xgp", "00")])
def test_an_xgp_gives_its_decision(name, dice):
    assert xgid(misread(name)) == f"{BOARD}:0:0:1:{dice}:0:0:0:5:10"


@pytest.mark.parametrize(
    ("records", "fields"),
    [
        ([xg_cube_decision(Color.RED, WHITES, cube=-2)], "2:-1:-1:00"),
        ([xg_cube_decision(Color.WHITE, WHITES, cube=1, doubled=True)], "1:1:1:D"),
        ([xg_cube_decision(Color.RED, WHITES), xg_move(Color.RED, (0, 0), WHITES.flipped(), None)], "0:0:-1:00"),
        (
            [xg_cube_decision(Color.RED, WHITES), xg_move(Color.RED, (2, 5), WHITES.flipped(), PLAYED, cube=1)],
            "1:1:-1:52",
        ),
    ],
    ids=["redouble", "take", "no dice", "play"],
)
def test_an_xgp_keeps_the_side_on_roll_the_cube_and_the_score(records, fields):
    assert xgid(xg_file(xg_match(9), xg_game((4, 2)), *records)) == f"{LOPSIDED}:{fields}:4:2:0:9:10"


def test_an_xgp_keeps_its_rules():
    decision = xg_cube_decision(Color.WHITE, WHITES)
    assert xgid(xg_file(xg_match(0, jacoby=True, beavers=True), xg_game(), decision)).endswith(":0:0:3:0:10")
    assert xgid(xg_file(xg_match(5), xg_game((4, 1), crawford=True), decision)).endswith(":4:1:1:5:10")


@pytest.mark.parametrize(
    ("last", "dice"), [("", "00"), (";PL[B]DI[52]", "52"), (";B[16lrwx]", "61"), (";B[double]", "D")]
)
def test_gnu_backgammons_saved_position(last, dice):
    assert xgid(f"{SGF}{last})".encode()) == f"{SGF_BOARD}:1:-1:-1:{dice}:4:2:0:9:10"


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode(),
        TEXT.encode("utf-16"),
        f"Game 3\n5 point match\n{TEXT}31: 8/5 6/5, says Abe\n".encode(),
        (TEXT + "    1. Rollout  8/5 6/5   eq:+0.167\n" * 500).encode(),
        f"{TEXT}Position ID: 4HPwATDgc/ABMA Match ID: cImlAAAAAAAE\n{TEXT}".encode(),
        b"4HPwATDgc/ABMA:cImlAAAAAAAE",
    ],
    ids=["plain", "UTF-16", "title and remark", "long analysis", "each kind of ID", "GNU ID"],
)
def test_a_text_gives_its_id(data):
    assert contents_of(data) == read_id(TEXT)


def test_gnu_backgammons_text_of_one_position():
    assert contents_of(ANALYSIS.partition(b"Move number 2")[0]) == read_id("4HPwATDgc/ABMA:cIilAAAAAAAE")


def test_a_match_with_an_id_in_a_comment_is_a_match():
    assert read_match(f"; {TEXT.splitlines()[0]}\n{fixture('club.mat')}".encode()).plays == (3, 3, 3)


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (ANALYSIS, r"GNU Backgammon's analysis text.*\.sgf.*\.mat"),
        (ANALYSIS.ljust(MAX_TEXT_BYTES + 1), "GNU Backgammon's analysis text"),
        (f"{TEXT}{BOARD}:0:0:1:61:0:0:0:5:10".encode(), "several positions"),
        (TEXT.replace("E-C", "O-C").encode(), "cannot be used: one side has 25 checkers"),
        (TEXT[:30].encode(), "XGID is incomplete"),
        (xg_file(xg_match(5), xg_game(), xg_cube_decision(Color.RED, WHITES, cube=2**30)), "damaged"),
        (xg_file(xg_match(5), xg_game(), xg_move(Color.RED, (7, 1), WHITES, None)), "each die shows 1 to 6"),
        (f"{SGF.replace('CV[2]', 'CV[3]')})".encode(), "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_gives_its_cause(data, reason):
    with pytest.raises(UnreadableMatch, match=reason):
        contents_of(data)


def test_where_a_match_is_needed_a_position_is_named_as_one():
    with pytest.raises(UnreadableMatch, match="holds one position"):
        read_match(misread("position-roll.xgp"))
