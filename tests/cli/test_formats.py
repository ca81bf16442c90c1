import json
import sys

import pytest
from PIL import Image

from bot.cli import main
from bot.coach.process.availability import NOT_INSTALLED
from engine.color import ByColor
from engine.dice import commitment
from engine.formats.mat_writer import write_match
from engine.transcript import transcribe
from tests.engine.formats.saved.writers import misread, sample
from tests.engine.formats.sheets import game
from tests.support.coach import needs_evaluator
from tests.support.games import random_match

OPENING = "-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:7:10"
MATCH = """3 point match

 Game 1
 Left : 0                        Right : 0
  1) 31: 24/23 6/3               61: 13/7 8/7
  2) 52: 13/9 13/11               Doubles => 2
  3)  Drops                       Wins 1 point

 Game 2
 Left : 0                        Right : 1
  1) 42: 8/4 6/4
"""


@pytest.fixture
def run(capsys):
    def run(*arguments):
        status = main(list(map(str, arguments)))
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def match_file(tmp_path):
    (tmp_path / "match.mat").write_text(MATCH)
    return tmp_path / "match.mat"


@pytest.fixture
def no_evaluator(monkeypatch):
    monkeypatch.setitem(sys.modules, "bgsage", None)


@pytest.mark.parametrize("suffix", ["xg", "bgf", "sgf", "gam"])
def test_read_tells_a_format_by_its_content(run, tmp_path, suffix):
    (tmp_path / "match.mat").write_bytes(sample(suffix))
    data = json.loads(run("read", tmp_path / "match.mat", "--json")[1])
    assert (data["players"], data["games"]) == (["Ann", "Bob"], [{"winner": 0, "points": 2, "plays": 56}])


def test_a_note_in_a_saved_file_names_the_game_and_the_turn(run, tmp_path):
    (tmp_path / "match").write_text("(;GM[6]MI[length:3][ws:0]\n;W[31hefe]\n;B[21aq])")
    assert "Game 1, turn 2: an illegal play" in run("read", tmp_path / "match")[1]
    [note] = json.loads(run("read", tmp_path / "match", "--json")[1])["notes"]
    assert (note["line"], note["place"], note["kind"]) == (3, "Game 1, turn 2", "illegal play")


def test_read_gives_games_and_notes_with_no_evaluator(run, match_file, no_evaluator):
    status, out, _ = run("read", match_file, "--json")
    data = json.loads(out)
    assert (status, data["length"]) == (0, 3)
    assert data["games"] == [{"winner": 1, "points": 1, "plays": 3}, {"winner": None, "points": 0, "plays": 1}]
    assert 6 in [note["line"] for note in data["notes"]]
    assert "Game 1: Right wins 1" in run("read", match_file)[1]


@needs_evaluator
def test_review_grades_the_left_player_first(run, match_file):
    left, right = json.loads(run("review", match_file, "--json")[1])["players"]
    assert (left["name"], right["name"]) == ("Left", "Right")
    assert left["equity_lost"] > 0.2
    assert left["pr"] == pytest.approx(500 * left["equity_lost"] / left["decisions"], abs=0.5)
    assert "24/23 6/3, not 8/5 6/5" in run("review", match_file)[1]


@needs_evaluator
def test_review_gives_a_reason_for_each_mistake(run, match_file):
    mistakes = json.loads(run("review", match_file, "--json")[1])["mistakes"]
    reasons = {each["played"] or each["kind"]: each["reason"] for each in mistakes}
    assert "5-point" in reasons["24/23 6/3"]
    assert "The take point is" in reasons["wrong pass"]
    assert all(reason in run("review", match_file)[1] for reason in reasons.values())


@needs_evaluator
def test_a_file_of_one_position_is_read_and_reviewed_as_that(run, tmp_path):
    (path := tmp_path / "position").write_bytes(misread("position-roll.xgp"))
    read, review = (json.loads(run(command, path, "--json")[1]) for command in ("read", "review"))
    assert (read["gnubg_id"], read["length"], read["games"]) == ("mGfwATCwZ/ABMA:cAmnAAAAAAAE", 5, [])
    assert (review["xgid"], review["best"], review["mistakes"]) == (read["xgid"], "13/7 8/7", [])
    status, _, error = run("verify", path, "--commitment", "0" * 64)
    assert (status, "holds one position" in error) == (1, True)


