"""Everyone plays everyone once."""

from dataclasses import dataclass

from engine.events import all_play_all
from engine.events.field import Field, Fixture
from engine.events.format import Format
from engine.events.pages import Page


@dataclass(frozen=True)
class RoundRobin(Format):
    name = "round robin"
    sizes = range(3, 13)

    def due(self, field: Field) -> list[Fixture]:
        """Any whose players are both free, the earliest rounds first."""
        fixtures = []
        busy = {seeding for each in field.fixtures if not each.is_decided for seeding in each.sides}
        for fixture in _to_come(field):
            if busy.isdisjoint(fixture.sides):
                fixtures.append(fixture)
                busy.update(fixture.sides)
        return fixtures

    def fixture_between(self, field: Field, pair: set[int]) -> Fixture | None:
        later = (each for each in _to_come(field) if set(each.sides) == pair)
        return super().fixture_between(field, pair) or next(later, None)

    def ranking(self, field: Field) -> list[int]:
        return all_play_all.ranked(field, [field.seedings])[0]

    def pages(self, field: Field) -> list[Page]:
        groups = [field.seedings]
        return [*all_play_all.tables(field, groups), *all_play_all.grids(field, groups, undecided="…")]


def _to_come(field: Field) -> list[Fixture]:
    known = field.by_place()
    return [each for each in all_play_all.schedule(field.seedings) if each.place not in known]
