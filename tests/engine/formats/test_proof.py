"""Rolls are checked against the seed, and the manual's test vector is right."""

import hmac
import re
from dataclasses import replace
from pathlib import Path

import pytest

from engine.color import Color
from engine.dice import commitment, roll
from engine.formats.errors import Unverifiable
from engine.formats.mat import read_match
from engine.formats.proof import check_rolls, verify
from engine.transcript import Transcript
from tests.engine.formats.exports import SALT, export
from tests.engine.formats.sheets import fixture


@pytest.fixture
def exported():
    return export(1, 3, "played out")


def verified(exported, text):
    return verify(read_match(text.encode()), commitment(exported.seed))


def test_every_roll_and_tie_of_a_match_is_accounted_for():
    matches = [export(number, 3, "played out") for number in range(6)]
    checks = [check_rolls(each.transcript, each.seed, SALT) for each in matches]
    assert [(each.checked + each.ties, each.altered) for each in checks] == [(m.match.rolls, None) for m in matches]
    assert any(each.ties for each in checks)


def test_another_salt_or_source_of_dice_fails_at_once(exported):
    assert check_rolls(exported.transcript, exported.seed, SALT + 1).checked == 0
    assert check_rolls(exported.transcript, b"", 0, lambda _, __, n: roll(exported.seed, SALT, n)).altered is None


def test_the_right_dice_for_the_wrong_opener_are_caught(exported):
    first = exported.transcript.games[0]
    swapped = replace(first, turns=tuple(replace(turn, by=turn.by.opponent) for turn in first.turns))
    altered = check_rolls(Transcript(3, (swapped,)), exported.seed, SALT).altered
    assert (altered.game, altered.expected, {altered.expected_by, altered.found_by}) == (1, altered.found, set(Color))
    assert "wrong player" in str(altered)


def test_an_altered_roll_is_named_with_its_line_whatever_it_does_to_the_game(exported):
    text = exported.text()
    rolls = list(re.finditer(r" ([1-6]{2}):", text))
    blocked = [each for each in rolls if not re.match(r" \d+/", text[each.end() :])]
    for written in (*rolls[:: len(rolls) // 6], rolls[-1], *blocked[:2]):
        for dice in {"21", "66", "70"} - {written[1]}:
            result = verified(exported, text[: written.start(1)] + dice + text[written.end(1) :])
            altered, line = result.rolls.altered, text.count("\n", 0, written.start()) + 1
            assert (altered.line, altered.found) == (line, tuple(map(int, dice)))
            assert altered.expected == tuple(sorted(roll(exported.seed, SALT, altered.number), reverse=True))
            assert result.rolls.checked == rolls.index(written)
            assert f"line {line}" in result.problem


def test_removed_and_added_rolls_do_not_pass(exported):
    lines = exported.text().splitlines()
    rows = [index for index, line in enumerate(lines) if re.search(r"\) .*\d\d:", line)]
    for row in (rows[0], rows[len(rows) // 2], rows[-1]):
        assert verified(exported, "\n".join(lines[:row] + lines[row + 1 :])).problem
        assert verified(exported, "\n".join(lines[: row + 1] + lines[row:])).problem
    assert "rolls were removed" in verified(exported, "\n".join(lines[: rows[-3]])).problem


def test_a_play_made_illegal_does_not_pass(exported):
    assert "was changed" in verified(exported, re.sub(r"(\d\d: \d+)/\d+", r"\1/0", exported.text(), count=1)).problem


def test_an_appended_match_or_a_score_that_does_not_add_up_does_not_pass(exported):
    assert "another match" in verified(exported, exported.text() * 2).problem
    assert "was changed" in verified(exported, re.sub(r"Wins \d", "Wins 9", exported.text(), count=1)).problem


def test_the_seed_must_match_the_commitment_given_and_not_the_files_own(exported):
    match_file = read_match(exported.text().upper().encode("utf-16"))
    assert verify(match_file, f" `{commitment(exported.seed).upper()}`\n").problem is None
    result = verify(match_file, commitment(b"another"))
    assert not result.seed_matches and "does not match" in result.problem


def test_what_cannot_be_checked_is_refused(exported):
    with pytest.raises(Unverifiable, match="64 digits"):
        verify(read_match(exported.text().encode()), "abc")
    with pytest.raises(Unverifiable, match="no Seed comment"):
        verified(exported, fixture("club.mat"))
    with pytest.raises(Unverifiable, match="Salt comment on line 10 is damaged"):
        verified(exported, exported.text().replace('Salt "', 'Salt "x'))


def test_the_manuals_vector_and_program_give_the_engines_dice():
    page = (Path(__file__).parents[3] / "docs/dice.md").read_text(encoding="utf-8")
    given = dict(re.findall(r"^(seed|commitment|salt) +(\w+)$", page, re.MULTILINE))
    seed, salt = bytes.fromhex(given["seed"]), int(given["salt"])
    rows = re.findall(r"^\| (\d+) \| `([0-9a-f ]+)` \| (\d), (\d) \|", page, re.MULTILINE)
    program = {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], program)

    assert given["commitment"] == commitment(seed) and len(rows) >= 5
    for number, start, *dice in rows:
        assert hmac.digest(seed, f"{salt}:{number}".encode(), "sha256").startswith(bytes.fromhex(start))
        assert roll(seed, salt, int(number)) == program["roll"](seed, salt, int(number)) == tuple(map(int, dice))
