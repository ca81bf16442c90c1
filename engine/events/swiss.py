"""Equal scores meet, for a number of rounds, or until only one player has a life left."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from engine.events import standings
from engine.events.field import Field, Fixture
from engine.events.format import Format
from engine.events.pages import Column, Page, TieBreak, round_title
from engine.events.swiss_draw import pair_off
from engine.text import Text, plural, say

MOST_ROUNDS, MOST_LIVES = 15, 5
_A_PAGE = 16


@dataclass(frozen=True)
class Swiss(Format):
    name = "swiss"
    # Translators: a format of tournament: the Swiss system.
    label = say("swiss")
    # Translators: the title of a Swiss-system tournament that was given no name. At most 60 characters.
    usual_title = say("Club swiss")
    sizes = range(4, 129)
    choices: ClassVar[Mapping[str, Sequence[int | None]]] = {
        "rounds": (None, *range(1, MOST_ROUNDS + 1)),
        "lives": (None, *range(2, MOST_LIVES + 1)),
    }

    rounds: int | None = None
    """With neither this nor `lives`, enough to leave one player unbeaten."""
    lives: int | None = None

    @property
    def description(self) -> Text:
        if self.lives:
            # Translators: a Swiss-system tournament in which each loss costs a life.
            return plural("Swiss with {count} life", "Swiss with {count} lives", self.lives)
        if self.rounds:
            return plural("{count}-round Swiss", "{count}-round Swiss", self.rounds)
        # Translators: a Swiss-system tournament.
        return say("Swiss")

    def choosing(self, choice: str, value: int | None) -> Self:
        """Rounds and lives rule each other out."""
        return type(self)(**{choice: value}) if value else super().choosing(choice, value)

    def awaits_draw(self, field: Field) -> bool:
        return field.is_settled and len(self._still_in(field)) > 1 and field.last_round != self._rounds(field)

    def draw(self, field: Field) -> list[Fixture]:
        number, last = field.last_round + 1, self._rounds(field)
        pairs = pair_off(field, self._still_in(field), looks_ahead=last is not None and number < last)
        return [Fixture(number, slot, pair) for slot, pair in enumerate(pairs)]

    def admits_latecomers(self, field: Field) -> bool:
        return field.last_round <= 1 and self.rounds != 1

    def admitting(self, field: Field, after_round: int, division: int) -> Sequence[Fixture] | None:
        return field.fixtures if field.last_round < (self.lives or self._rounds(field) or 0) else None

    def drawn_after(self, field: Field, fixture: Fixture) -> list[Fixture]:
        return [each for each in field.fixtures if each.round > fixture.round]

    def losses(self, field: Field) -> Counter[int]:
        """A latecomer has lost the rounds that they missed."""
        losses, first_rounds = field.losses(), dict.fromkeys(field.seedings, field.last_round + 1)
        for each in field.fixtures:
            first_rounds |= {side: min(first_rounds[side], each.round) for side in filter(None, each.sides)}
        losses.update({each: first - 1 for each, first in first_rounds.items() if each not in field.withdrawn})
        return +losses

    def contenders(self, field: Field) -> list[int]:
        still_in = self._still_in(field)
        return [each for each in self.ranking(field) if each in still_in]

    def ranking(self, field: Field) -> list[int]:
        scores, still_in = _scores(field), set(self._still_in(field))
        return sorted(
            scores, key=lambda each: (each in still_in, each not in field.withdrawn, scores[each], -each), reverse=True
        )

    def pages(self, field: Field) -> list[Page]:
        out = set(field.seedings) - set(self._still_in(field))
        table = standings.table(field, self.ranking(field), _scores(field), self.losses(field), out, TieBreak.OPPONENTS)
        number, last = max(field.last_round, 1), self._rounds(field)
        title = say("Round {number} of {last}", number=number, last=last) if last else round_title(number)
        latest = tuple(each for each in field.fixtures if each.round == field.last_round)
        return [
            *(replace(table, title=title, lines=table.lines[at : at + _A_PAGE]) for at in _starts(field.size)),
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


def _scores(field: Field) -> dict[int, standings.Score]:
    wins, opponents = field.wins(), Counter[int]()
    among_tied = field.wins_among_tied(wins)
    for winner, loser in field.victories():
        opponents[winner] += wins[loser]
        opponents[loser] += wins[winner]
    return {each: (wins[each], among_tied[each], opponents[each]) for each in field.seedings}
