"""Estimating a value at 3 plies from some of the rolls.

It is the value at 2 plies, plus the mean over the rolls of what one more ply changes in the value after each. Those
changes are small and alike, so a few rolls give most of their mean.
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from math import sqrt
from statistics import fmean

from bot.coach.advice import Chances
from bot.coach.search.cube import CubeSearch
from bot.coach.search.network import Value
from engine.dice import Dice

Batch = tuple[Dice, ...]

BATCHES: tuple[Batch, ...] = (
    ((6, 1), (5, 2), (4, 3)),
    ((6, 4), (5, 1), (3, 2)),
    ((6, 3), (5, 4), (2, 1)),
    ((6, 2), (5, 3), (4, 1)),
)
"""Each shows every face once. None has doubles, which are a sixth of the throws and over a third of the work."""
_ROLL_SHARE = 2 / 36
# How much of the mean change so far is expected of the other rolls. All of it would pass on the sample's noise too.
_CARRIED_OVER = 0.7
# Three rolls say too little of their own spread. This leaves one batch to settle only a clear blunder.
_FIRST_DOUBT = 0.035


@dataclass(slots=True)
class Sample:
    """For the side that rolls in `search`, whose value at 2 plies is `start`."""

    search: CubeSearch
    start: Value
    scale: float = 1.0
    """What a unit of the search's equity is worth in units of `start`."""
    _changes: list[tuple[float, ...]] = field(default_factory=list)

    @classmethod
    def after_take(cls, search: CubeSearch, start: Value) -> Sample:
        """With the cube turned, and equities still normalised to the present cube."""
        scale = search.at_present_cube(1) - search.at_present_cube(0)
        return cls(replace(search, situation=search.situation.taken()), start, scale)

    def add(self, batch: Batch) -> None:
        for dice in batch:
            result = self.search.best_result(dice)
            replies = (self.search.next_turn(result, plies) for plies in (1, 2))
            shallow, deep = (_numbers(-self.scale * equity, chances.flipped()) for equity, chances in replies)
            self._changes.append(tuple(new - old for old, new in zip(shallow, deep, strict=True)))

    def value(self) -> Value:
        weight = 1 - self._unseen + _CARRIED_OVER * self._unseen
        columns = zip(_numbers(*self.start), *self._changes, strict=True)
        equity, *chances = (start + weight * fmean(changes) for start, *changes in columns)
        return Value(equity, _possible(Chances(*chances)))

    def doubt(self, other: Sample | None = None) -> float:
        """The standard error of the equity, or of its gap to that of `other`, which has had the same rolls."""
        changes = [each[0] for each in self._changes]
        if other:
            changes = [mine - theirs[0] for mine, theirs in zip(changes, other._changes, strict=True)]
        mean = fmean(changes)
        variance = sum((each - mean) ** 2 for each in changes) / (len(changes) - 1)
        doubt = sqrt(variance * self._unseen / len(changes))
        return max(doubt, _FIRST_DOUBT) if len(changes) == len(BATCHES[0]) else doubt

    @property
    def _unseen(self) -> float:
        return 1 - _ROLL_SHARE * len(self._changes)


def _numbers(equity: float, chances: Chances) -> tuple[float, ...]:
    return equity, chances.win, chances.win_gammon, chances.win_backgammon, chances.lose_gammon, chances.lose_backgammon


def _possible(estimate: Chances) -> Chances:
    """An estimate can overshoot a chance that is nearly nothing, or nearly certain."""
    win = _within(estimate.win, 1.0)
    won, lost = _within(estimate.win_gammon, win), _within(estimate.lose_gammon, 1 - win)
    return Chances(win, won, _within(estimate.win_backgammon, won), lost, _within(estimate.lose_backgammon, lost))


def _within(chance: float, most: float) -> float:
    return min(max(chance, 0.0), most)