@needs_evaluator
@pytest.mark.parametrize("position_id", [OPENING, f"XGID={OPENING}"])
def test_position_converts_draws_and_advises(run, tmp_path, position_id):
    data = json.loads(run("position", position_id, "--image", tmp_path / "board.png", "--json")[1])
    assert (data["xgid"], data["best"]) == (f"XGID={OPENING}", "8/5 6/5")
    assert data["gnubg_id"].startswith("4HPwATDgc/ABMA:")
    with Image.open(tmp_path / "board.png") as image:
        assert image.size == (1000, 750)


@needs_evaluator
def test_a_double_with_a_dead_cube_is_still_answered(run):
    data = json.loads(run("position", "-b----E-C---eE---c-e----B-:0:0:1:D:6:0:0:7:10", "--json")[1])
    assert data["best"] == "No double, take"


@needs_evaluator
@pytest.mark.parametrize(("tag", "missed"), [("", True), ('; [CubeLimit "2"]\n', False)])
def test_no_double_is_missed_at_the_cube_limit(run, match_file, tag, missed):
    rows = [("31: 8/5 6/5", "21: 6/3"), ("Doubles => 2", "Takes"), ("41: 13/9 24/23", "55: 8/3(2) 6/1*(2)")]
    rows += [("66:", "33: 24/21(2) 13/10(2)"), ("66:", "44: 13/5* 13/5"), ("66:", "21: 13/10")]
    match_file.write_text(f'{tag}; [Jacoby "Off"]\n0 point match\n{game(*rows)}')
    mistakes = json.loads(run("review", match_file, "--json")[1])["mistakes"]
    assert any(each["kind"] == "missed double" for each in mistakes) is missed


def test_a_missing_argument_gets_one_line(run, capsys):
    with pytest.raises(SystemExit, match="2"):
        run("read")
    assert capsys.readouterr().err.count("\n") == 1


def test_without_the_evaluator_position_still_converts_and_review_says_why(run, match_file, no_evaluator):
    data = json.loads(run("position", OPENING, "--json")[1])
    assert (data["best"], data["note"]) == (None, str(NOT_INSTALLED))
    assert run("review", match_file) == (1, "", f"backgammon: {NOT_INSTALLED!s}\n")


def test_verify_passes_an_export_and_names_an_altered_roll(run, tmp_path):
    seed, path = (5).to_bytes(32), tmp_path / "export.mat"
    transcript = transcribe(1, random_match(5, 1))
    text = write_match(transcript, ByColor("Left", "Right"), match_id=1, date="2026-01-01", seed=seed, salt=1)
    path.write_text(text)
    status, out, _ = run("verify", path, "--commitment", commitment(seed))
    assert (status, "the salt 1," in out) == (0, True)
    assert run("verify", path, "--commitment", "0" * 64)[0] == 1

    at = text.index("  3) ") + 5
    path.write_text(text[:at] + ("66" if text[at : at + 2] != "66" else "21") + text[at + 2 :])
    status, out, error = run("verify", path, "--commitment", commitment(seed), "--json")
    line = text[:at].count("\n") + 1
    assert (status, json.loads(out)["first_altered"]["line"]) == (1, line)
    assert f"line {line}" in error


@pytest.mark.parametrize(
    "arguments",
    [
        ("read", "missing.mat"),
        ("read", "."),
        ("review", "picture.png"),
        ("position", "nonsense"),
        ("position", OPENING, "--image", "no/such/folder.png"),
        ("verify", "match.mat", "--commitment", "abc"),
    ],
)
def test_bad_input_gets_one_line_and_a_failing_status(run, match_file, monkeypatch, arguments):
    monkeypatch.chdir(match_file.parent)
    Image.new("RGB", (4, 4)).save("picture.png")
    status, out, error = run(*arguments, "--json")
    assert (status, out, error.count("\n")) == (1, "", 1)
