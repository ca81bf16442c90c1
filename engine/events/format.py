"""What every format of tournament answers, so that no caller asks which one it has."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple, Self

from engine.events.field import Field, Fixture
from engine.events.pages import Page
from engine.text import Text


@dataclass(frozen=True)
class Format(ABC):
    """Its fields are the organiser's choices."""

    name: ClassVar[str]
    """As it is stored, and typed."""
    label: ClassVar[Text]
    usual_title: ClassVar[Text]
    """For a tournament that was given no name."""
    sizes: ClassVar[range]
    choices: ClassVar[Mapping[str, Sequence[int | None]]] = {}
    """The values that an organiser may give each field."""
    players_arrange: ClassVar[bool] = False
    """Whether a fixture waits for its players to start it, until the event's end date."""

    def __str__(self) -> str:
        return str(self.description)

    @property
    def description(self) -> Text:
        """With those of the organiser's choices that change its shape."""
        return self.label

    @property
    def counts_skill(self) -> bool:
        """Whether its table needs the analysis of each match."""
        return False

    def choosing(self, choice: str, value: int | None) -> Self:
        return replace(self, **{choice: value})

    def due(self, field: Field) -> list[Fixture]:
        """The fixtures that can be added now, with no search."""
        return []

    def foreseen(self, field: Field) -> list[Fixture]:
        """Those that are due, and any others whose players are known already."""
        return self.due(field)

    def division_sizes(self, earned: Sequence[int | None], before: "Format | None") -> list[int]:
        """`earned` has, by seeding, the division from 0 that each has earned in last season, played as `before`."""
        return [len(earned)]

    def with_divisions(self, sizes: Sequence[int]) -> Self | None:
        """Ready to start. None if one is too small or too large."""
        return self

    def admitting(self, field: Field, after_round: int, division: int) -> Sequence[Fixture] | None:
        """All of the fixtures, once a latecomer has the next seeding. None if there is no place for one."""
        return None

    def awaits_draw(self, field: Field) -> bool:
        return False

    def draw(self, field: Field) -> list[Fixture]:
        """The round that is awaited. This may take a good part of a second."""
        return []

    def admits_latecomers(self, field: Field) -> bool:
        """Who come by themselves, without an organiser's word."""
        return False

    def length(self, field: Field, fixture: Fixture, usual: int) -> int:
        """The points that this match is played to."""
        return usual

    def sequels(self, field: Field, fixture: Fixture) -> list[Fixture]:
        """The fixtures that cannot stand without this one's result, even if they have been played."""
        return []

    def drawn_after(self, field: Field, fixture: Fixture) -> list[Fixture]:
        """Those that another result would have paired otherwise. A round of them stands once anyone plays in it."""
        return []

    def following(self, field: Field, fixture: Fixture) -> list[Fixture]:
        """Those that were paired with this one's result known, whether or not they could stand without it."""
        return [*self.sequels(field, fixture), *self.drawn_after(field, fixture)]

    def fixtures_between(self, field: Field, pair: set[int]) -> list[Fixture]:
        """The undecided ones of these two players, even if they are not due yet."""
        return [each for each in field.fixtures if not each.is_decided and set(each.sides) == pair]

    def next_season(self, field: Field) -> "NextSeason | None":
        return None

    def moves(self, field: Field) -> dict[int, int]:
        """By seeding: 1 for each who goes up a division, and -1 for each who goes down."""
        return {}

    def counted(self, field: Field) -> Field:
        """Without the results that are struck from the table."""
        return field

    def table_points(self, field: Field) -> Counter[int]:
        return self.counted(field).wins()

    def losses(self, field: Field) -> Counter[int]:
        return self.counted(field).losses()

    def divisions(self, field: Field) -> list[list[int]]:
        """The ranking, in the groups that compete among themselves."""
        return [self.ranking(field)]

    def contenders(self, field: Field) -> list[int]:
        """Of a finished tournament: who has won it, then who would if they were ruled out."""
        return self.divisions(field)[0]

    @abstractmethod
    def ranking(self, field: Field) -> list[int]:
        """Everyone, as they stand now."""

    @abstractmethod
    def pages(self, field: Field) -> list[Page]:
        """The one of most interest first."""


class NextSeason(NamedTuple):
    format: Format
    divisions: list[list[int]]
    """This season's seedings, after promotion and relegation."""
