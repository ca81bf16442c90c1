"""Divisions of neighbouring seeds, each all-play-all, with promotion and relegation between seasons."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, chain, pairwise
from typing import ClassVar, Self

from engine.events import all_play_all
from engine.events.field import Field, Fixture
from engine.events.format import Format, NextSeason
from engine.events.pages import Page, Table

DIVISION_SIZES, MOST_PROMOTED = range(4, 11), 3
_FEWEST = 3
"""In any division. One or two players over join the division above."""


@dataclass(frozen=True)
class League(Format):
    name = "league"
    sizes = range(4, 129)
    choices: ClassVar[Mapping[str, Sequence[int | None]]] = {
        "division_size": DIVISION_SIZES,
        "promoted": range(1, MOST_PROMOTED + 1),
    }
    players_arrange = True

    division_size: int = 6
    promoted: int = 2
    """At most. Under half of a division ever moves in one direction."""
    kept_sizes: Sequence[int] = ()
    """Of the divisions that last season had, so that no newcomer takes away a promotion."""
    strikes_leavers: bool = True
    """False for a season that finished without that rule, so that its table stays as it was."""

    def choosing(self, choice: str, value: int | None) -> Self:
        chosen = super().choosing(choice, value)
        return chosen if chosen.division_size == self.division_size else replace(chosen, kept_sizes=())

    def due(self, field: Field) -> list[Fixture]:
        return [] if field.fixtures else [*chain.from_iterable(map(all_play_all.schedule, self._groups(field)))]

    def divisions(self, field: Field) -> list[list[int]]:
        return all_play_all.ranked(self.counted(field), self._groups(field))

    def ranking(self, field: Field) -> list[int]:
        return [*chain.from_iterable(self.divisions(field))]

    def next_season(self, field: Field) -> NextSeason:
        divisions, swaps = self.divisions(field), self._swaps(field)
        for (upper, lower), count in zip(pairwise(divisions), swaps, strict=True):
            upper[-count:], lower[:count] = lower[:count], upper[-count:]
        kept_sizes = (*map(len, divisions[:-1]), self.division_size)
        return NextSeason(League(self.division_size, self.promoted, kept_sizes), [*chain.from_iterable(divisions)])

    def moves(self, field: Field) -> dict[int, int]:
        moves: dict[int, int] = {}
        for (upper, lower), count in zip(pairwise(self.divisions(field)), self._swaps(field), strict=True):
            moves |= dict.fromkeys(lower[:count], 1) | dict.fromkeys(upper[-count:], -1)
        return moves

    def counted(self, field: Field) -> Field:
        """Nobody wins or loses against a player who withdrew with under half of their fixtures played."""
        fixtures = Counter(side for each in field.fixtures for side in each.sides)
        played = Counter(side for each in field.fixtures if each.points for side in each.sides)
        struck = {each for each in field.withdrawn if self.strikes_leavers and 2 * played[each] < fixtures[each]}
        kept = (each if struck.isdisjoint(each.sides) else each.won_by(None) for each in field.fixtures)
        return replace(field, fixtures=tuple(kept))

    def pages(self, field: Field) -> list[Page]:
        """Until the end, no move is marked for someone who has yet to play: only their seed has placed them."""
        counted, groups, moves = self.counted(field), self._groups(field), self.moves(field)
        marked = field.seedings if field.is_settled else {*chain.from_iterable(counted.victories())}
        shown = {seeding: move for seeding, move in moves.items() if seeding in marked}
        tables = [_with_moves(each, shown) for each in all_play_all.tables(counted, groups)]
        return [
            replace(page, title=f"Division {number}")
            for pages in (tables, all_play_all.grids(counted, groups, undecided=""))
            for number, page in enumerate(pages, 1)
        ]

    def _groups(self, field: Field) -> list[range]:
        sizes, left = [], field.size
        for kept in self.kept_sizes:
            if left:
                sizes.append(kept if left - kept >= _FEWEST else left)
                left -= sizes[-1]
        count = min(math.ceil(left / self.division_size), left // _FEWEST)
        sizes += [(left + index) // count for index in reversed(range(count))]
        return [range(*edges) for edges in pairwise(accumulate(sizes, initial=1))]

    def _swaps(self, field: Field) -> list[int]:
        """How many change places across each line between two divisions."""
        return [min(self.promoted, (min(map(len, pair)) - 1) // 2) for pair in pairwise(self._groups(field))]


def _with_moves(table: Table, moves: Mapping[int, int]) -> Table:
    return replace(table, lines=tuple(replace(each, moves=moves.get(each.seeding, 0)) for each in table.lines))
