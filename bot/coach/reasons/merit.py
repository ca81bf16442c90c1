"""One thing that a play has over another, and the words that such things share."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Self

from bot.coach.jargon import Jargon
from engine.position import BAR

_POINT = re.compile(r"#(\d+)")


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
    gain: str
    """Said of the play that has it: "makes the 5-point"."""
    cost: str
    """Said of the play that lacks it: "does not make the 5-point"."""
    jargon: Jargon = Jargon.NONE
    """What either wording relies on."""
    about: Collection[Subject] = ()
    """The points and matters that it judges. A reason gives one verdict on each."""

    def numbered(self, *, for_opponent: bool) -> Self:
        def number(found: re.Match[str]) -> str:
            return str(BAR - int(found[1])) if for_opponent else found[1]

        return replace(self, gain=_POINT.sub(number, self.gain), cost=_POINT.sub(number, self.cost))


def by_count(
    weight: float,
    phrase: str,
    noun: str,
    this: int,
    other: int,
    jargon: Jargon = Jargon.NONE,
    about: Collection[Subject] = (),
) -> Merit:
    """From "leaves {}" and "shot" comes "leaves 2 shots instead of 11"."""
    gain, cost = (
        f"{phrase.format(counted(count, noun))} instead of {rival or 'none'}"
        for count, rival in ((this, other), (other, this))
    )
    return Merit(weight, gain, cost, jargon, about)


def counted(count: int, noun: str) -> str:
    return f"{count or 'no'} {noun}{'' if count == 1 else 's'}"


def named(points: Iterable[int]) -> str:
    """Each number is marked, until `Merit.numbered` is told which side reads it."""
    numbers = [f"#{point}-" for point in sorted(points)]
    return f"the {listed(numbers)}point{'s' if len(numbers) > 1 else ''}"


def listed(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))
