"""We read what GNU Backgammon writes. BACKGAMMON_GNUBG_MATCHES raises the number of matches."""

import os

import pytest

from engine.formats.mat import read_match
from tests.engine.formats.exports import export
from tests.engine.formats.sheets import course, fixture
from tests.engine.formats.test_gnubg import GNUBG, gnubg

MATCHES = int(os.environ.get("BACKGAMMON_GNUBG_MATCHES", 4))
QUICK_ANALYSIS = [f"set analysis {kind} plies 0" for kind in ("chequer evaluation", "cube evaluation", "luckanalysis")]

pytestmark = pytest.mark.skipif(not GNUBG, reason="install gnubg")


def saved(folder, text, *commands):
    (folder / "in.mat").write_text(text, encoding="utf-8")
    writes = ["save match out.sgf", "export match mat out.mat", "export game gam out.gam"]
    gnubg(folder, "import mat in.mat", *commands, *writes)
    return [read_match((folder / f"out.{suffix}").read_bytes()) for suffix in ("sgf", "mat", "gam")]


def play(game):
    return game.winner, [(each.by, each.position, each.doubled, each.taken, each.play) for each in game.turns]


@pytest.mark.parametrize("number", range(MATCHES))
def test_its_three_formats_read_alike(number, tmp_path):
    analysis = [] if number % 4 != 1 else [*QUICK_ANALYSIS, "analyse match"]
    sgf, mat, gam = saved(tmp_path, export(number, stop="played out").text(), *analysis)
    assert (course(sgf.transcript), sgf.names, sgf.notes) == (course(mat.transcript), mat.names, ())
    assert (play(gam.transcript.games[0]), gam.names) == (play(mat.transcript.games[-1]), mat.names)


def test_money_play_with_beavers(tmp_path):
    sgf, mat, _ = saved(tmp_path, fixture("money.mat"))
    assert course(sgf.transcript) == course(mat.transcript)
    assert {turn.beavers for turn in sgf.transcript.turns} == {0, 1, 2}
