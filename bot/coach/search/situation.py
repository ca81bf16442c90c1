"""The stakes as one side sees them."""

from __future__ import annotations

from dataclasses import dataclass, replace

from engine.color import Color
from engine.cube import Cube
from engine.match import MAX_LENGTH
from engine.stakes import Stakes


@dataclass(frozen=True, slots=True)
class Situation:
    stakes: Stakes
    color: Color

    def __post_init__(self) -> None:
        # bgsage answers an impossible score with nonsense.
        if not self.is_money and max(self.stakes.score.both) >= self.stakes.length:
            raise ValueError("the match is already over at that score")

    @property
    def is_money(self) -> bool:
        return not self.stakes.length

    @property
    def away(self) -> tuple[int, int]:
        """The points that this side and its opponent need: 0 in money play, and at most what bgsage's table holds."""
        length, score = self.stakes.length, self.stakes.score
        if not length:
            return 0, 0
        return min(length - score[self.color], MAX_LENGTH), min(length - score[self.color.opponent], MAX_LENGTH)

    @property
    def may_double(self) -> bool:
        return self.stakes.may_double(self.color)

    @property
    def doubling_is_free(self) -> bool:
        """Whether losing this game already loses the match, as for the trailer after the Crawford game."""
        return not self.is_money and self.away[1] <= self.stakes.cube.value

    def flipped(self) -> Situation:
        return Situation(self.stakes, self.color.opponent)

    def taken(self) -> Situation:
        """After this side's double has been taken."""
        return Situation(replace(self.stakes, cube=Cube(2 * self.stakes.cube.value, self.color.opponent)), self.color)
