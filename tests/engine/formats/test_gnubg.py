"""GNU Backgammon reads what we write. BACKGAMMON_GNUBG_MATCHES raises the number of matches."""

import os
import re
import shutil
import subprocess

import pytest

from engine.color import Color
from engine.formats.positions.ids import Setup, write_gnubg_id, write_xgid
from tests.engine.formats.exports import STOPS, awkward_names, export
from tests.support.games import random_match

GNUBG = shutil.which("gnubg") or shutil.which("gnubg", path="/usr/games")
MATCHES = int(os.environ.get("BACKGAMMON_GNUBG_MATCHES", 2 * len(STOPS) + 1))

pytestmark = pytest.mark.skipif(not GNUBG, reason="install gnubg")


def gnubg(folder, *commands):
    (folder / "commands").write_text("\n".join(["set display off", *commands, ""]))
    done = subprocess.run(
        [GNUBG, "--tty", "--quiet", "--no-rc", "--commands", "commands"],
        cwd=folder,
        env={"HOME": str(folder), "LC_ALL": "C.UTF-8"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        timeout=120,
        check=True,
    )
    return done.stdout.decode()


@pytest.mark.parametrize("number", range(MATCHES))
def test_gnubg_imports_an_export_without_a_warning_and_with_the_same_scores(number, tmp_path):
    exported = export(number)
    text, match = exported.text(awkward_names(number)), exported.match
    (tmp_path / "match.mat").write_text(text, encoding="utf-8")

    output = gnubg(tmp_path, "import mat match.mat", "show score", "save match match.sgf")

    assert not re.search(r"(?i)warning|unrecognised|invalid|illegal|error|critical|doesn't|not a valid", output)
    # Its own record has a result for each game, in which W is the left player.
    saved = (tmp_path / "match.sgf").read_text(encoding="utf-8")
    results = [(Color.WHITE if side == "W" else Color.RED, int(n)) for side, n in re.findall(r"RE\[(.)\+(\d+)", saved)]
    earlier = [(game.winner, game.points) for game in exported.transcript.games[:-1]]
    assert results[: len(earlier)] == earlier
    shown = re.search(r"is: .* (\d+), .* (\d+) \(match to", output).groups()
    assert [min(int(each), match.length) for each in shown] == [min(each, match.length) for each in match.score.both]
    for color in Color:
        total = sum(points for winner, points in results if winner is color)
        assert min(total, match.length) == min(match.score[color], match.length)
    assert saved.count("[double]") == sum(turn.doubled for turn in exported.transcript.turns)
    assert len(re.findall(r";[WB]\[\d\d[a-z]+\]", saved)) >= sum(bool(turn.play) for turn in exported.transcript.turns)


def test_gnubg_shows_the_same_id_after_loading_either_of_ours(tmp_path):
    # It withdraws a double, and swaps the players of an XGID whose top player is on roll.
    setups = [Setup.of(match) for _, match in random_match(2, 7)[::9] if not match.outcome and not match.offer]
    setups = [setup for setup in setups if not setup.doubled]
    loads = [(f"set gnubgid {write_gnubg_id(setup)}", setup) for setup in setups]
    loads += [(f"set xgid {write_xgid(setup)}", setup) for setup in setups if setup.on_roll is Color.WHITE]

    output = gnubg(tmp_path, *(line for load, _ in loads for line in (load, "show version", "show board")))

    boards = output.split("AUTHORS")[-len(loads) :]
    shown = [":".join(re.search(r"Position ID: (\S+)\s+Match ID\s*: (\S+)", board).groups()) for board in boards]
    assert shown == [write_gnubg_id(setup) for _, setup in loads]
