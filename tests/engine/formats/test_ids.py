"""XGIDs and GNU IDs."""

import csv
import random
from dataclasses import replace

import pytest

from engine.actions import Win
from engine.color import ByColor, Color
from engine.cube import Cube
from engine.errors import InvalidPosition
from engine.formats.positions.ids import Setup, read_id, write_gnubg_id, write_xgid
from engine.position import STARTING_POSITION
from engine.stakes import Stakes
from tests.support.data import DATA, json_lines, outside
from tests.support.games import random_match

START = "-b----E-C---eE---c-e----B-"
XGID = f"XGID={START}:0:0:1:52:3:1:0:7:10"
POSITION_ID, MATCH_ID = "4HPwATDgc/ABMA", "cInqABAAGAAE"
OGID = "11ccccchhhjjjjj:66666888dddddoo:N0N:25:B:R:3:1:7:0"
PASTED = [case for case in json_lines(DATA / "pasted.jsonl") if "gnubg_id" in case]
SETUP = Setup(STARTING_POSITION, Color.WHITE, Stakes(7, ByColor(3, 1)), (5, 2))


def test_real_ids_decode_as_gnubg_decodes_them():
    with outside("ids.tsv").open(encoding="utf-8") as lines:
        for row in csv.DictReader(lines, delimiter="\t"):
            setup = read_id(row["id"])
            assert replace(setup, stakes=replace(setup.stakes, beavers=False)) == read_id(row["gnubg_id"]), row["id"]
            assert read_id(write_xgid(setup)) == setup
            assert read_id(write_gnubg_id(setup)) == read_id(row["gnubg_id"])


def test_white_is_the_bottom_player_and_player_one():
    assert (write_xgid(SETUP), write_gnubg_id(SETUP)) == (XGID, f"{POSITION_ID}:{MATCH_ID}")


@pytest.mark.parametrize(
    "text",
    [
        XGID,
        XGID.removeprefix("XGID="),
        XGID.removesuffix(":10"),
        XGID.replace(":52:", ":25:") + "10",
        XGID.replace("XGID=", "xgid: "),
        XGID.replace("XGID=", "XGID "),
        XGID.replace("--", "—"),
        XGID.replace("--", "–"),
        XGID.replace("-", "\\-"),
        f"What now? `{XGID}`.",
        f"||{XGID}||\n\nX:Player 1   O:Player 2\nScore is X:3 O:1 7 pt.(s) match.",
        "position?xgid=" + XGID[5:].replace(":", "%3A") + "&flip=0",
        f"{POSITION_ID}:{MATCH_ID}",
        f"{MATCH_ID}:{POSITION_ID}",
        f"```{POSITION_ID} {MATCH_ID}```",
        f"{XGID}: what now?",
        f"{XGID}:what now?",
        f"{XGID}: 24/22 or 13/8?",
        f"{XGID.removesuffix(':10')}: what now?",
        f"https://example.org/xgid/{XGID[5:]}/best",
        f"{POSITION_ID}:{MATCH_ID}: what now?",
        f"<https://example.org/a/{POSITION_ID}/{MATCH_ID}/view>",
        f"[look](https://example.org/?p={POSITION_ID.replace('/', '%2F')}&m={MATCH_ID})",
        f"Positionierung: {POSITION_ID} Spielstandes Kennung: {MATCH_ID}",
        f"ID матча: {MATCH_ID}, ID позиции: {POSITION_ID}",
        f"ポジションID：{POSITION_ID}マッチID：{MATCH_ID}",
        OGID,
        f"OGID={OGID}: what now?",
        f"OGID:{OGID}",
        f"https://example.org/board/{OGID.replace(':', '%3A')}/#top",
        f"`{OGID.removesuffix(':0')}`.",
        f"GNUBGID={POSITION_ID}:{MATCH_ID}\u200b",
        f" GNU Backgammon  Position ID: {POSITION_ID}\n     Match ID   : {MATCH_ID}\n +13-14-15-16-17-18------19-+",
    ],
)
def test_an_id_as_it_is_pasted(text):
    assert read_id(text) == SETUP


@pytest.mark.parametrize("case", PASTED, ids=lambda case: case["kind"])
def test_pasted_ids(case):
    assert write_gnubg_id(read_id(case["text"])) == case["gnubg_id"]


@pytest.mark.parametrize(
    ("fields", "same"),
    [
        ("N0N:31:B:R:0:0:5:12", "0:0:1:31:0:0:0:5"),
        ("B1N::W:C:2:0:5:12", "1:-1:-1:00:2:0:0:5"),
        ("W1O::W:D:0:0:0:12", "1:1:1:D:0:0:0:0"),
        ("B1T::B:A:0:0:9:12", "1:-1:1:00:0:0:0:9"),
        ("N0N:66:W:R:4:1:5C", "0:0:-1:66:4:1:1:5"),
        ("D0N:66:W:R:4:1:5L:3", "0:0:-1:66:4:1:0:5"),
        ("N0N:21:W", "0:0:-1:21:0:0:0:0"),
    ],
)
def test_an_ogid_names_the_player_who_acted_last(fields, same):
    ogid = f"01ccccchhhjjjjk:55666888ddddopp:{fields}"
    assert read_id(ogid) == read_id(f"ba---AD-C---dE---c-cb---AA:{same}")


