"""Equal scores meet, for a number of rounds, or until only one player has a life left."""

from collections import Counter
from dataclasses import dataclass

from engine.events.field import Field, Fixture
from engine.events.format import Format
from engine.events.pages import Column, Line, Page, Table
from engine.events.swiss_draw import pair_off

MOST_ROUNDS, MOST_LIVES = 15, 5
_A_PAGE = 16


@dataclass(frozen=True)
class Swiss(Format):
    name = "swiss"
    sizes = range(4, 129)
    tie_breaks = (
        "Ties go by wins among those tied (H2H), then by all the opponents' wins (Opp), "
        "then by seed, which is the number by each name."
    )

    rounds: int | None = None
    """With neither this nor `lives`, enough to leave one player unbeaten."""
    lives: int | None = None

    def __str__(self) -> str:
        if self.lives:
            return f"Swiss with {self.lives} lives"
        return f"{self.rounds}-round Swiss" if self.rounds else "Swiss"

    def awaits_draw(self, field: Field) -> bool:
        return field.is_settled and len(self._still_in(field)) > 1 and field.last_round != self._rounds(field)

    def draw(self, field: Field) -> list[Fixture]:
        number, last = field.last_round + 1, self._rounds(field)
        pairs = pair_off(field, self._still_in(field), looks_ahead=last is not None and number < last)
        return [Fixture(number, slot, pair) for slot, pair in enumerate(pairs)]

    def admits_latecomers(self, field: Field) -> bool:
        return field.last_round <= 1 and self.rounds != 1

    def sequels(self, field: Field, fixture: Fixture) -> list[Fixture]:
        return [each for each in field.fixtures if each.round > fixture.round]

    def losses(self, field: Field) -> Counter[int]:
        """A latecomer has lost the round that they missed."""
        losses = field.losses()
        if punctual := {seeding for each in field.fixtures if each.round == 1 for seeding in each.sides}:
            losses.update(set(field.seedings) - punctual - field.withdrawn)
        return losses

    def contenders(self, field: Field) -> list[int]:
        still_in = self._still_in(field)
        return [each for each in self.ranking(field) if each in still_in]

    def ranking(self, field: Field) -> list[int]:
        scores, still_in = _scores(field), set(self._still_in(field))
        return sorted(
            scores, key=lambda each: (each in still_in, each not in field.withdrawn, scores[each], -each), reverse=True
        )

    def pages(self, field: Field) -> list[Page]:
        scores, losses, still_in = _scores(field), self.losses(field), self._still_in(field)
        lines = tuple(
            Line(each, tuple(map(str, (scores[each][0], losses[each], *scores[each][1:]))), each not in still_in)
            for each in self.ranking(field)
        )
        title = f"Round {max(field.last_round, 1)}" + (f" of {last}" if (last := self._rounds(field)) else "")
        latest = tuple(each for each in field.fixtures if each.round == field.last_round)
        return [
            *(Table(title, ("Wins", "Lost", "H2H", "Opp"), lines[at : at + _A_PAGE]) for at in _starts(len(lines))),
            *(Column(title, latest[at : at + _A_PAGE]) for at in _starts(len(latest))),
        ]

    def _rounds(self, field: Field) -> int | None:
        return None if self.lives else self.rounds or (field.size - 1).bit_length()

    def _still_in(self, field: Field) -> list[int]:
        losses = self.losses(field)
        return [
            each
            for each in field.seedings
            if each not in field.withdrawn and not (self.lives and losses[each] >= self.lives)
        ]


def _starts(items: int) -> range:
    return range(0, items, _A_PAGE)


def _scores(field: Field) -> dict[int, tuple[int, int, int]]:
    wins, among_tied, opponents = field.wins(), field.wins_among_tied(), Counter[int]()
    for winner, loser in field.victories():
        opponents[winner] += wins[loser]
        opponents[loser] += wins[winner]
    return {each: (wins[each], among_tied[each], opponents[each]) for each in field.seedings}
