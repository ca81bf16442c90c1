"""What a picture of a tournament shows. Each page is legible on a phone."""

from dataclasses import dataclass
from enum import Enum, auto

from engine.events.field import Fixture
from engine.events.scoring import BY_WINS, Scoring


@dataclass(frozen=True, slots=True)
class Column:
    title: str
    fixtures: tuple[Fixture, ...]


@dataclass(frozen=True, slots=True)
class Tree:
    """Rounds that feed one another, each half as long as the one before."""

    columns: tuple[Column, ...]


@dataclass(frozen=True, slots=True)
class Line:
    place: int
    seeding: int
    cells: tuple[str, ...]
    is_out: bool = False
    moves: int = 0
    """1 in a place that is promoted, and -1 in one that is relegated."""


class TieBreak(Enum):
    AMONG_TIED = auto()
    BEATEN = auto()
    """The wins of the opponents that a player has beaten."""
    OPPONENTS = auto()
    """The wins of all of them."""
    SEED = auto()


@dataclass(frozen=True, slots=True)
class Table:
    """Entrants in their present order."""

    title: str
    headings: tuple[str, ...]
    lines: tuple[Line, ...]
    tie_breaks: tuple[TieBreak, ...] = ()
    """Those that decide a place."""
    scoring: Scoring = BY_WINS


@dataclass(frozen=True, slots=True)
class Grid(Table):
    """Each entrant's result against each place. `WON` and `SELF` are cells with a look of their own."""

    has_tallies: bool = False
    """Each pair meets more than once, so a cell has the wins and the losses."""


WON, SELF = "W", "×"

Page = Column | Tree | Table


def entrants_on(page: Page) -> list[int]:
    if isinstance(page, Table):
        return [line.seeding for line in page.lines]
    columns = page.columns if isinstance(page, Tree) else (page,)
    return sorted({side for column in columns for each in column.fixtures for side in each.sides if side})
