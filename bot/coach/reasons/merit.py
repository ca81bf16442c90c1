"""One thing that a play has over another."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Self

from bot.coach.jargon import Jargon
from engine.position import BAR
from engine.text import Fact, Language, Message, Number, Text, listed


class Matter(Enum):
    """Something other than a point that more than one rule of thumb passes judgement on."""

    ANCHORING = auto()
    BLOTS = auto()
    GETTING_HOME = auto()
    STAYING_BACK = auto()


Subject = int | Matter


@dataclass(frozen=True, slots=True)
class Merit:
    weight: float
    """A rule of thumb for its worth in hundredths of equity. It decides what is said first, and is never shown."""
    gain: Text
    """One message, said of the play that has it: "it makes the 5-point"."""
    cost: Text
    """The same of the play that lacks it: "it does not make the 5-point"."""
    jargon: Jargon = Jargon.NONE
    """What either wording relies on."""
    about: Collection[Subject] = ()
    """The points and matters that it judges. A reason gives one verdict on each."""

    def for_opponent(self) -> Self:
        """With its points in the opponent's numbers."""
        return replace(self, gain=_renumbered(self.gain), cost=_renumbered(self.cost))


@dataclass(frozen=True)
class _Points(Text):
    numbers: tuple[int, ...]

    def worded(self, language: Language) -> str:
        return language.word(listed(sorted(self.numbers)))


def at(*points: int) -> Text:
    """Points of the board as bare numbers. Only those that are given this way follow the reader's side."""
    return _Points(points)


def by_count(weight: float, gain: Text, jargon: Jargon = Jargon.NONE, about: Collection[Subject] = ()) -> Merit:
    """`gain` sets its `count` against an `other`. The cost is the same message with the two exchanged."""
    assert isinstance(gain, Message)
    other = dict(gain.facts)["other"]
    assert isinstance(other, int)
    cost = _with(replace(gain, count=other), count=Number(other), other=gain.count)
    return Merit(weight, gain, cost, jargon, about)


def _renumbered(fact: Text) -> Text:
    assert isinstance(fact, Message)
    points = {name: each.numbers for name, each in fact.facts if isinstance(each, _Points)}
    return _with(fact, **{name: at(*(BAR - point for point in some)) for name, some in points.items()})


def _with(message: Message, **facts: Fact) -> Message:
    return replace(message, facts=tuple((dict(message.facts) | facts).items()))
