"""Exports read back as the matches that they came from."""

from dataclasses import replace

import pytest

from engine.actions import ResignMatch
from engine.color import ByColor, Color
from engine.dice import commitment
from engine.formats.mat import read_match
from engine.formats.proof import verify
from engine.match import Ending
from engine.rules import apply
from engine.transcript import transcribe
from tests.engine.formats.exports import AWKWARD_NAMES, STOPS, Export, export
from tests.engine.formats.sheets import course
from tests.support.games import random_match

FORFEITS = [each for each in Ending if each not in (Ending.BORNE_OFF, Ending.PASSED, Ending.RESIGNED, Ending.ABORTED)]


def read_back(exported):
    match_file = read_match(exported.text().encode())
    assert not match_file.notes
    assert verify(match_file, commitment(exported.seed)).problem is None
    return match_file.transcript


def ended_by(action, log):
    match = apply(log[-1][1], action)
    return Export(match, transcribe(match.length, [*log, (action, match)]), bytes(32))


@pytest.mark.parametrize("stop", [stop for stop in STOPS if stop != "between games"])
@pytest.mark.parametrize(("number", "length"), [(1, 3), (2, 9)])
def test_an_export_reads_back_turn_for_turn(number, length, stop):
    exported = export(number, length, stop)
    assert course(read_back(exported)) == course(exported.transcript)


@pytest.mark.parametrize("number", range(4))
def test_a_forfeit_between_games_leaves_the_final_score_as_it_was(number):
    exported = export(number, 7, "between games")
    last = read_back(exported).games[-1]
    assert last.score.replacing(last.winner, last.score[last.winner] + last.points) == exported.match.score


@pytest.mark.parametrize("ending", FORFEITS)
def test_every_kind_of_forfeit_keeps_its_name(ending):
    exported = ended_by(ResignMatch(Color.RED), random_match(0, 25)[:9])
    (only,) = exported.transcript.games
    exported = replace(exported, transcript=replace(exported.transcript, games=(replace(only, ending=ending),)))
    assert exported.text().count("Wins") > 1
    assert course(read_back(exported)) == course(exported.transcript)


@pytest.mark.parametrize("color", Color)
def test_a_forfeit_is_not_overruled_by_a_roll_that_would_have_ended_the_game(color):
    (only,) = read_back(ended_by(ResignMatch(color), random_match(0, 1)[:-1])).games
    assert (only.winner, only.ending) == (color.opponent, Ending.MATCH_RESIGNED)


def test_a_match_without_a_result_is_unfinished():
    log = random_match(0, 3)[:9]
    assert read_back(Export(log[-1][1], transcribe(3, log), bytes(32))).games[-1].winner is None


@pytest.mark.parametrize("name", AWKWARD_NAMES, ids=range(len(AWKWARD_NAMES)))
def test_no_name_can_break_or_add_a_line(name):
    exported = ended_by(ResignMatch(Color.RED), random_match(0, 5)[:9])
    text = exported.text(ByColor(name, name))
    match_file = read_match(text.encode())
    left, right = match_file.names.both
    assert len(text.splitlines()) == len(exported.text().splitlines())
    assert (course(match_file.transcript), match_file.notes) == (course(exported.transcript), ())
    assert left.casefold() != right.casefold() and f'[Player 1 "{left}"]' in text and f'[Player 2 "{right}"]' in text
    assert verify(match_file, commitment(exported.seed)).problem is None
