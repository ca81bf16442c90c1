"""Divisions of neighbouring seeds, each all-play-all, with promotion and relegation between seasons."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, chain, pairwise

from engine.events import all_play_all
from engine.events.field import Field, Fixture
from engine.events.format import Format, NextSeason
from engine.events.pages import Page

DIVISION_SIZES, MOST_PROMOTED = range(4, 11), 3
_FEWEST = 3
"""In any division. One or two players over join the division above."""


@dataclass(frozen=True)
class League(Format):
    name = "league"
    sizes = range(4, 129)
    tie_breaks = all_play_all.TIE_BREAKS
    players_arrange = True

    division_size: int = 6
    promoted: int = 2
    """At most. Under half of a division ever moves in one direction."""
    kept_sizes: Sequence[int] = ()
    """Of the divisions that last season had, so that no newcomer takes away a promotion."""

    def due(self, field: Field) -> list[Fixture]:
        return [] if field.fixtures else [*chain.from_iterable(map(all_play_all.schedule, self._groups(field)))]

    def divisions(self, field: Field) -> list[list[int]]:
        return all_play_all.ranked(field, self._groups(field))

    def ranking(self, field: Field) -> list[int]:
        return [*chain.from_iterable(self.divisions(field))]

    def next_season(self, field: Field) -> NextSeason:
        divisions, swaps = self.divisions(field), self._swaps(field)
        for (upper, lower), count in zip(pairwise(divisions), swaps, strict=True):
            upper[-count:], lower[:count] = lower[:count], upper[-count:]
        kept_sizes = (*map(len, divisions[:-1]), self.division_size)
        return NextSeason(replace(self, kept_sizes=kept_sizes), [*chain.from_iterable(divisions)])

    def pages(self, field: Field) -> list[Page]:
        tables, swaps = all_play_all.tables(field, self._groups(field), undecided=""), self._swaps(field)
        pages: list[Page] = []
        for number, (table, up, down) in enumerate(zip(tables, (0, *swaps), (*swaps, 0), strict=True), 1):
            moves = [1] * up + [0] * (len(table.lines) - up - down) + [-1] * down
            lines = tuple(replace(line, moves=each) for line, each in zip(table.lines, moves, strict=True))
            pages.append(replace(table, title=f"Division {number}", lines=lines))
        return pages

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
