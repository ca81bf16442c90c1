"""What every format of tournament answers, so that no caller asks which one it has."""

from abc import ABC, abstractmethod
from collections import Counter
from typing import ClassVar, NamedTuple

from engine.events.field import Field, Fixture
from engine.events.pages import Page


class Format(ABC):
    """Each is a frozen dataclass, whose fields are the organiser's choices."""

    name: ClassVar[str]
    sizes: ClassVar[range]
    tie_breaks: ClassVar[str] = ""
    players_arrange: ClassVar[bool] = False
    """Whether a fixture waits for its players to start it, until the event's end date."""

    def __str__(self) -> str:
        return self.name

    def due(self, field: Field) -> list[Fixture]:
        """The fixtures that can be added now, with no search."""
        return []

    def awaits_draw(self, field: Field) -> bool:
        return False

    def draw(self, field: Field) -> list[Fixture]:
        """The round that is awaited. This may take a good part of a second."""
        return []

    def admits_latecomers(self, field: Field) -> bool:
        return False

    def length(self, field: Field, fixture: Fixture, usual: int) -> int:
        """The points that this match is played to."""
        return usual

    def sequels(self, field: Field, fixture: Fixture) -> list[Fixture]:
        """The fixtures that were made from this one's result, or from theirs in turn."""
        return []

    def fixture_between(self, field: Field, pair: set[int]) -> Fixture | None:
        """The undecided one of these two players, even if it is not due yet."""
        return next((each for each in field.fixtures if not each.is_decided and set(each.sides) == pair), None)

    def next_season(self, field: Field) -> "NextSeason | None":
        return None

    def losses(self, field: Field) -> Counter[int]:
        return field.losses()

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
    order: list[int]
    """This season's seedings, as they are to be seeded."""
