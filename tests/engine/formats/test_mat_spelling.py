"""The same match, however it is written and saved; and files that are no match."""

import codecs
import random
import re
import sys
from itertools import product

import pytest

from engine.color import ByColor, Color
from engine.formats.limits import MAX_ACTIONS, MAX_LINES, MAX_TEXT_BYTES
from engine.formats.mat import MAX_GAMES, UnreadableMatch, read_match
from tests.engine.formats.sheets import assert_safe_to_evaluate, course, fixture, game, read

CLUB = fixture("club.mat")
OPENING = ("31: 8/5 6/5", "42: 8/4 6/4")


def spelled(*changes):
    text = CLUB
    for old, new in changes:
        text, count = re.subn(old, new, text, flags=re.MULTILINE)
        assert count
    return text


SPELLINGS = {
    "CRLF": CLUB.replace("\n", "\r\n"),
    "CR": CLUB.replace("\n", "\r"),
    "blank lines": CLUB.replace("\n", "  \n\n"),
    "no last newline": CLUB.rstrip(),
    "upper case": CLUB.upper(),
    "lower case": CLUB.lower(),
    "a title": "Club final: 11 point match\nGame 1\n+------+\n| 2026 |\n+------+\n" + CLUB,
    "a title like a match": "7 point match\nGame 1\n" + CLUB,
    "comments after headings": spelled(
        (r"^( Game \d| 3 point match)$", r"\1 ; final"), (r"(Right : \d)$", r"\1  # at 12:30")
    ),
    "a footer": CLUB + "\nRight wins 3-2\n",
    "comments": spelled(("^;", "#"), ("^ Game 2\n", " Game 2\n; 12:30\n"), ("8/7$", "8/7 ; 31: good")),
    "indented": spelled(("^", "    ")),
    "tab stops": spelled((" {8}", "\t")),
    "tabs for gaps": spelled((" {4,}", lambda gap: "\t" * (1 + (len(gap[0]) > 24)))),
    "terminal colours": spelled(("(Drops|Wins)", "\x1b[1;31m\\1\x1b[0m")),
    "no-break spaces": CLUB.replace(" ", "\xa0"),
    "wide columns": spelled((r"^(.{31}) ", r"\1" + " " * 14)),
    "a pushed right cell": spelled((r"13/9 +61", "13/9 61")),
    "no row numbers": spelled((r"^ +\d\)", "    ")),
    "repeated and empty rows": spelled((r"^ +\d\)", "  1)"), ("^ Game 2", "  5)\nGame 2")),
    "ratings": spelled(("Léft :", "Léft,1780:"), ("Right :", "Right,1500.5:")),
    "low die first": spelled((r"(\d)(\d):", r"\2\1:")),
    "bar": spelled(("25/", "Bar/")),
    "repeats": spelled(("8/5 8/5 6/3 6/3", "8/5(2) 6/3 (2)")),
    "whole journeys": spelled(("24/18 18/13", "24/13"), ("24/18 18/16", "24/18/16")),
    "unmarked hits": spelled((r"\*", "")),
    "cannot move": spelled(("66:", "66: Cannot Move")),
    "unused dice": spelled(("66:", "66: 0/0 0/0"), ("8/4 6/4", "8/4 6/4 0/0")),
    "other words": spelled(("=>", "==>"), ("Drops", "Passes"), ("Takes", "Accepts"), ("points", "point")),
    "a length for each game": spelled(("^ Game ([23])", r" 3 point match\n Game \1")),
}
ENCODINGS = {
    **{name: CLUB.encode(name) for name in ("utf-8-sig", "latin-1", "utf-16", "utf-16-le", "utf-16-be", "utf-32")},
    "marked utf-16-be": codecs.BOM_UTF16_BE + CLUB.encode("utf-16-be"),
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_the_spelling_makes_no_difference(name):
    match_file = read_match(SPELLINGS[name].encode())
    assert course(match_file.transcript) == course(read_match(CLUB.encode()).transcript)
    assert (match_file.names.white.lower(), match_file.plays, match_file.notes) == ("léft", (3, 3, 3), ())


@pytest.mark.parametrize("name", ENCODINGS)
def test_the_encoding_makes_no_difference(name):
    assert read_match(ENCODINGS[name]) == read_match(CLUB.encode())


@pytest.mark.parametrize("end", ["", "\n", "\x1a", "\0" * 20, "; encoding: latin-1"])
@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *product(["Muñoz", "ÉÈÊË", "Šimek", "€uro", "João™", "O’Neil"], ["cp1252", "utf-8", "utf-16"]),
        *product(["Muñoz", "ÅÄÖ"], ["utf-16-le", "utf-16-be"]),
        *product(["Дмитрий", "田中", "🎲Ace"], ["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
    ],
)
def test_a_name_is_read_from_the_shortest_file(name, encoding, end):
    text = f"1 point match\nGame 1\n {name} : 0      Right : 0\n 1) 31: 8/5 6/5\n{end}"
    assert read_match(text.encode(encoding)).names == ByColor(name, "Right")


@pytest.mark.parametrize(("name", "encoding"), [("Дмитрий", "cp1251"), ("★田中", "shift_jis"), ("Jürgen", "cp850")])
def test_another_code_page_spoils_only_the_name(name, encoding):
    match_file = read_match(CLUB.replace("Léft", name).encode(encoding))
    assert course(match_file.transcript) == course(read_match(CLUB.encode()).transcript)


@pytest.mark.parametrize("text", [spelled(("[ ]+", " ")), spelled(("^ +", "")), spelled((" {2,}", "\t"))])
def test_without_its_columns_a_file_gives_all_but_the_winner_of_a_last_resignation(text):
    match_file = read_match(text.encode())
    assert [each.winner for each in match_file.transcript.games] == [Color.RED, Color.WHITE, None]
    assert match_file.plays == (3, 3, 3)
    assert ["lost its columns" in str(note.text) for note in match_file.notes] == [True]


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("  : 0                Right : 0", ("Left", "Right")),
        (" 1234 : 0            5 6 : 0", ("1234", "5 6")),
        (" Left: 2 b : 0       Right: a : 0", ("Left: 2 b", "Right: a")),
        (" #1 Wins : 0 Game 2 : 0", ("#1 Wins", "Game 2")),
    ],
)
def test_names(line, names):
    match_file = read_match(f"1 point match\nGame 1\n{line}\n 1) 31: 8/5 6/5".encode())
    assert (match_file.names, match_file.plays, match_file.notes) == (ByColor(*names), (1,), ())


