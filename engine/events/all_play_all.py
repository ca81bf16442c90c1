"""A group in which everyone meets everyone once: its schedule, its order and its table."""

from collections import Counter
from collections.abc import Iterator, Sequence

from engine.events import standings
from engine.events.field import Field, Fixture
from engine.events.pages import SELF, WON, Grid, Line, Table, TieBreak


def schedule(group: range) -> Iterator[Fixture]:
    """By the circle method: the top seed stays put and the rest turn, so the top two meet last.

    Slots are counted from the group's first seeding, so that no two groups share one.
    """
    circle = list(range(group.start, group.stop + len(group) % 2))
    for number in range(1, len(circle)):
        for index in range(len(circle) // 2):
            pair = circle[index], circle[-1 - index]
            if max(pair) in group:
                yield Fixture(number, group.start - 1 + index, (min(pair), max(pair)))
        circle = [circle[0], circle[-1], *circle[1:-1]]


def ranked(field: Field, groups: Sequence[range]) -> list[list[int]]:
    scores = _scores(field)
    return [
        sorted(group, key=lambda each: (each not in field.withdrawn, scores[each], -each), reverse=True)
        for group in groups
    ]


def tables(field: Field, groups: Sequence[range]) -> list[Table]:
    scores, losses = _scores(field), field.losses()
    return [
        standings.table(field, order, scores, losses, field.withdrawn, TieBreak.BEATEN)
        for order in ranked(field, groups)
    ]


def grids(field: Field, groups: Sequence[range], *, undecided: str) -> list[Grid]:
    """`undecided` is the mark for a fixture that has been made and has no result yet."""
    marks = {(each, each): SELF for each in field.seedings}
    for fixture in field.fixtures:
        for seeding in filter(None, fixture.sides):
            result = WON if fixture.winner == seeding else "L" if fixture.winner else "–"
            marks[seeding, fixture.opponent(seeding) or 0] = result if fixture.is_decided else undecided

    def line(place: int, seeding: int, order: list[int]) -> Line:
        cells = tuple(marks.get((seeding, other), "") for other in order)
        return Line(place, seeding, cells, seeding in field.withdrawn)

    def grid(order: list[int]) -> Grid:
        lines = tuple(line(place, each, order) for place, each in enumerate(order, 1))
        return Grid("", tuple(str(each.place) for each in lines), lines)

    return list(map(grid, ranked(field, groups)))


def _scores(field: Field) -> dict[int, standings.Score]:
    wins, among_tied, beaten = field.wins(), field.wins_among_tied(), Counter[int]()
    for winner, loser in field.victories():
        beaten[winner] += wins[loser]
    return {each: (wins[each], among_tied[each], beaten[each]) for each in field.seedings}
