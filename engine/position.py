"""Where the checkers stand, always seen by the side on roll."""

from __future__ import annotations

import base64
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from operator import mul

from engine.base_errors import InvalidPosition
from engine.text import plural, say

OFF = 0
BAR = 25
CHECKERS = 15
HOME_POINTS = 6

_ID_BYTES = 10


@dataclass(frozen=True, slots=True, init=False)
class Position:
    """Checker counts for both sides, each indexed by that side's own points (0 off, 25 the bar).

    A position always has 15 checkers a side, and no point that both sides occupy.
    """

    mine: bytes
    theirs: bytes

    def __init__(self, mine: Iterable[int], theirs: Iterable[int]) -> None:
        object.__setattr__(self, "mine", _checked_side(mine))
        object.__setattr__(self, "theirs", _checked_side(theirs))
        for point in range(1, BAR):
            if self.mine[point] and self.theirs[BAR - point]:
                raise InvalidPosition(say("both sides have checkers on the {point}-point", point=point))

    @classmethod
    def of(cls, mine: Mapping[int, int], theirs: Mapping[int, int]) -> Position:
        """Build from `{point: checkers}`. Checkers that are left out are borne off."""
        return cls(_filled(mine), _filled(theirs))

    @classmethod
    def from_id(cls, position_id: str) -> Position:
        """Read a GNU Backgammon Position ID."""
        if not re.fullmatch(r"[A-Za-z0-9+/]{14}", position_id):
            # Translators: "Position ID" is GNU Backgammon's name for a code that stands for a board.
            raise InvalidPosition(say("a Position ID is 14 letters, digits, + or /"))
        bits = int.from_bytes(base64.b64decode(position_id + "=="), "little")
        counts = bytes(map(len, f"{bits:080b}"[::-1].split("0")))
        if len(counts) <= 2 * BAR or any(counts[2 * BAR :]):
            raise InvalidPosition(say("that ID holds more than 15 checkers a side"))
        theirs, mine = counts[:BAR], counts[BAR : 2 * BAR]
        my_off, their_off = CHECKERS - sum(mine), CHECKERS - sum(theirs)
        # Every turn reads several stored IDs, so only a bad one takes the slow checks, which say what is wrong.
        if min(my_off, their_off) < 0 or any(map(mul, mine[:-1], theirs[-2::-1])):
            return cls.of(dict(enumerate(mine, 1)), dict(enumerate(theirs, 1)))
        return unchecked_position(bytes([my_off]) + mine, bytes([their_off]) + theirs)

    @property
    def id(self) -> str:
        """The GNU Backgammon Position ID."""
        bits = 0
        for count in reversed(self.theirs[1:] + self.mine[1:]):
            bits = (bits << (count + 1)) | ((1 << count) - 1)
        return base64.b64encode(bits.to_bytes(_ID_BYTES, "little")).decode()[:14]

    def flipped(self) -> Position:
        """The same checkers, seen by the other side."""
        return unchecked_position(self.theirs, self.mine)

    @property
    def pips(self) -> int:
        """The distance that the side on roll has left to travel."""
        return sum(point * count for point, count in enumerate(self.mine))

    @property
    def rearmost(self) -> int:
        """The highest point that the side on roll occupies; OFF once all are borne off."""
        return len(self.mine.rstrip(b"\0")) - 1

    @property
    def has_contact(self) -> bool:
        """Whether a checker can still be hit."""
        return self.rearmost + self.flipped().rearmost > BAR

    def opposing(self, point: int) -> int:
        """How many opposing checkers stand on `point`, in the mover's numbering."""
        return self.theirs[BAR - point] if OFF < point < BAR else 0

    def __repr__(self) -> str:
        return f"Position.from_id({self.id!r})"


_set_mine = vars(Position)["mine"].__set__
_set_theirs = vars(Position)["theirs"].__set__


def unchecked_position(mine: bytes, theirs: bytes) -> Position:
    """For the engine's own results, which are valid by construction: checking would dominate move search."""
    position = object.__new__(Position)
    _set_mine(position, mine)
    _set_theirs(position, theirs)
    return position


def _filled(side: Mapping[int, int]) -> list[int]:
    if any(not OFF <= point <= BAR for point in side):
        raise InvalidPosition(say("points run from 1 to 24, with 25 for the bar"))
    counts = [side.get(point, 0) for point in range(1, BAR + 1)]
    if sum(counts) > CHECKERS:
        raise InvalidPosition(
            plural(
                "one side has {count} checker, and 15 is the most",
                "one side has {count} checkers, and 15 is the most",
                sum(counts),
            )
        )
    return [CHECKERS - sum(counts), *counts]


def _checked_side(side: Iterable[int]) -> bytes:
    counts = tuple(side)
    if len(counts) != BAR + 1 or min(counts) < 0 or sum(counts) != CHECKERS:
        # Translators: a count is the number of checkers in one place: a point, the bar, or off.
        raise InvalidPosition(say("each side needs 26 counts that add up to 15 checkers"))
    return bytes(counts)


_START = {24: 2, 13: 5, 8: 3, 6: 5}
STARTING_POSITION = Position.of(_START, _START)
