"""What happens in the games of a match file."""

import pytest

from engine.color import ByColor, Color
from engine.cube import Cube
from engine.formats.mat import Concern, UnreadableMatch, read_match
from engine.match import Ending
from tests.engine.formats.sheets import NEARLY_GAMMON, assert_safe_to_evaluate, fixture, game, read, results
from tests.support.data import json_lines, outside

LEFT, RIGHT = Color.WHITE, Color.RED
OPENING = ("31: 8/5 6/5", "42: 8/4 6/4")
LEFT_WINS, RIGHT_WINS = "      Wins {} points", " " * 34 + "Wins {} points"


def concerns(match_file):
    return [(note.line, note.concern) for note in match_file.notes]


def remarks(match_file):
    return " | ".join(str(note.text) for note in match_file.notes if note.concern is Concern.REMARK)


def test_real_files_read_as_two_other_readers_agree():
    folder = outside("matches")
    for expected in json_lines(folder / "expected.jsonl"):
        match_file = read_match((folder / expected["file"]).read_bytes())
        transcript = match_file.transcript
        assert transcript.length == expected["length"], expected["file"]
        for each, plays, agreed in zip(transcript.games, match_file.plays, expected["games"], strict=True):
            found = {"winner": {LEFT: 0, RIGHT: 1}.get(each.winner), "points": each.points, "plays": plays}
            assert all(value in (None, found[key]) for key, value in agreed.items()), expected["file"]
        illegal = [note.line for note in match_file.notes if note.concern.name.endswith("_PLAY")]
        assert illegal == expected["illegal_lines"], expected["file"]
        assert_safe_to_evaluate(transcript)


def test_a_match_is_replayed_with_its_cube_and_its_crawford_game():
    match_file = read_match(fixture("club.mat").encode())
    first, second, third = match_file.transcript.games
    assert results(match_file) == [(RIGHT, 1, Ending.PASSED), (LEFT, 2, Ending.RESIGNED), (RIGHT, 2, Ending.RESIGNED)]
    assert (match_file.names, match_file.plays, match_file.notes) == (ByColor("Léft", "Right"), (3, 3, 3), ())
    assert [(turn.by, turn.opening, turn.play and str(turn.play)) for turn in first.turns] == [
        (RIGHT, True, "8/5 6/5"),
        (LEFT, False, "24/18 13/9"),
        (RIGHT, False, "13/7* 8/7"),
        (LEFT, False, None),
        (RIGHT, False, None),
    ]
    assert [turn.stakes.cube for turn in second.turns] == [Cube(), Cube(), Cube(), Cube(2, RIGHT)]
    assert [each.turns[0].stakes.crawford for each in (first, second, third)] == [False, False, True]


def test_illegal_plays_stand_and_an_impossible_one_ends_only_its_own_game():
    match_file = read_match(fixture("live.mat").encode())
    first, second, third = match_file.transcript.games
    illegal, impossible = Concern.ILLEGAL_PLAY, Concern.IMPOSSIBLE_PLAY
    assert concerns(match_file) == [(5, illegal), (6, illegal), (6, illegal), (12, impossible), (18, illegal)]
    assert [bool(turn.play) for turn in first.turns] == [False, True, False, False, True, False]
    assert first.turns[4].position.mine[10] == 2
    assert (len(second.turns), second.winner, second.ending) == (1, LEFT, None)
    assert third.turns[3].position.mine[6] == 6
    assert match_file.plays == (4, 4, 4)


def test_a_declared_position_may_list_either_player_first():
    counts = "0;-2;0;0;0;0;6;0;3;0;0;0;-5;4;0;0;0;-2;0;-4;-2;0;0;0;2;0"
    declared = f"21: Illegal play (7;0;1;0;1;Wins 31: (x);#Takes;0;0;0;1;0;{counts};6;5;)"
    match_file = read(game((OPENING[0], declared), ("65: 24/13", "")))
    assert concerns(match_file) == [(4, Concern.ILLEGAL_PLAY)]
    assert match_file.transcript.turns[2].position.theirs[6] == 6


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (("21: 13/11 6/x", ""), "cannot be read"),
        (("71: 13/6 6/5", ""), "cannot be read"),
        (("Shuffles", ""), "cannot be read"),
        (("21: 13/11 6/5 21: 13/11 6/5 21: 6/3", ""), "cannot be read"),
        (("21:", "65: 24/13"), "play is missing"),
        (("21: ???", "65: 24/13"), "play is missing"),
        (("65: 24/19 13/7", ""), "point that the opponent holds"),
        (("", "21: 13/11 6/5"), "rolls out of turn"),
        (("", "Doubles => 2"), "doubles out of turn"),
        (("Takes", ""), "was not offered"),
        (("Doubles => 2", "21: 13/11 6/5"), "out of turn"),
        (("Doubles => 4", "Takes"), "automatic doubles"),
        (("Doubles => 2", "Beavers => 4"), "money play"),
        ("; Set Pos=-b----E-C---eE---c-e----B-/0", "set up by hand"),
    ],
)
def test_a_game_that_cannot_be_followed_says_where_and_why_and_the_next_is_read(row, cause):
    match_file = read(game(OPENING, row, LEFT_WINS.format(1)), game(OPENING, score=(1, 0), number=2))
    (note,) = match_file.notes
    assert (note.line, cause in str(note.text), "followed no further" in str(note.text)) == (5, True, True)
    assert results(match_file) == [(LEFT, 1, None), (None, 0, None)]
    assert len(match_file.transcript.games[1].turns) == 2


