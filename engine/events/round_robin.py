"""Everyone plays everyone once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.events import all_play_all
from engine.events.field import Field, Fixture
from engine.events.format import Format
from engine.events.pages import Page
from engine.text import say


@dataclass(frozen=True)
class RoundRobin(Format):
    name = "round robin"
    # Translators: a format of tournament, in which everyone plays everyone.
    label = say("round robin")
    # Translators: the title of a tournament that was given no name. At most 60 characters.
    usual_title = say("Club round robin")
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

    def foreseen(self, field: Field) -> list[Fixture]:
        return _to_come(field)

    def admitting(self, field: Field, after_round: int, division: int) -> Sequence[Fixture] | None:
        whole = replace(field, fixtures=(*field.fixtures, *_to_come(field)))
        return all_play_all.with_latecomer(whole, field.seedings, after_round)

    def fixtures_between(self, field: Field, pair: set[int]) -> list[Fixture]:
        return super().fixtures_between(field, pair) or [each for each in _to_come(field) if set(each.sides) == pair]

    def ranking(self, field: Field) -> list[int]:
        return all_play_all.ranked(field, [field.seedings])[0]

    def pages(self, field: Field) -> list[Page]:
        grids = all_play_all.grids(field, [self.ranking(field)], undecided="…")
        return [*all_play_all.tables(field, [field.seedings]), *grids]


def _to_come(field: Field) -> list[Fixture]:
    known = {each.sides for each in field.fixtures}
    return [each for each in all_play_all.schedule(field.seedings) if each.sides not in known]
