"""What the club asks a member before it acts, as facts.

An operation that lacks an answer stops, having changed nothing, and is run again once it has one. An answer counts
only for an equal question, so if what the member was shown has changed by then, they are asked afresh.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Generic, TypeVar, cast

from bot.model.imports import Import
from bot.model.matches import Meeting
from bot.model.players import Member, Player, Someone
from bot.model.results import Reading
from bot.model.tournaments import Heading
from bot.sheets.errors import Candidate
from bot.sheets.values import CodePage, Column
from engine.rating import RatingRules

T = TypeVar("T")

MOST_OFFERED = 12
"""Of the things to choose from. Each is a button."""


class Question(Generic[T]):
    """Its answer is a `T`. One that only asks for a go-ahead is answered by None."""


class Unanswered(Exception):
    def __init__(self, question: Question[Any]) -> None:
        super().__init__(type(question).__name__)
        self.question = question


@dataclass(frozen=True)
class Answers:
    given: Sequence[tuple[object, object]] = ()

    def to(self, question: Question[T]) -> T:
        for asked, answer in self.given:
            if asked == question:
                return cast("T", answer)
        raise Unanswered(question)

    def has(self, question: Question[Any]) -> bool:
        return any(asked == question for asked, _ in self.given)

    def among(self, question: Question[T], possible: Sequence[T]) -> T:
        """With only one possible there is no need to ask, but an answer that was given while there were more stands."""
        return self.to(question) if possible[1:] or self.has(question) else possible[0]


@dataclass(frozen=True)
class WhichTournament(Question[int]):
    among: Sequence[Heading] = field(compare=False)


@dataclass(frozen=True)
class WhichMatch(Question[int]):
    among: Sequence[Meeting] = field(compare=False)


@dataclass(frozen=True)
class WhichOpponent(Question[int]):
    """By seeding."""

    player: Player
    among: dict[int, Player] = field(compare=False)


@dataclass(frozen=True)
class WhichTime(Question[float]):
    typed: str
    is_end: bool
    zone: str
    among: Sequence[float] = field(compare=False)


@dataclass(frozen=True)
class WhichDay(Question[date]):
    typed: str
    among: Sequence[date] = field(compare=False)


@dataclass(frozen=True)
class WhichZone(Question[str]):
    among: Sequence[str]


@dataclass(frozen=True)
class WhichFixture(Question[Reading]):
    """The fixtures that a reported result may be for, and last perhaps a friendly."""

    among: Sequence[Reading]


@dataclass(frozen=True)
class IsAnother(Question[bool]):
    """If not, the report corrects that one's score. That is offered only where it `differs`."""

    recorded: Meeting
    differs: bool


@dataclass(frozen=True)
class UndoLater(Question[bool]):
    """If not, the bracket stays and only the ratings change. That is offered only where it `may_stay`."""

    later: Sequence[Meeting]
    may_stay: bool


@dataclass(frozen=True)
class Overrule(Question[None]):
    settled_by: Meeting | None


@dataclass(frozen=True)
class Restore(Question[None]):
    voided: Meeting


@dataclass(frozen=True)
class StartEarly(Question[None]):
    due_at: float
    has_absentees: bool


@dataclass(frozen=True)
class HowManyDays(Question[int]):
    """Of a break, from now. 0 ends one."""

    is_on_break: bool


@dataclass(frozen=True)
class Exclude(Question[bool]):
    """The answer says whether their results of this season are voided too."""

    member: Member
    results: int = field(compare=False)


@dataclass(frozen=True)
class Readmit(Question[bool]):
    """If not, their results of this season are voided."""

    member: Member
    results: int = field(compare=False)


@dataclass(frozen=True)
class ChangeRatings(Question[None]):
    season: int
    old: RatingRules
    new: RatingRules


@dataclass(frozen=True)
class AddGuest(Question[int | None]):
    """If not, the answer is the id of the one who was meant."""

    name: str
    alike: Sequence[Player] = field(compare=False)


@dataclass(frozen=True)
class LinkGuest(Question[None]):
    guest: Player
    holder: Someone
    results: int = field(compare=False)


@dataclass(frozen=True)
class UnlinkGuest(Question[None]):
    guest: Player
    holder: Player


@dataclass(frozen=True)
class ForgetGuest(Question[None]):
    guest: Player


@dataclass(frozen=True)
class WhichDivision(Question[int]):
    player: Someone
    """As they were named. A member who is enrolled only with the answer has no lasting id before it."""
    among: dict[int, int] = field(compare=False)
    """Each one's number, with how many are in it."""


@dataclass(frozen=True)
class WhichRound(Question[int]):
    among: dict[int, Player | None]
    """Those in which two players have a fixture, each with its winner."""


@dataclass(frozen=True)
class Drop(Question[None]):
    player: Player


@dataclass(frozen=True)
class WhichColumn(Question[int | None]):
    """Of a results file, by its index. None says that it has none."""

    column: Column
    is_optional: bool
    among: Sequence[Candidate]


@dataclass(frozen=True)
class WhichSpelling(Question[CodePage]):
    among: Sequence[tuple[CodePage, str]]


@dataclass(frozen=True)
class IsDayFirst(Question[bool]):
    cell: str
    line: int
    if_day_first: date
    if_month_first: date


@dataclass(frozen=True)
class UndoImport(Question[None]):
    made: Import