@pytest.mark.parametrize("indent", ["", " "])
def test_a_result_at_the_margin_is_the_left_players_if_the_rows_keep_their_spacing(indent):
    match_file = read(game(OPENING, f"{indent}Wins 1 point"))
    assert ([each.winner for each in match_file.transcript.games], match_file.notes) == ([Color.WHITE], ())


def test_games_without_headings_count_towards_the_limit():
    with pytest.raises(UnreadableMatch, match="over 200 games"):
        read(game(*[OPENING, "      Wins 1 point"] * (MAX_GAMES + 1)), length=0)


def test_a_resignation_that_names_no_winner_is_noted():
    assert [str(note.text) for note in read(game(OPENING, " Losses 1 point")).notes] == ["this game has no result"]


def test_players_who_change_columns_keep_their_colours():
    second = game(OPENING, "      Wins 2 points", score=(0, 1), number=2)
    second = second.replace("Left", "@").replace("Right", "Left").replace("@", "Right")
    match_file = read(game(OPENING, "      Wins 1 point"), second)
    assert ([each.winner for each in match_file.transcript.games], match_file.notes) == ([Color.WHITE, Color.RED], ())


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        (CLUB + CLUB, "another match"),
        (spelled(("^ Léft : 0 +Right : 1\n", "")), "no score line"),
        (spelled(("^ Game 2\n", "")), "read as a new game"),
        (spelled(("Léft : 2", "Other : 2")), "names differ"),
        (spelled(("^  3\\) 66", "a break for tea\n  3) 66")), "skipped"),
    ],
)
def test_what_is_assumed_or_skipped_is_noted(text, remark):
    match_file = read_match(text.encode())
    assert course(match_file.transcript) == course(read_match(CLUB.encode()).transcript)
    assert [remark in str(note.text) for note in match_file.notes] == [True]


@pytest.mark.parametrize("heading", ["Money session", "0 point match", "Unlimited game"])
def test_money_play_has_no_length(heading):
    assert read_match(f"{heading}\n{game(OPENING)}".encode()).transcript.length == 0


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (b"\x89PNG\r\n", "picture"),
        (b"\xff\xd8\xff\xe0", "picture"),
        (b"PK\x03\x04", "compressed"),
        (b"%PDF-1.7", "document"),
        (b"<!DOCTYPE html>", "web page"),
        (b"7;0;1;0;1;Left;Right;0;0;0;1;0;0;-2;0;", "not a match file"),
        (b"", "is empty"),
        (game(OPENING).encode(), "no line gives the length"),
    ],
)
def test_other_files_are_told_how_to_export(data, kind):
    with pytest.raises(UnreadableMatch, match=f"{kind}.* export the match as text"):
        read_match(data)


