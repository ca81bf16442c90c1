"""Positions with a best play: made from a turn's analysis, or taken from the built-in set."""

from functools import cache
from importlib.resources import files

from bot.coach.analysis import PlayGrade
from bot.model.puzzles import Puzzle
from engine.formats.ids import Setup, write_gnubg_id
from engine.transcript import Turn

CLEAR_MARGIN = 0.08
"""A best play is clearly so when every other would be a blunder."""
BUILT_IN_FILE = "puzzles.tsv"


def from_turn(turn: Turn, grade: PlayGrade) -> Puzzle:
    setup = Setup(turn.position, turn.by, turn.play_stakes, turn.dice)
    return Puzzle(write_gnubg_id(setup), str(grade.best), grade.margin)


@cache
def built_in() -> tuple[Puzzle, ...]:
    """Written by scripts/make_puzzles.py."""
    lines = files("bot.club.study").joinpath(BUILT_IN_FILE).read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return tuple(Puzzle(gnubg_id, best, float(margin)) for gnubg_id, best, margin in rows)
