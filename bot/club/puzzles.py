"""Positions with a best play: made from a turn's analysis, or taken from the built-in set."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from bot.coach.analysis import PlayGrade
from bot.store.cards import Puzzle
from engine.dice import Dice
from engine.draft import Draft
from engine.errors import IllegalPlay
from engine.formats.ids import Setup, read_id, write_gnubg_id
from engine.parsing import parse_play
from engine.plays import Play
from engine.transcript import Turn

CLEAR_MARGIN = 0.08
"""A best play is clearly so when every other would be a blunder."""
BUILT_IN_FILE = "puzzles.tsv"


@dataclass(frozen=True, slots=True)
class Problem:
    """A stored puzzle, read back."""

    setup: Setup
    dice: Dice
    best: Play

    @property
    def draft(self) -> Draft:
        return Draft.begin(self.setup.position, self.dice)

    def play_of(self, draft: Draft) -> Play:
        """The finished draft, in the one spelling that each result has."""
        if not draft.is_complete:
            raise IllegalPlay("there are dice left to play")
        return next(play for play in self.draft.completions if play.result == draft.position)


def problem_of(puzzle: Puzzle) -> Problem:
    setup = read_id(puzzle.gnubg_id)
    assert setup.dice
    return Problem(setup, setup.dice, parse_play(setup.position, setup.dice, puzzle.best))


def from_turn(turn: Turn, grade: PlayGrade) -> Puzzle:
    setup = Setup(turn.position, turn.by, turn.play_stakes, turn.dice)
    return Puzzle(write_gnubg_id(setup), str(grade.best), grade.margin)


@cache
def built_in() -> tuple[Puzzle, ...]:
    """Written by scripts/make_puzzles.py."""
    lines = files("bot.club").joinpath(BUILT_IN_FILE).read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return tuple(Puzzle(gnubg_id, best, float(margin)) for gnubg_id, best, margin in rows)