def test_a_play_that_could_hit_either_of_two_blots_is_not_guessed():
    (note,) = read(game(("65: 24/13", "21: 6/4 6/5"), ("21: 13/10", "65: 8/2 8/3"), ("43: 24/17", ""))).notes
    assert "which of two blots" in str(note.text)


def test_the_cube_belongs_to_the_taker():
    rows = [OPENING, ("Doubles => 2", "Takes"), ("21: 13/10", "21: 13/10"), ("Doubles => 4", "Takes")]
    assert "opponent's cube" in str(read(game(*rows)).notes[0].text)


def test_the_cube_stops_at_4096():
    rows = [OPENING]
    for _ in range(7):
        rows += [("Doubles", "Takes"), ("21: Cannot Move", "Doubles"), ("Takes", "21: Cannot Move")]
    match_file = read(game(*rows), length=0)
    assert "beyond 4096" in str(match_file.notes[-1].text)
    assert_safe_to_evaluate(match_file.transcript)


def test_a_game_of_nothing_but_illegal_plays_is_given_up():
    match_file = read(game(*[("21: Cannot Move", "21: Cannot Move")] * 50))
    assert (len(match_file.transcript.turns), "over 20 illegal" in str(match_file.notes[-1].text)) == (20, True)


def test_a_missing_play_is_filled_in_if_it_was_forced():
    match_file = read(game(*NEARLY_GAMMON, ("66:", ""), LEFT_WINS.format(2)))
    assert "only legal one" in remarks(match_file)
    assert results(match_file) == [(LEFT, 2, Ending.BORNE_OFF)]


def test_an_opening_double_stands_as_an_ordinary_roll():
    match_file = read(game(("66: 24/18(2) 13/7(2)", "")))
    assert "cannot open with a double" in remarks(match_file)
    assert not match_file.transcript.turns[0].opening


@pytest.mark.parametrize(
    "ending",
    [
        [RIGHT_WINS.format(2)],
        [("52:", "Wins 2 point")],
        [("52: ???", "Wins 2 point")],
        [("52: ????", ""), "", RIGHT_WINS.format(2)],
        [("Resigned Match", "Wins 2 point and the match")],
        [("Resign normal", "Accepts"), RIGHT_WINS.format(2)],
        [" Losses 2 point" + " " * 40 + "Wins 2 point"],
        ["  2) 21: 13/11 6/5             2)  Losses 2 point          Wins 2 point and the match"],
        [("21: 13/11 6/5", ""), RIGHT_WINS.format(2), "", "; XGID=-b----E-C---eE---c-e----B-:0:0:1:32:0:0:0:5:0"],
    ],
)
def test_resignations_as_each_writer_marks_them(ending):
    match_file = read(game(OPENING, *ending))
    assert (results(match_file), match_file.notes) == ([(RIGHT, 2, Ending.RESIGNED)], ())


def test_an_echo_of_the_winners_last_play_is_skipped():
    match_file = read(game(("21: 13/10", "65: 24/13"), ("43: 10/3", "43: 10/3"), LEFT_WINS.format(1)))
    assert (match_file.plays, results(match_file)) == ((3,), [(LEFT, 1, Ending.RESIGNED)])
    assert "repeats" in remarks(match_file)


@pytest.mark.parametrize(
    ("score", "stated", "points", "ending", "is_noted"),
    [
        ((0, 0), 3, 3, Ending.RESIGNED, False),
        ((5, 0), 7, 2, Ending.RESIGNED, False),
        ((0, 0), 4016, 7, Ending.MATCH_RESIGNED, False),
        ((0, 0), 4, 4, Ending.RESIGNED, True),
    ],
)
def test_the_points_of_a_resignation(score, stated, points, ending, is_noted):
    match_file = read(game(OPENING, LEFT_WINS.format(stated), score=score))
    assert (results(match_file), bool(match_file.notes)) == ([(LEFT, points, ending)], is_noted)


@pytest.mark.parametrize(
    ("score", "result", "points", "is_noted"),
    [
        ((0, 0), LEFT_WINS.format(2), 2, False),
        ((6, 0), LEFT_WINS.format(1), 1, False),
        ((6, 0), LEFT_WINS.format(7), 2, False),
        ((0, 0), "", 2, False),
        ((0, 0), LEFT_WINS.format(4), 2, True),
        ((0, 0), RIGHT_WINS.format(2), 2, True),
    ],
)
def test_the_moves_decide_a_game_that_is_played_out(score, result, points, is_noted):
    match_file = read(game(*NEARLY_GAMMON, ("66: 6/off", ""), result, score=score))
    assert (results(match_file), bool(remarks(match_file))) == ([(LEFT, points, Ending.BORNE_OFF)], is_noted)


