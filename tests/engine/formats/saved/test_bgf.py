import json

import pytest

from engine.color import Color
from engine.formats.limits import MAX_ACTIONS, MAX_BGF_BYTES
from engine.formats.mat import UnreadableMatch, read_match
from engine.match import Ending
from tests.engine.formats.saved.writers import bgf_file, bgf_game, bgf_match, bgf_move, smile
from tests.engine.formats.sheets import results

WHITE, RED = Color.WHITE, Color.RED
OPENING = bgf_move(WHITE, 3, 1, [(8, 5), (6, 5)])
MATCH = bgf_match(7, bgf_game(OPENING, bgf_move(RED, 1), bgf_move(WHITE, 3), bgf_move(RED, 4), points=1))


def read(match):
    return read_match(bgf_file(smile(match)))


@pytest.mark.parametrize("compress", [True, False])
@pytest.mark.parametrize("body", [smile(MATCH), json.dumps(MATCH).encode()], ids=["Smile", "JSON"])
def test_a_double_is_read_without_analysis_in_each_encoding(body, compress):
    assert results(read_match(bgf_file(body, compress=compress))) == [(RED, 1, Ending.PASSED)]
    with pytest.raises(UnreadableMatch, match="cut short"):
        read_match(bgf_file(body[:-9], compress=compress))


@pytest.mark.parametrize("name", ["é", "Jørgen", "x" * 32, "x" * 33, "x" * 60, "ø" * 17, "左" * 20, "左" * 30])
def test_names_of_every_length_and_script(name):
    assert read(MATCH | {"nameGreen": name}).names.both == (name, "Right")


@pytest.mark.parametrize("indent", [None, 2])
def test_json_keeps_its_texts_and_skips_its_analysis(indent):
    analysis = {"note": 'a "}" and a ] \\', "games": [[0.5, -1e-07, None], {"moves": True}]}
    body = json.dumps({"analysis": analysis} | MATCH | {"nameGreen": 'Zoë "Z"'}, indent=indent)
    file = read_match(bgf_file(body.encode()))
    assert (file.names.white, results(file)) == ('Zoë "Z"', [(RED, 1, Ending.PASSED)])


def test_a_large_number():
    assert read(bgf_match(0, bgf_game(OPENING, score=(5000, 70)))).transcript.games[0].score.both == (5000, 70)


def test_the_final_score_gives_the_points_that_a_last_game_lacks():
    game = bgf_game(OPENING, bgf_move(RED, 9), bgf_move(WHITE, 4), score=(1, 1))
    assert results(read(bgf_match(0, game, finalGreen=3, finalRed=1))) == [(WHITE, 2, Ending.RESIGNED)]


def test_an_unfinished_game_has_no_winner():
    assert results(read(bgf_match(7, bgf_game(OPENING), finalGreen=0, finalRed=0))) == [(None, 0, None)]


def test_an_unknown_action_stops_the_game_with_a_note():
    [note] = read(bgf_match(7, bgf_game(OPENING, bgf_move(RED, 12)))).notes
    assert (str(note.place), str(note.text).split(",")[0]) == ("Game 1, turn 2", "the action cannot be read")


def test_a_match_without_the_cube():
    file = read(bgf_match(7, bgf_game(OPENING), useCube=False))
    assert (file.cube_limit, [str(note.place) for note in file.notes]) == (1, ["The match"])


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (smile(MATCH | {"gameMode": 2}), "another game"),
        (smile(MATCH | {"games": []}), "no games"),
        (smile(MATCH | {"games": [1]}), "damaged"),
        (smile(MATCH | {"matchlen": "seven"}), "damaged"),
        (smile([]), "damaged"),
        (b":)\n\x01" + b"\xf8" * 100_000, "damaged"),
        (b":)\n\x01\x24" + b"\x7f" * 1_000_000, "damaged"),
        (b":)\n\x01\xfa" + b"\x80a\xc0" * 2000, "damaged"),
        (b":)\n\x01\xf8" + b"\xfa\xfb" * 17 * MAX_ACTIONS, "holds over"),
        (b'{"games":[' + b"[]," * 400_000, "holds over"),
        (b'{"games":' + b"[" * 100_000, "damaged"),
        (b'{"games":[?]}', "damaged"),
        (b'{"games":[' + b'"%b",' % (b"a" * 100_000) * 20, "holds over"),
        (b":)\n\x01" + bytes(MAX_BGF_BYTES), "over 16 MB once unpacked"),
    ],
    ids=lambda value: value if isinstance(value, str) else len(value),
)
def test_a_refusal_gives_its_cause(body, reason):
    with pytest.raises(UnreadableMatch, match=reason):
        read_match(bgf_file(body))


def test_analysis_counts_towards_the_time_but_not_the_memory(monkeypatch):
    monkeypatch.setattr("engine.formats.gammonview.MAX_BGF_KEPT_VALUES", 300)
    analysed = bgf_match(7, *[bgf_game(OPENING | {"moveAnalysis": [0] * 100})] * 3)
    assert read(analysed).plays == (1, 1, 1)
    monkeypatch.setattr("engine.formats.gammonview.MAX_BGF_VALUES", 300)
    with pytest.raises(UnreadableMatch, match="holds over"):
        read(analysed)
