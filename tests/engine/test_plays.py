import random

import pytest

from engine import InvalidPosition, Position, legal_plays, parse_play
from engine.draft import Draft
from engine.errors import IllegalPlay
from engine.position import STARTING_POSITION
from tests.support.data import DATA, json_lines, outside
from tests.support.games import random_turns

SAMPLE = json_lines(DATA / "legal-plays-sample.jsonl.gz")


def check_against_gnubg(case):
    position, dice = Position.from_id(case["position"]), tuple(case["dice"])
    assert (list(position.mine), list(position.theirs)) == (case["mine"], case["theirs"])
    assert position.id == case["position"]
    plays = legal_plays(position, dice)
    assert sorted(play.result.id for play in plays) == sorted(case["plays"].values()), case["position"]
    for text, result in [*case["plays"].items(), *((str(play), play.result.id) for play in plays)]:
        assert parse_play(position, dice, text).result.id == result, (case["position"], dice, text)


def test_agrees_with_gnubg_on_the_sample():
    for case in SAMPLE:
        check_against_gnubg(case)


@pytest.mark.parametrize("part", range(4))
def test_agrees_with_gnubg_on_the_whole_corpus(part):
    for case in json_lines(outside("legal-plays.jsonl.gz"))[part::4]:
        check_against_gnubg(case)


@pytest.mark.parametrize(
    ("mine", "theirs", "dice", "written"),
    [
        ({24: 1}, {6: 2}, (6, 5), "24/13"),
        ({25: 1}, {3: 1, 6: 2}, (6, 3), "bar/22*/16"),
        ({8: 2}, {20: 1, 23: 2}, (3, 3), "8/5*(2)"),
        ({6: 1, 5: 1}, {6: 2}, (6, 6), "6/off 5/off"),
    ],
)
def test_plays_are_written_in_standard_notation(mine, theirs, dice, written):
    assert [str(play) for play in legal_plays(Position.of(mine, theirs), dice)] == [written]


@pytest.mark.parametrize("text", ["", "4HPwATDgc/ABM", "4HPwATDgc/ABM!", "//////////////", "4HPwATDgc/ABMA\n"])
def test_a_bad_position_id_is_refused(text):
    with pytest.raises(InvalidPosition):
        Position.from_id(text)


def test_two_sides_cannot_share_a_point():
    with pytest.raises(InvalidPosition, match="both sides have checkers on the 6-point"):
        Position.of({6: 1}, {19: 1})


@pytest.mark.parametrize("dice", [(0, 1), (7, 2), (1,), (1, 2, 3)])
def test_impossible_dice_are_refused(dice):
    with pytest.raises(ValueError, match="two numbers from 1 to 6"):
        legal_plays(STARTING_POSITION, dice)


def reachable(draft, seen):
    if draft.is_complete:
        return {draft.position}
    results = set()
    assert draft.next_steps(), "a draft can always be completed"
    for step in draft.next_steps():
        after = draft.after(step.source, step.die)
        if (after.position, after.dice_left) not in seen:
            seen.add((after.position, after.dice_left))
            results |= reachable(after, seen)
    return results


def test_single_steps_reach_every_legal_play_and_nothing_else():
    for case in SAMPLE:
        if 0 < len(case["plays"]) < 40:
            draft = Draft.begin(Position.from_id(case["position"]), tuple(case["dice"]))
            assert {result.id for result in reachable(draft, set())} == set(case["plays"].values())


def test_a_draft_is_filled_in_only_when_one_result_remains():
    rng = random.Random(1)
    for position, dice in random_turns(seed=1, matches=2):
        draft = Draft.begin(position, dice)
        while len(draft.completions) > 1:
            assert draft.filled_in() == draft
            step = rng.choice(draft.next_steps())
            draft = draft.after(step.source, step.die)
        if draft.completions:
            assert draft.filled_in().position == draft.completions[0].result


def test_a_step_that_strands_the_other_die_is_not_offered():
    draft = Draft.begin(Position.from_id("+D9gABj/HwgAQA"), (6, 5))
    assert [str(step) for step in draft.next_steps()] == ["bar/20"]
    with pytest.raises(IllegalPlay):
        draft.after(25, 6)


def test_two_dice_that_bear_off_the_same_checker_are_one_step():
    draft = Draft.begin(Position.of({3: 2, 1: 2}, {6: 2}), (6, 5))
    assert [str(step) for step in draft.next_steps()] == ["3/off"]
