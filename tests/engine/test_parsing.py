import random
from contextlib import suppress

import pytest

import engine
from engine import IllegalPlay, PlayError, Position, UnreadablePlay, legal_plays, parse_play
from engine.errors import IncompletePlay
from engine.position import STARTING_POSITION as START
from tests.support.data import DATA, json_lines
from tests.support.games import random_turns
from tests.support.proofreading import PSEUDO, latin_words


@pytest.mark.parametrize("case", json_lines(DATA / "typed-plays.jsonl"), ids=lambda case: ascii(case["typed"]))
def test_typed_plays(case):
    arguments = Position.from_id(case["position"]), tuple(case["dice"]), case["typed"]
    if "error" in case:
        with pytest.raises(getattr(engine, case["error"])):
            parse_play(*arguments)
    else:
        assert parse_play(*arguments).result.id == case["result"]


@pytest.mark.parametrize(
    "case", [case for case in json_lines(DATA / "pasted.jsonl") if "typed" in case], ids=lambda case: case["kind"]
)
def test_pasted_plays(case):
    assert str(parse_play(Position.from_id(case["position"]), tuple(case["dice"]), case["typed"])) == case["play"]


@pytest.mark.parametrize(
    "roll", ["42 - ", "24 – ", "4-2 ", "4 2 ", "4,2 ", "(42) ", "[4-2]", "42, ", "42 = ", "I rolled a 4 and 2, play "]
)
@pytest.mark.parametrize("play", ["8/4 6/4", "8-4, 6-4"])
def test_a_roll_before_the_play_needs_no_colon(roll, play):
    assert str(parse_play(START, (4, 2), roll + play)) == "8/4 6/4"


def test_what_could_be_the_roll_is_a_move_if_it_can_be():
    position = Position.of({21: 1, 8: 1, 4: 1}, {6: 1})
    assert str(parse_play(position, (4, 2), "4-2 8-4")) == str(parse_play(position, (4, 2), "8/2"))
    assert str(parse_play(position, (2, 1), "21 - 20 8 - 6")) == "21/20 8/6"
    with pytest.raises(IllegalPlay, match="no checker"):
        parse_play(START, (4, 2), "4/2 13/9")


@pytest.mark.parametrize(
    ("text", "reason"),
    [("53 - 8/3 6/3", "you rolled 4-2, not 5-3"), ("42 - 8/4 6/3", "3 pips"), ("42 - 8/4", "a 2 is left")],
)
def test_a_refusal_is_about_the_play_after_the_roll(text, reason):
    with pytest.raises(IllegalPlay, match=reason):
        parse_play(START, (4, 2), text)


@pytest.mark.parametrize("text", ["m 6 o 5 o", "M 6-off 5-off", "m6 h 5 home", "move 6 home 5 h"])
def test_the_move_command_of_fibs(text):
    assert str(parse_play(Position.of({6: 2, 5: 2}, {6: 1}), (6, 5), text)) == "6/off 5/off"


@pytest.mark.parametrize(
    "text",
    [
        *(f"24{join}18 13{join}11" for join in ["→", " -> ", "=>", "➡️", "⟶", "—", "−", "‑", "\\", "⁄", " TO ", "."]),
        *(f"24/18{gap}13/11" for gap in [";", "\n", "\t", " & ", " + ", " then ", "、", "，", "، ", " | ", "*"]),
        *(f"{mark}24/18 13/11{mark}" for mark in ["`", "```", "**", "*", "***", "__", "||", "~~", '"', "'"]),
        "“24/18 13/11”",
        "«24/18 13/11",
        "«24/18 13/11»",
        "<24/18 13/11>",
        "**24/18 13/11**!",
        "(**24/18 13/11**)",
        "* 24/18\n* 13/11",
        "1. 24/18\n2. 13/11",
        "62 24/18 13/11",
        "(24/18, 13/11)",
        "**24/18** **13/11**",
        "> 24/18 13/11",
        "- 24/18\n- 13/11",
        "```text\n24/18 13/11\n```",
        "/move play: 24/18 13/11",
        "٢٤/١٨ ١٣/١١",
        "۲۴/۱۸ ۱۳/۱۱",
        "२४/१८ १३/११",
        "2️⃣4️⃣/1️⃣8️⃣ 1️⃣3️⃣/1️⃣1️⃣",
        "\u200f24/18\u200b \u206613/11\ufeff",
        "6-2: 24/18 13/11",
        "26: 24/18 13/11",
        " 1) 62: 24/18 13/11",
        "1. 24/18 13/11",
        "24:18 13:11",
        "24-18-13-11",
        "From 24 to 18, and from 13 to 11!",
    ],
)
def test_each_kind_of_spelling_reads_the_same(text):
    assert str(parse_play(START, (6, 2), text)) == "24/18 13/11"


@pytest.mark.parametrize(
    "text",
    [
        "8/5×2 6/3×2",
        "8/5 X2 6/3 X 2",
        "2x8/5 2x 6/3",
        "8/5[2] 6/3(x2)",
        "8/5² 6/3²",
        "8 5 (2) 6 3 twice",
        "8/5 2x 6/3 2x",
        "2 x 8/5 2 x 6/3",
        "8/5 8/5 2x6/3",
    ],
)
def test_each_kind_of_repeat_reads_the_same(text):
    assert str(parse_play(START, (3, 3), text)) == "8/5(2) 6/3(2)"


