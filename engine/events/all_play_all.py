"""A group in which everyone meets everyone: its schedule, its order and its table."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count

from engine.events import standings
from engine.events.field import Field, Fixture
from engine.events.pages import LOST, SELF, WON, Grid, Line, Table, TieBreak
from engine.events.scoring import BY_WINS, Scoring
from engine.text import Words

Group = Sequence[int]


def schedule(group: range, meetings: int = 1) -> Iterator[Fixture]:
    """By the circle method: the top seed stays put and the rest turn, so the top two meet last.

    Slots are counted from the group's first seeding, so that no two groups share one.
    """
    circle = list(range(group.start, group.stop + len(group) % 2))
    for number in range(1, meetings * (len(circle) - 1) + 1):
        for index in range(len(circle) // 2):
            pair = circle[index], circle[-1 - index]
            if max(pair) in group:
                yield Fixture(number, group.start - 1 + index, (min(pair), max(pair)))
        circle = [circle[0], circle[-1], *circle[1:-1]]


def with_latecomer(field: Field, opponents: Sequence[int], after_round: int) -> list[Fixture]:
    """The latecomer plays in every round from the next. Their opponents' later fixtures move to make room."""
    fixtures, moving = list[Fixture](), []
    for each in field.fixtures:
        if each.round > after_round and not each.is_decided and not {*opponents}.isdisjoint(each.sides):
            moving.append(each.sides)
        else:
            fixtures.append(each)
    busy = {(each.round, side) for each in fixtures for side in each.sides}
    for sides in (*((each, field.size + 1) for each in opponents), *moving):
        number = next(each for each in count(after_round + 1) if busy.isdisjoint((each, side) for side in sides))
        slot = max((each.slot for each in fixtures if each.round == number), default=-1) + 1
        fixtures.append(Fixture(number, slot, sides))
        busy.update((number, side) for side in sides)
    return fixtures


def ranked(field: Field, groups: Sequence[Group], scoring: Scoring = BY_WINS) -> list[list[int]]:
    scores = _scores(field, scoring)
    return [
        sorted(group, key=lambda each: (each not in field.withdrawn, scores[each], -each), reverse=True)
        for group in groups
    ]


def tables(field: Field, groups: Sequence[Group], scoring: Scoring = BY_WINS) -> list[Table]:
    scores, losses = _scores(field, scoring), field.losses()
    return [
        standings.table(field, order, scores, losses, field.withdrawn, TieBreak.BEATEN, scoring)
        for order in ranked(field, groups, scoring)
    ]


def grids(field: Field, orders: Sequence[list[int]], *, undecided: str, has_tallies: bool = False) -> list[Grid]:
    """`undecided` is the mark for a fixture that has been made and has no result yet."""
    marks: dict[tuple[int, int], Words] = {(each, each): SELF for each in field.seedings}
    for fixture in field.fixtures:
        for seeding in filter(None, fixture.sides):
            result = WON if fixture.winner == seeding else LOST if fixture.winner else "–"
            if opponent := fixture.opponent(seeding):
                marks[seeding, opponent] = result if fixture.is_decided else undecided
    if has_tallies:
        won = Counter(field.victories())
        marks |= {
            (one, other): f"{won[one, other]}–{won[other, one]}" for pair in won for one, other in (pair, pair[::-1])
        }

    def line(place: int, seeding: int, order: list[int]) -> Line:
        cells = tuple(marks.get((seeding, other), "") for other in order)
        return Line(place, seeding, cells, seeding in field.withdrawn)

    def grid(order: list[int]) -> Grid:
        lines = tuple(line(place, each, order) for place, each in enumerate(order, 1))
        return Grid("", tuple(str(each.place) for each in lines), lines, has_tallies=has_tallies)

    return list(map(grid, orders))


def _scores(field: Field, scoring: Scoring) -> dict[int, standings.Score]:
    wins, totals, beaten = field.wins(), scoring.totals(field), Counter[int]()
    among_tied = field.wins_among_tied(totals)
    for winner, loser in field.victories():
        beaten[winner] += wins[loser]
    return {each: (totals[each], among_tied[each], beaten[each]) for each in field.seedings}
