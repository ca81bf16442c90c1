"""Everyone plays everyone once."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from engine.events.field import Field, Fixture
from engine.events.format import Format
from engine.events.pages import SELF, WON, Line, Page, Table


@dataclass(frozen=True)
class RoundRobin(Format):
    name = "round robin"
    sizes = range(3, 13)
    tie_breaks = (
        "Ties go by wins among those tied (H2H), then by the wins of the opponents beaten (Opp), "
        "then by seed, which is the number by each name."
    )

    def due(self, field: Field) -> list[Fixture]:
        """Any whose players are both free, the earliest rounds first."""
        known, fixtures = field.by_place(), []
        busy = {seeding for each in field.fixtures if not each.is_decided for seeding in each.sides}
        for fixture in _schedule(field.size):
            if fixture.place not in known and busy.isdisjoint(fixture.sides):
                fixtures.append(fixture)
                busy.update(fixture.sides)
        return fixtures

    def ranking(self, field: Field) -> list[int]:
        scores = _scores(field)
        return sorted(scores, key=lambda each: (each not in field.withdrawn, scores[each], -each), reverse=True)

    def pages(self, field: Field) -> list[Page]:
        order, scores = self.ranking(field), _scores(field)
        marks = {(each, each): SELF for each in order}
        for fixture in field.fixtures:
            for seeding in filter(None, fixture.sides):
                mark = "…" if not fixture.is_decided else WON if fixture.winner == seeding else "L"
                marks[seeding, fixture.opponent(seeding) or 0] = mark
        lines = (
            Line(
                each,
                (*(marks.get((each, other), "") for other in order), *map(str, scores[each])),
                each in field.withdrawn,
            )
            for each in order
        )
        return [Table("", (*map(str, order), "Wins", "H2H", "Opp"), tuple(lines))]


def _scores(field: Field) -> dict[int, tuple[int, int, int]]:
    wins, among_tied, beaten = field.wins(), field.wins_among_tied(), Counter[int]()
    for winner, loser in field.victories():
        beaten[winner] += wins[loser]
    return {each: (wins[each], among_tied[each], beaten[each]) for each in field.seedings}


def _schedule(size: int) -> Iterator[Fixture]:
    """By the circle method: the top seed stays put and the rest turn, so the top two meet last."""
    circle = list(range(1, size + size % 2 + 1))
    for number in range(1, len(circle)):
        for slot in range(len(circle) // 2):
            pair = circle[slot], circle[-1 - slot]
            if max(pair) <= size:
                yield Fixture(number, slot, (min(pair), max(pair)))
        circle = [circle[0], circle[-1], *circle[1:-1]]
