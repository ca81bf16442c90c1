"""A tournament's entrants, and what has happened between them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Fixture:
    round: int
    """From 1."""
    slot: int
    """Its place in the round, from 0."""
    sides: tuple[int | None, int | None]
    """None is a bye, or the place of a pair who both withdrew."""
    is_decided: bool = False
    winner: int | None = None
    points: tuple[int, int] | None = None
    """The winner's and the loser's. None unless it was played."""
    sharper: int | None = None
    """Where skill is counted: who played with the lower PR."""
    awaits_analysis: bool = False

    @property
    def place(self) -> tuple[int, int]:
        return self.round, self.slot

    @property
    def loser(self) -> int | None:
        return self.opponent(self.winner) if self.winner else None

    def reopened(self) -> "Fixture":
        return Fixture(self.round, self.slot, self.sides)

    def won_by(self, winner: int | None, points: tuple[int, int] | None = None) -> "Fixture":
        return Fixture(self.round, self.slot, self.sides, is_decided=True, winner=winner, points=points)

    def opponent(self, seeding: int) -> int | None:
        return self.sides[self.sides[0] == seeding]


@dataclass(frozen=True, slots=True)
class Field:
    size: int
    fixtures: tuple[Fixture, ...] = ()
    withdrawn: frozenset[int] = frozenset()

    @property
    def seedings(self) -> range:
        return range(1, self.size + 1)

    @property
    def last_round(self) -> int:
        return max((each.round for each in self.fixtures), default=0)

    @property
    def is_settled(self) -> bool:
        """Whether every fixture made so far is decided."""
        return all(each.is_decided for each in self.fixtures)

    def by_place(self) -> dict[tuple[int, int], Fixture]:
        return {each.place: each for each in self.fixtures}

    def wins(self) -> Counter[int]:
        """A bye is one."""
        return Counter(each.winner for each in self.fixtures if each.winner)

    def losses(self) -> Counter[int]:
        return Counter(loser for _, loser in self.victories())

    def points(self) -> tuple[Counter[int], Counter[int]]:
        """For each entrant, and against them."""
        scored, conceded = Counter[int](), Counter[int]()
        for each in self.fixtures:
            if each.points and each.winner and each.loser:
                scored.update(dict(zip((each.winner, each.loser), each.points, strict=True)))
                conceded.update(dict(zip((each.loser, each.winner), each.points, strict=True)))
        return scored, conceded

    def victories(self) -> Iterator[tuple[int, int]]:
        """Each winner, with the loser."""
        return ((each.winner, each.loser) for each in self.fixtures if each.winner and each.loser)

    def wins_among_tied(self, scores: Mapping[int, int]) -> Counter[int]:
        return Counter(
            winner
            for winner, loser in self.victories()
            if scores[winner] == scores[loser] and loser not in self.withdrawn
        )