@pytest.mark.parametrize("name", ["Ann", "Ann Lee,1780", "", "31", "Wins", "a;b", "Ann/Lee"])
def test_a_copy_of_the_score_in_the_empty_first_cell_is_skipped(name):
    text = f"11 point match\nGame 1\n {name} : 9     Bob : 2\n  1) {name} : 9   35: 8/3 6/3\n  2) 31: 8/5 6/5"
    match_file = read_match(text.encode())
    assert [turn.by for turn in match_file.transcript.turns] == [Color.RED, Color.WHITE]
    assert [(note.line, "copy of the score" in str(note.text)) for note in match_file.notes] == [(4, True)]


@pytest.mark.parametrize("row", [("31: 8", "42: 8/4 6/4"), ("31:", "42: 8"), ("Doubles", "42: 8")])
def test_a_broken_play_is_no_copy_of_the_score(row):
    [note] = read(game(row)).notes
    assert "followed no further" in str(note.text)


def test_a_long_left_name_may_push_the_score_against_the_right_name():
    match_file = read_match(f"7 point match\nGame 1\n {'A' * 27} : 2Bob : 1\n  1) 31: 8/5 6/5".encode())
    assert (match_file.names.both, match_file.transcript.games[0].score.both) == (("A" * 27, "Bob"), (2, 1))


def test_the_limits():
    assert read_match(CLUB.encode().ljust(MAX_TEXT_BYTES)).plays == (3, 3, 3)
    assert len(read(*[game(OPENING)] * MAX_GAMES).plays) == MAX_GAMES
    with pytest.raises(UnreadableMatch, match="over 1 MB"):
        read_match(CLUB.encode().ljust(MAX_TEXT_BYTES + 1))
    with pytest.raises(UnreadableMatch, match="over 200 games"):
        read(*[game(OPENING)] * (MAX_GAMES + 1))


@pytest.mark.parametrize(
    ("rows", "games", "limit"),
    [([""] * MAX_LINES, 1, "20,000 lines"), (["resigns " * 50] * (MAX_ACTIONS // 100 + 1), 2, "12,000 actions")],
    ids=["lines", "actions"],
)
def test_a_small_file_can_hold_too_much(rows, games, limit):
    with pytest.raises(UnreadableMatch, match=f"over {limit}"):
        read(*[game(*rows)] * games)


def test_the_plays_that_are_tried_are_limited_over_the_whole_file():
    declared = "21: Illegal play (;0;-2;0;0;0;0;0;2;1;1;1;1;1;1;1;1;1;1;1;-5;1;1;0;0;-8;0;0;0;)"
    costly = game(f" 1) {declared}    66:", *[("11: 8/7", "66:"), ("11: 7/8", "66:")] * 9)
    assert len(read(costly).transcript.turns) == 38
    with pytest.raises(UnreadableMatch, match="over 100,000 plays"):
        read(*[costly] * 20)


def test_the_work_grows_in_proportion_to_the_file():
    def calls(size):
        count = 0

        def counted(*_):
            nonlocal count
            count += 1

        games = [game(OPENING, *[("21: 8/7 7/8", "21: Cannot Move")] * size)] * 2 * size
        sys.setprofile(counted)
        try:
            read(*games)
        finally:
            sys.setprofile(None)
        return count

    assert calls(10) < 4.2 * calls(5)


MARKER = "zqzq"
WORDS = [
    *b"Wins Doubles Takes Drops Beavers Resign Game point match => 66: 21: 00: bar/ /off 0 1 25 4096 (4) * : ;".split(),
    *(b"\n", b"\r", b"\t", b" " * 30, b"9" * 5000, b"\x00", b"\xff\xfe", "٣²İ".encode(), MARKER.encode()),
    b'; [Forfeit "game 2, match resigned"]\n',
]


def damaged(rng):
    pieces = re.findall(rb"\s+|\d+|[^\s\d]+", fixture(rng.choice(["club.mat", "money.mat", "live.mat"])).encode())
    for _ in range(rng.choice([1, 1, 2, 4, 20])):
        at = rng.randrange(len(pieces) + 1)
        new = rng.choice([rng.choice(WORDS), rng.choice(pieces), rng.randbytes(2), b"%d" % rng.randrange(70), b""])
        pieces[at : at + rng.choice([0, 1, 1, 8])] = [new]
    return b"".join(pieces)


@pytest.mark.parametrize("seed", range(4))
def test_any_bytes_give_a_safe_match_or_a_clear_refusal(seed):
    rng = random.Random(seed)
    for number in range(300):
        data = damaged(rng) if number % 10 else rng.randbytes(rng.randrange(300))
        try:
            match_file = read_match(data)
        except UnreadableMatch as refusal:
            messages = [str(refusal)]
        else:
            assert_safe_to_evaluate(match_file.transcript)
            assert len(match_file.plays) == len(match_file.transcript.games)
            assert all(name and name.isprintable() for name in match_file.names.both)
            messages = [str(note.text) for note in match_file.notes]
        assert all(text[0].islower() and not text.endswith(".") and MARKER not in text for text in messages)
