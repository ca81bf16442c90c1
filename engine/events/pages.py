"""What a picture of a tournament shows. Each page is legible on a phone."""

from dataclasses import dataclass
from enum import Enum, auto

from engine.events.field import Fixture
from engine.events.scoring import BY_WINS, Scoring
from engine.text import Text, Words, say, say_as


@dataclass(frozen=True, slots=True)
class Column:
    title: Words
    fixtures: tuple[Fixture, ...]


@dataclass(frozen=True, slots=True)
class Tree:
    """Rounds that feed one another, each half as long as the one before."""

    columns: tuple[Column, ...]


@dataclass(frozen=True, slots=True)
class Line:
    place: int
    seeding: int
    cells: tuple[Words, ...]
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

    title: Words
    headings: tuple[Words, ...]
    lines: tuple[Line, ...]
    tie_breaks: tuple[TieBreak, ...] = ()
    """Those that decide a place."""
    scoring: Scoring = BY_WINS


@dataclass(frozen=True, slots=True)
class Grid(Table):
    """Each entrant's result against each place. `WON` and `SELF` are cells with a look of their own."""

    has_tallies: bool = False
    """Each pair meets more than once, so a cell has the wins and the losses."""


SELF = "×"
# Translators: one letter, in a grid of results: this player won.
WON = say_as("a grid's cell", "W")
# Translators: one letter, in a grid of results: this player lost.
LOST = say_as("a grid's cell", "L")

# Translators: heads a narrow column of a picture, so abbreviate it to about 7 letters. The points scored in matches.
FOR = say_as("a table's column", "For")
# Translators: heads a narrow column of a picture, so abbreviate it to about 7 letters. The points conceded in matches.
AGAINST = say_as("a table's column", "Against")
# Translators: about 3 letters, which a note explains. Head to head: the wins among players who are tied.
HEAD_TO_HEAD = say_as("a table's column", "H2H")
# Translators: about 3 letters, which a note explains. Opponents: the sum of a player's opponents' wins.
OPPONENTS_WINS = say_as("a table's column", "Opp")

Page = Column | Tree | Table


def round_title(number: int) -> Text:
    # Translators: a round of a tournament.
    return say("Round {number}", number=number)


def entrants_on(page: Page) -> list[int]:
    if isinstance(page, Table):
        return [line.seeding for line in page.lines]
    columns = page.columns if isinstance(page, Tree) else (page,)
    return sorted({side for column in columns for each in column.fixtures for side in each.sides if side})
