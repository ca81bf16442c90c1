"""The table of a format that ranks by wins or by points, and the tie-breaks that decide a place in it."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from itertools import pairwise

from engine.events.field import Field
from engine.events.pages import AGAINST, FOR, HEAD_TO_HEAD, OPPONENTS_WINS, Line, Table, TieBreak
from engine.events.scoring import BY_WINS, Scoring
from engine.text import say_as

Score = tuple[int, int, int]
"""Wins or points, wins among those tied, and the format's own tie-break."""

# Translators: heads a narrow column of a picture, so abbreviate it to about 7 letters. The matches played.
_PLAYED = say_as("a table's column", "Played")
# Translators: heads a narrow column of a picture, so abbreviate it to about 5 letters. The matches won.
_WON = say_as("a table's column", "Won")
# Translators: heads a narrow column of a picture, so abbreviate it to about 5 letters. The matches lost.
_LOST = say_as("a table's column", "Lost")
# Translators: heads a narrow column of a picture, so abbreviate it to about 5 letters. Points in a league's table.
_POINTS = say_as("a table's column", "Pts")
_TIE_HEADINGS = {1: HEAD_TO_HEAD, 2: OPPONENTS_WINS}
"""By their place in a score."""


def table(
    field: Field,
    order: Sequence[int],
    scores: Mapping[int, Score],
    losses: Counter[int],
    out: Container[int],
    own: TieBreak,
    scoring: Scoring = BY_WINS,
) -> Table:
    """`own` is what the last figure of each score counts. Points take the losses' column, for want of room."""
    wins, has_points = field.wins(), scoring != BY_WINS
    played = {each: wins[each] + losses[each] for each in order}
    levels = {
        _in_common(scores[upper], scores[lower])
        for upper, lower in pairwise(order)
        if (upper in out) == (lower in out) and played[upper] + played[lower]
    }
    depths = sorted(set(map(len, levels)) - {0})
    shown = [each for each in depths if each in _TIE_HEADINGS]
    scored, conceded = field.points()

    def line(place: int, seeding: int) -> Line:
        score = scores[seeding]
        third = score[0] if has_points else losses[seeding]
        figures = played[seeding], wins[seeding], third, scored[seeding], conceded[seeding]
        ties = (str(score[depth]) if score[:depth] in levels else "" for depth in shown)
        return Line(place, seeding, (*map(str, figures), *ties), seeding in out)

    return Table(
        "",
        (_PLAYED, _WON, _POINTS if has_points else _LOST, FOR, AGAINST, *(_TIE_HEADINGS[each] for each in shown)),
        tuple(line(*each) for each in enumerate(order, 1)),
        tuple((TieBreak.AMONG_TIED, own, TieBreak.SEED)[each - 1] for each in depths),
        scoring,
    )


def _in_common(one: Score, other: Score) -> tuple[int, ...]:
    """The figures before the first that differs."""
    return next((one[:at] for at in range(len(one)) if one[at] != other[at]), one)
