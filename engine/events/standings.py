"""The table of a format that ranks by wins, and the tie-breaks that decide a place in it."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from itertools import pairwise

from engine.events.field import Field
from engine.events.pages import Line, Table, TieBreak

Score = tuple[int, int, int]
"""Wins, wins among those tied, and the format's own tie-break."""

_HEADINGS = ("Played", "Won", "Lost", "For", "Against")
_TIE_HEADINGS = {1: "H2H", 2: "Opp"}
"""By their place in a score."""


def table(
    field: Field,
    order: Sequence[int],
    scores: Mapping[int, Score],
    losses: Counter[int],
    out: Container[int],
    own: TieBreak,
) -> Table:
    """`own` is what the last figure of each score counts."""
    played = {each: scores[each][0] + losses[each] for each in order}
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
        figures = played[seeding], score[0], losses[seeding], scored[seeding], conceded[seeding]
        ties = (str(score[depth]) if score[:depth] in levels else "" for depth in shown)
        return Line(place, seeding, (*map(str, figures), *ties), seeding in out)

    return Table(
        "",
        (*_HEADINGS, *(_TIE_HEADINGS[each] for each in shown)),
        tuple(line(*each) for each in enumerate(order, 1)),
        tuple((TieBreak.AMONG_TIED, own, TieBreak.SEED)[each - 1] for each in depths),
    )


def _in_common(one: Score, other: Score) -> tuple[int, ...]:
    """The figures before the first that differs."""
    return next((one[:at] for at in range(len(one)) if one[at] != other[at]), one)
