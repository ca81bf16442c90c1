"""A group in which everyone meets everyone once: its schedule, its order and its table."""

from collections import Counter
from collections.abc import Iterator, Sequence

from engine.events.field import Field, Fixture
from engine.events.pages import SELF, WON, Line, Table

TIE_BREAKS = (
    "Ties go by wins among those tied (H2H), then by the wins of the opponents beaten (Opp), "
    "then by seed, which is the number by each name."
)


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


def tables(field: Field, groups: Sequence[range], *, undecided: str) -> list[Table]:
    """`undecided` is the mark for a fixture that has been made and has no result yet."""
    scores = _scores(field)
    marks = {(each, each): SELF for each in field.seedings}
    for fixture in field.fixtures:
        for seeding in filter(None, fixture.sides):
            result = WON if fixture.winner == seeding else "L" if fixture.winner else "–"
            marks[seeding, fixture.opponent(seeding) or 0] = result if fixture.is_decided else undecided

    def line(seeding: int, order: list[int]) -> Line:
        cells = *(marks.get((seeding, other), "") for other in order), *map(str, scores[seeding])
        return Line(seeding, cells, seeding in field.withdrawn)

    return [
        Table("", (*map(str, order), "Wins", "H2H", "Opp"), tuple(line(each, order) for each in order))
        for order in ranked(field, groups)
    ]


def _scores(field: Field) -> dict[int, tuple[int, int, int]]:
    wins, among_tied, beaten = field.wins(), field.wins_among_tied(), Counter[int]()
    for winner, loser in field.victories():
        beaten[winner] += wins[loser]
    return {each: (wins[each], among_tied[each], beaten[each]) for each in field.seedings}
