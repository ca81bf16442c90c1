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
from engine.events.scoring import Scoring
from engine.text import say

DIVISION_SIZES, MOST_PROMOTED = range(4, 11), 3
FEWEST_IN_DIVISION, MOST_IN_DIVISION = 3, 12
_MOST_OVER = 2
"""By how many a division may pass the chosen size, so that nobody need move down."""
_MOST_FOR_A_WIN = 5


@dataclass(frozen=True)
class League(Format):
    name = "league"
    # Translators: a format of tournament, with divisions, promotion and relegation.
    label = say("league")
    # Translators: the title of a tournament that was given no name. At most 60 characters.
    usual_title = say("Club league")
    sizes = range(4, 129)
    choices: ClassVar[Mapping[str, Sequence[int | None]]] = {
        "division_size": DIVISION_SIZES,
        "promoted": range(1, MOST_PROMOTED + 1),
        "meetings": (1, 2),
        "win_points": range(1, _MOST_FOR_A_WIN + 1),
        "loss_points": range(_MOST_FOR_A_WIN),
        "pr_point": (False, True),
    }
    players_arrange = True

    division_size: int = 6
    promoted: int = 2
    """At most. Under half of a division ever moves in one direction."""
    kept_sizes: Sequence[int] = ()
    """Of the divisions that it starts with. Once it has fixtures, those say who is in which."""
    strikes_leavers: bool = True
    """False for a season that finished without that rule, so that its table stays as it was."""
    meetings: int = 1
    win_points: int = 1
    loss_points: int = 0
    pr_point: bool = False

    @property
    def scoring(self) -> Scoring:
        return Scoring(self.win_points, self.loss_points, int(self.pr_point))

    @property
    def counts_skill(self) -> bool:
        return self.pr_point

    def choosing(self, choice: str, value: int | None) -> Self:
        """A win stays worth more than a loss: whichever of the two was not chosen gives way."""
        chosen = super().choosing(choice, value)
        if choice == "loss_points":
            return replace(chosen, win_points=max(chosen.win_points, chosen.loss_points + 1))
        return replace(chosen, loss_points=min(chosen.loss_points, chosen.win_points - 1))

    def division_sizes(self, earned: Sequence[int | None], before: Format | None) -> list[int]:
        """They differ by one at most. If they can do that with nobody lower than they have earned, they do."""
        is_same_size = isinstance(before, League) and before.division_size == self.division_size
        claims, players = [each for each in earned if each is not None and is_same_size], len(earned)
        count = max(min(math.ceil(players / self.division_size), players // FEWEST_IN_DIVISION), 1)
        plans = (_split(players, each, claims) for each in (count, count - 1) if each)
        fitting = (each for each in plans if max(each) <= min(min(each) + 1, self.division_size + _MOST_OVER))
        return next(fitting, _split(players, count, []))

    def with_divisions(self, sizes: Sequence[int]) -> Self | None:
        is_playable = all(FEWEST_IN_DIVISION <= each <= MOST_IN_DIVISION for each in sizes)
        return replace(self, kept_sizes=tuple(sizes)) if is_playable else None

    def due(self, field: Field) -> list[Fixture]:
        groups = [] if field.fixtures else self._first_groups(field)
        return [fixture for group in groups for fixture in all_play_all.schedule(group, self.meetings)]

    def admitting(self, field: Field, after_round: int, division: int) -> Sequence[Fixture] | None:
        """Without fixtures against those who have withdrawn, which could change whether their results stand."""
        group = self._groups(field)[division]
        opponents = [each for each in group if each not in field.withdrawn]
        has_room = opponents and len(group) < MOST_IN_DIVISION
        return all_play_all.with_latecomer(field, opponents * self.meetings, after_round) if has_room else None

    def table_points(self, field: Field) -> Counter[int]:
        return self.scoring.totals(self.counted(field))

    def divisions(self, field: Field) -> list[list[int]]:
        return all_play_all.ranked(self.counted(field), self._groups(field), self.scoring)

    def ranking(self, field: Field) -> list[int]:
        return [*chain.from_iterable(self.divisions(field))]

    def next_season(self, field: Field) -> NextSeason:
        divisions, swaps = self.divisions(field), self._swaps(field)
        for (upper, lower), count in zip(pairwise(divisions), swaps, strict=True):
            upper[-count:], lower[:count] = lower[:count], upper[-count:]
        return NextSeason(replace(self, kept_sizes=(), strikes_leavers=True), divisions)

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
        tables = [_with_moves(each, shown) for each in all_play_all.tables(counted, groups, self.scoring)]
        grids = all_play_all.grids(counted, self.divisions(field), undecided="", has_tallies=self.meetings > 1)
        return [
            replace(page, title=say("Division {number}", number=number))
            for pages in (tables, grids)
            for number, page in enumerate(pages, 1)
        ]

    def _first_groups(self, field: Field) -> list[range]:
        sizes = (
            self.kept_sizes if sum(self.kept_sizes) == field.size else self.division_sizes([None] * field.size, None)
        )
        return [range(*edges) for edges in pairwise(accumulate(sizes, initial=1))]

    def _groups(self, field: Field) -> Sequence[all_play_all.Group]:
        """Those whom fixtures connect, by their top seeds."""
        if not field.fixtures:
            return self._first_groups(field)
        tops = {each: each for each in field.seedings}
        for higher, lower in sorted(sorted(filter(None, each.sides)) for each in field.fixtures):
            tops[lower] = min(tops[lower], tops[higher])
        return [[each for each in tops if tops[each] == top] for top in sorted(set(tops.values()))]

    def _swaps(self, field: Field) -> list[int]:
        """How many change places across each line between two divisions."""
        return [min(self.promoted, (min(map(len, pair)) - 1) // 2) for pair in pairwise(self._groups(field))]


def _split(players: int, count: int, claims: Sequence[int]) -> list[int]:
    """Places that are over go to the top, or else, where some have been earned, to the bottom, where they move few."""
    sizes: list[int] = []
    for division in range(count - 1):
        even = (math.floor if claims else math.ceil)((players - sum(sizes)) / (count - division))
        sizes.append(max(even, sum(each <= division for each in claims) - sum(sizes)))
    return [*sizes, players - sum(sizes)]


def _with_moves(table: Table, moves: Mapping[int, int]) -> Table:
    return replace(table, lines=tuple(replace(each, moves=moves.get(each.seeding, 0)) for each in table.lines))