@pytest.mark.parametrize(
    ("text", "means"),
    [("**13/7**", "13/7"), ("**13/7***", "13/9*/7"), ("13/7\\*", "13/9*/7"), ("13 9 7", "13/9*/7")],
)
def test_bold_is_not_mistaken_for_a_hit(text, means):
    assert str(parse_play(Position.from_id("4HPwESDgc/ABMA"), (4, 2), text)) == means


@pytest.mark.parametrize(
    ("position", "dice", "text", "reason"),
    [
        (Position.from_id("4HPwATDgc/ABUA"), (3, 2), "13/10 13/11", "you must enter from the bar first"),
        (START, (6, 1), "13/12 13/7", "the 12-point is blocked"),
        (START, (5, 5), "24/14(2)", "the 19-point is blocked"),
        (START, (6, 2), "24/18", "a 2 is left to play"),
        (START, (3, 3), "8/5(2)", "two 3s are left to play"),
        (
            Position.from_id("8P8BAwD/PwAAIA"),
            (6, 5),
            "24/19",
            "only one die can be played, so it must be the 6",
        ),
        (START, (6, 2), "1/7 12/14", "those look like your opponent's point numbers"),
        (Position.from_id("4HPwATDgc/ABUA"), (3, 2), "bar/3 12/14", "your opponent's point numbers"),
        (Position.of({6: 2, 5: 2}, {6: 2}), (6, 5), "19/off 20/off", "your opponent's point numbers"),
        (START, (6, 2), "7/1 13/11", "you have no checker on the 7-point"),
        (START, (6, 2), "bar/23 24/18", "you have no checker on the bar"),
        (START, (6, 2), "24/18 13/10", "13/10 is 3 pips, and you have 2 to play"),
        (START, (6, 2), "24/18 13/11 8/6", "6-2 has no die left for"),
        (START, (6, 2), "13/15 24/18", "13/15 does not move forwards"),
        (START, (6, 2), "6/off 13/11", "until all your checkers are in your home board"),
        (Position.of({5: 2, 1: 2}, {6: 2}), (6, 5), "5/off 1/off", "while you have a checker on the 5-point"),
        (Position.from_id("+D9gABj/HwgAQA"), (6, 5), "bar/19", "leaves no way to play the 5"),
        (Position.from_id("4P8AMwD/HwACIA"), (4, 2), "13/7", "the 9-point is blocked, and the 11-point"),
        (START, (2, 2), "24/2 13/1 8/2 6/2 " * 10, "that is 40 moves, and 2-2 gives 4"),
        (START, (6, 2), "31: 8/5 6/5", "you rolled 6-2, not 3-1"),
        (Position.of({25: 1}, {6: 2}), (6, 6), "bar/19", "there is no legal play with 6-6"),
    ],
)
def test_a_refusal_names_the_reason(position, dice, text, reason):
    with pytest.raises(IllegalPlay, match=reason) as refusal:
        parse_play(position, dice, text)
    assert not latin_words(PSEUDO.word(refusal.value.reason))


@pytest.mark.parametrize(
    ("position", "dice", "text", "candidates"),
    [
        (START, (3, 3), "13/10 3x 8/5", {"13/10(3) 8/5", "13/10 8/5(3)"}),
        (Position.of({4: 1, 2: 2}, {6: 2}), (4, 2), "4 and 2 off", {"4/off 2/off", "4/off"}),
    ],
)
def test_a_text_with_two_legal_readings_is_not_guessed_at(position, dice, text, candidates):
    with pytest.raises(engine.AmbiguousPlay) as refusal:
        parse_play(position, dice, text)
    assert set(map(str, refusal.value.candidates)) == candidates


@pytest.mark.parametrize(("dice", "means"), [((6, 5), "6/off 5/off"), ((6, 1), "6/off")])
def test_a_text_with_one_legal_reading_means_that(dice, means):
    assert str(parse_play(Position.of({6: 1, 5: 2}, {6: 2}), dice, "6, 5 off")) == means


def test_an_incomplete_play_knows_the_ways_to_finish_it():
    with pytest.raises(IncompletePlay) as refusal:
        parse_play(START, (6, 2), "24/18")
    assert {str(play) for play in refusal.value.completions} == {
        "24/16",
        "24/22 24/18",
        "24/18 13/11",
        "24/18 8/6",
        "24/18 6/4",
    }


def test_long_text_is_refused_unread():
    with pytest.raises(UnreadablePlay, match="over 200 characters"):
        parse_play(START, (6, 2), "24/18 13/11" + " " * 190)


def test_any_text_gives_a_legal_play_or_a_play_error():
    rng = random.Random(7)
    pieces = [*map(str, range(27)), *"////  -*,x():", "bar", "off", "(2)", "to", "\x00", "²", "٣"]
    for position, dice in random_turns(seed=7):
        occupied = [point for point in range(1, 26) if position.mine[point]]
        for _ in range(10):
            sources = rng.choices(occupied, k=rng.randint(1, 4))
            moves = " ".join(f"{each}/{max(0, each - rng.choice([*dice, sum(dice), 3]))}" for each in sources)
            for text in (moves, "".join(rng.choices(pieces, k=rng.randint(0, 9)))):
                with suppress(PlayError):
                    assert parse_play(position, dice, text) in legal_plays(position, dice)
