"""The stakes as one side sees them."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import Enum

from engine.color import Color
from engine.match import MAX_LENGTH
from engine.stakes import Stakes


class Owner(Enum):
    """The values are bgsage's names."""

    NOBODY = "CENTERED"
    ME = "PLAYER"
    OPPONENT = "OPPONENT"


_OTHER_VIEW = {Owner.NOBODY: Owner.NOBODY, Owner.ME: Owner.OPPONENT, Owner.OPPONENT: Owner.ME}


@dataclass(frozen=True, slots=True)
class Situation:
    away: int
    opponent_away: int
    """Both are 0 in money play."""
    cube: int
    owner: Owner
    crawford: bool
    jacoby: bool
    beavers: bool

    @classmethod
    def of(cls, stakes: Stakes, color: Color) -> Situation:
        cube = stakes.cube
        owner = Owner.NOBODY if cube.owner is None else Owner.ME if cube.owner is color else Owner.OPPONENT
        if not stakes.length:
            return cls(0, 0, cube.value, owner, False, stakes.jacoby, stakes.beavers)
        # bgsage answers an impossible score with nonsense, and its match equity table ends at 25-away.
        if max(stakes.score.both) >= stakes.length:
            raise ValueError("the match is already over at that score")
        mine, theirs = (min(stakes.length - stakes.score[side], MAX_LENGTH) for side in (color, color.opponent))
        return cls(mine, theirs, cube.value, owner, stakes.crawford, False, False)

    @property
    def is_money(self) -> bool:
        return not self.away

    @property
    def may_double(self) -> bool:
        return self.owner is not Owner.OPPONENT and not self.crawford and (self.is_money or self.cube < self.away)

    @property
    def doubling_is_free(self) -> bool:
        """Whether losing this game already loses the match, as for the trailer after the Crawford game."""
        return not self.is_money and self.opponent_away <= self.cube

    def flipped(self) -> Situation:
        return replace(self, away=self.opponent_away, opponent_away=self.away, owner=_OTHER_VIEW[self.owner])

    def taken(self) -> Situation:
        """After this side's double has been taken."""
        return replace(self, cube=2 * self.cube, owner=Owner.OPPONENT)