def test_nothing_is_played_after_the_last_checker_is_off():
    match_file = read(game(*NEARLY_GAMMON, ("66: 6/off", "21: 13/10")))
    assert "after the game has ended" in str(match_file.notes[-1].text)
    assert_safe_to_evaluate(match_file.transcript)


@pytest.mark.parametrize("result", ["", RIGHT_WINS.format(2)])
def test_the_next_score_settles_a_missing_or_misplaced_result(result):
    match_file = read(game(OPENING, result), game(OPENING, score=(2, 0), number=2))
    assert results(match_file)[0] == (LEFT, 2, Ending.RESIGNED)
    assert "score decides" in remarks(match_file)


def test_a_score_that_jumps_is_noted_and_used():
    match_file = read(game(OPENING, LEFT_WINS.format(1)), game(OPENING, score=(1, 1), number=2))
    assert concerns(match_file) == [(7, Concern.REMARK)]
    assert match_file.transcript.turns[-1].stakes.score == ByColor(1, 1)


def test_a_file_may_stop_in_the_middle_of_a_cell():
    match_file = read(game(("62:", "")))
    assert (results(match_file), match_file.plays, match_file.notes) == ([(None, 0, None)], (0,), ())


def test_a_game_after_the_end_of_the_match_has_no_turns():
    match_file = read(game(OPENING, LEFT_WINS.format(1)), game(OPENING, score=(1, 0), number=2), length=1)
    assert (len(match_file.transcript.turns), concerns(match_file)) == (2, [(7, Concern.NOT_FOLLOWED)])


def test_a_long_match_has_turns_only_once_both_players_are_within_25_points():
    first, second = game(OPENING, LEFT_WINS.format(1), score=(3, 4)), game(OPENING, score=(4, 4), number=2)
    match_file = read(first, second, length=29)
    assert [len(each.turns) for each in match_file.transcript.games] == [0, 2]
    assert (match_file.plays, results(match_file)[0]) == ((2, 2), (LEFT, 1, Ending.RESIGNED))
    assert concerns(match_file) == [(3, Concern.NOT_FOLLOWED)]


def test_only_the_first_game_at_match_point_is_the_crawford_game():
    def crawford(*games, tags=""):
        return [each.turns[0].stakes.crawford for each in read(*games, tags=tags).transcript.games]

    games = game(OPENING, RIGHT_WINS.format(1), score=(6, 0)), game(OPENING, score=(6, 1), number=2)
    assert crawford(*games) == [True, False]
    assert crawford(*games, tags='; [Crawford "Off"]\n') == [False, False]
    assert crawford(game(OPENING, ("Doubles => 2", "Takes"), score=(0, 6))) == [False]


def test_a_double_in_the_crawford_game_is_noted():
    first = game(OPENING, RIGHT_WINS.format(1), score=(0, 5))
    assert "Crawford" in remarks(read(first, game(OPENING, ("Doubles => 2", "Takes"), score=(0, 6), number=2)))


def test_beavers_and_raccoons():
    match_file = read_match(fixture("money.mat").encode())
    doubles = [each.turns[1] for each in match_file.transcript.games]
    assert [turn.play_stakes.cube for turn in doubles] == [Cube(8, RIGHT), Cube(4, LEFT), Cube(4, LEFT)]
    assert results(match_file) == [(LEFT, 8, Ending.RESIGNED), (RIGHT, 8, Ending.RESIGNED), (LEFT, 2, Ending.PASSED)]
    assert doubles[0].stakes.jacoby and doubles[0].stakes.beavers and not match_file.notes


@pytest.mark.parametrize(("tag", "points"), [("On", 1), ("Off", 2), ("", 1), ("", 2)])
def test_the_jacoby_rule_comes_from_its_tag_or_from_how_a_gammon_is_scored(tag, points):
    gammon = game(*NEARLY_GAMMON, ("66: 6/off", ""), LEFT_WINS.format(points))
    match_file = read(gammon, length=0, tags=f'; [Jacoby "{tag}"]\n')
    assert (results(match_file), remarks(match_file)) == ([(LEFT, points, Ending.BORNE_OFF)], "")
    assert match_file.transcript.turns[0].stakes.jacoby is (points == 1)


def test_an_assumed_jacoby_rule_is_noted():
    assert "Jacoby" in remarks(read(game(OPENING), length=0))


def test_a_cube_limit_of_one_means_no_cube():
    assert read(game(OPENING), length=0, tags='; [Cubelimit "1"]\n').cube_limit == 1


def test_nackgammon_is_read_and_other_variants_are_refused():
    assert not read(game(("21: 23/21 23/22", "")), tags='; [Variation "NackGammon"]\n').notes
    with pytest.raises(UnreadableMatch, match="line 1 names another game"):
        read(game(OPENING), tags='; [Variation "HyperGammon (3)"]\n')