@pytest.mark.parametrize("label", ["Position ID: ", "ID de position : ", "https://example.org/position/"])
def test_a_bare_position_id_is_a_money_game(label):
    assert read_id(label + POSITION_ID) == Setup(STARTING_POSITION, Color.WHITE, Stakes(0))


def test_every_moment_of_a_match_survives_both_formats():
    setups = [Setup.of(match) for _, match in random_match(2, 7)]
    assert any(each.doubled for each in setups) and any(each.is_over for each in setups)
    for setup in setups:
        assert read_id(write_gnubg_id(setup)) == setup
        assert replace(read_id(write_xgid(setup)), resignation=setup.resignation, is_over=setup.is_over) == setup


def test_the_board_is_not_flipped_when_the_top_player_is_on_roll():
    setup = read_id("XGID=-b----E-C---eE---c-e----AA:1:-1:-1:D:0:0:3:0:10")
    assert (setup.on_roll, setup.to_act, setup.doubled) == (Color.RED, Color.WHITE, True)
    assert (setup.position.theirs[25], setup.stakes) == (
        1,
        Stakes(0, cube=Cube(2, Color.RED), jacoby=True, beavers=True),
    )


def test_oddities():
    assert read_id(f"{START}:0:0:0:00:0:0:0:7:0").on_roll is Color.RED
    assert read_id(f"{START}:0:1:1:00:0:0:0:7:16").stakes.cube == Cube(1, Color.WHITE)
    assert read_id(f"{START}:1:1:1:00:6:0:1:7:10").stakes == Stakes(7, ByColor(6, 0), crawford=True)
    assert not read_id(f"{START}:0:0:1:00:0:0:1:7:10").stakes.crawford
    assert [read_id(f"{START}:0:0:1:{offer}:0:0:2:0:10").beavers for offer in "DBR"] == [0, 1, 2]
    assert read_id(write_gnubg_id(replace(SETUP, resignation=Win.GAMMON))).resignation is Win.GAMMON


def test_what_can_be_drawn_but_not_evaluated_says_so():
    assert SETUP.why_no_analysis() is None
    assert "is over" in str(read_id("-------------------e------:0:0:1:00:0:0:0:7:10").why_no_analysis())
    assert "over 25 points" in str(read_id(f"{START}:0:0:1:00:0:9:0:26:10").why_no_analysis())


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("-b----F-C---eE---c-e----B-:0:0:1:52:0:0:0:7:10", "16 checkers"),
        ("Ab----D-C---eE---c-e----B-:0:0:1:52:0:0:0:7:10", "other side's bar"),
        ("aBBBBBB------------bbbbbbA:0:0:1:52:0:0:0:7:10", "closed board"),
        ("-" * 26 + ":0:0:1:52:0:0:0:7:10", "neither side"),
        (f"{START}-:0:0:1:52:0:0:0:7:10", "has 27"),
        (f"{START}:0:0:1:52", "two scores"),
        (f"XGID={START}", "incomplete"),
        (f"{START}:0:0:1:72:0:0:0:7:10", "1 to 6"),
        (f"{START}:0:0:1:50:0:0:0:7:10", "1 to 6"),
        (f"{START}:13:1:1:52:0:0:0:0:10", "4096"),
        (f"{START}:0:0:1:52:7:0:0:7:10", "already over"),
        (f"{START}:0:0:1:52:0:0:0:99999:10", "32767"),
        (f"{START}:1:-1:1:D:0:0:0:7:10", "does not own"),
        (f"{START}:0:0:1:D:0:6:1:7:10", "no cube"),
        (f"{START}:0:0:1:B:0:0:0:7:10", "money play"),
        ("//////////////", "more than 15"),
        (f"{POSITION_ID}:////////////", "damaged"),
        (f"{POSITION_ID}:{MATCH_ID[:-1]}", "not a position ID"),
        (f"ID de position: {POSITION_ID} ID de match: {MATCH_ID[:-3]}", "not a position ID"),
        (f"https://example.org/{POSITION_ID}:{MATCH_ID[:1]}", "not a position ID"),
        (OGID.replace("11", "111"), "16 checkers"),
        (OGID.replace("11", "16"), "one point"),
        (OGID.replace("11", "1p"), "wrong bar"),
        (OGID.replace(":25:", ":27:"), "impossible dice"),
        (OGID.replace("11", "1z"), "damaged"),
        (OGID.removesuffix(":7:0"), "incomplete"),
        (f"{OGID}:3", "15 checkers"),
        ("", "not a position ID"),
        ("x" * 7000, "too long"),
    ],
    ids=lambda value: value[:50],
)
def test_a_refusal_gives_its_reason(text, reason):
    with pytest.raises(InvalidPosition, match=reason):
        read_id(text)


def test_any_text_gives_a_setup_that_can_be_written_or_a_refusal():
    rng = random.Random(0)
    for _ in range(3000):
        text = list(rng.choice([XGID, OGID, f"{POSITION_ID}:{MATCH_ID}"]))
        for _ in range(rng.randint(1, 3)):
            text[rng.randrange(len(text))] = rng.choice([*"-:01279ABDPZabz+/%= —٣ſİ\ud800", "", "-1"])
        try:
            setup = read_id("".join(text))
        except InvalidPosition:
            continue
        assert read_id(write_xgid(replace(setup, stakes=Stakes(0)))).position == setup.position
        assert read_id(write_gnubg_id(setup)).position == setup.position
