"""What every format of tournament answers, so that no caller asks which one it has."""

from abc import ABC, abstractmethod
from typing import ClassVar

from engine.events.field import Field, Fixture
from engine.events.pages import Page


class Format(ABC):
    """Each is a frozen dataclass, whose fields are the organiser's choices."""

    name: ClassVar[str]
    sizes: ClassVar[range]
    tie_breaks: ClassVar[str] = ""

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
        """The fixtures that were made from this one's result."""
        return []

    def contenders(self, field: Field) -> list[int]:
        """Of a finished tournament: who has won it, then who would if they were ruled out."""
        return self.ranking(field)

    @abstractmethod
    def ranking(self, field: Field) -> list[int]:
        """Everyone, as they stand now."""

    @abstractmethod
    def pages(self, field: Field) -> list[Page]:
        """The one of most interest first."""
