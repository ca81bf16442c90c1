import pytest

from engine.color import Color
from engine.formats.limits import MAX_ACTIONS, MAX_BYTES, MAX_GAMES, MAX_SGF_VALUES
from engine.formats.mat import Concern, UnreadableMatch, read_match
from engine.match import Ending
from tests.engine.formats.saved.writers import sample
from tests.engine.formats.sheets import course, results

SAMPLE = sample("sgf").decode()
OPENING = ";W[31hefe]"
BLACK_AT_THE_START = "AB" + "[s]" * 5 + "[q]" * 3 + "[l]" * 5 + "[a]" * 2


def tree(*nodes, root="", length=7, score=(0, 0), number=0):
    info = f"MI[length:{length}][game:{number}][ws:{score[0]}][bs:{score[1]}]"
    return "\n".join([f"(;FF[4]GM[6]{info}{root}", *nodes]) + ")\n"


def read(*trees):
    return read_match("".join(trees).encode())


@pytest.mark.parametrize(
    "data",
    [
        SAMPLE.encode("utf-8-sig"),
        SAMPLE.encode("utf-16"),
        SAMPLE.replace("\n", "\r\n").encode(),
        SAMPLE.replace("\n", "").encode(),
        SAMPLE.replace("]", "]\n ").encode(),
        f"Club night (final)\n\n{SAMPLE}\nSent from my phone (sorry)".encode(),
        SAMPLE.replace("PW[", "PlayerWhite[").encode(),
        SAMPLE.replace("MR[]", r"C[(;B[double\]) \\]").encode(),
        SAMPLE.encode().ljust(MAX_BYTES),
    ],
    ids=["mark", "UTF-16", "CRLF", "one line", "wrapped", "title", "long names", "comments", "largest"],
)
def test_spelling_makes_no_difference(data):
    file = read_match(data)
    assert (file.names.both, course(file.transcript)) == (("Ann", "Bob"), course(read(SAMPLE).transcript))


def test_names_are_unescaped():
    assert read(tree(OPENING, root=r"PW[[a\] b\\]PB[Zoë\: 1]")).names.both == ("[a] b\\", "Zoë: 1")


def test_only_the_first_variation_is_followed():
    file = read(tree(OPENING, "(;B[42qusu](;W[65xrrm])(;W[21xwxv]))(;B[double];W[drop])"), tree(OPENING, number=1))
    assert [[turn.dice for turn in game.turns] for game in file.transcript.games] == [
        [(3, 1), (4, 2), (6, 5)],
        [(3, 1)],
    ]


def test_doubles_in_answer_are_a_beaver_and_a_raccoon():
    file = read(tree(OPENING, ";B[double];W[double];B[double];W[take];B[65aggl]", root="RE[W+8R]", length=0))
    assert (file.transcript.turns[1].beavers, results(file)) == (2, [(Color.WHITE, 8, Ending.RESIGNED)])


@pytest.mark.parametrize(("rules", "crawford"), [("Crawford:CrawfordGame", True), ("Crawford", False), ("", False)])
def test_a_single_game_says_whether_it_is_the_crawford_game(rules, crawford):
    assert read(tree(OPENING, root=f"RU[{rules}]", score=(6, 2))).transcript.turns[0].stakes.crawford is crawford


@pytest.mark.parametrize("rules", ["Jacoby", ""])
def test_the_jacoby_rule_is_stated_and_not_assumed(rules):
    file = read(tree(OPENING, root=f"RU[{rules}]", length=0))
    assert (file.transcript.turns[0].stakes.jacoby, file.notes) == (bool(rules), ())


def test_dice_that_were_set_count_only_if_nothing_plays_them():
    file = read(tree(OPENING, ";PL[B]DI[21]", ";B[42qusu]", ";PL[W]DI[65]", root="RE[B+1R]"))
    assert [(turn.dice, bool(turn.play)) for turn in file.transcript.turns] == [
        ((3, 1), True),
        ((4, 2), True),
        ((6, 5), False),
    ]


def test_a_board_that_is_set_after_a_roll_is_an_illegal_play():
    white = "AW" + "[f]" * 5 + "[h]" * 4 + "[m]" * 4 + "[x]" * 2
    file = read(tree(";PL[W]DI[21]", f";PL[B]AE[a:y]{white}{BLACK_AT_THE_START}", ";B[42qusu]"))
    assert [(note.line, str(note.place), note.concern) for note in file.notes] == [
        (3, "Game 1, turn 1", Concern.ILLEGAL_PLAY)
    ]
    assert file.transcript.turns[1].position.theirs[8] == 4


@pytest.mark.parametrize(
    ("node", "cause"),
    [(f";AE[a:y]AW[a]{BLACK_AT_THE_START}", "set up by hand"), (";CV[2]", "automatic"), (";B[77]", "cannot be read")],
)
def test_what_cannot_be_followed_keeps_the_result(node, cause):
    file = read(tree(OPENING, node, ";B[42qusu]", root="RE[B+2]"))
    assert (len(file.transcript.turns), results(file)) == (1, [(Color.RED, 2, None)])
    assert cause in str(file.notes[0].text)


def test_only_the_first_match_is_read():
    file = read(tree(OPENING), tree(OPENING))
    assert (file.plays, [note.line for note in file.notes]) == ((1,), [3])


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("(;FF[4]GM[1]SZ[19];B[pd])", "another game"),
        (tree(root="RU[Hypergammon3]"), "Hypergammon"),
        (tree(length="seven"), "damaged"),
        (tree(OPENING, "?", ";B[42qusu]"), "damaged"),
        (tree(OPENING) + "(", "cut short"),
        (tree(";" * (MAX_ACTIONS + 1)), "12,000 actions"),
        (tree(root="C" + "[]" * MAX_SGF_VALUES), "250,000 values"),
        (tree(number=1) * (MAX_GAMES + 1), "200 games"),
    ],
    ids=lambda value: value[:14],
)
def test_a_refusal_gives_its_cause(text, reason):
    with pytest.raises(UnreadableMatch, match=reason):
        read(text)
