"""What the evaluator says about one decision. Equities and losses are normalised to a 1-cube."""

from __future__ import annotations

from dataclasses import dataclass

from engine.plays import Play

# The evaluator works in single precision, so equities this close are the same equity.
SAME_EQUITY = 1e-4
FULL_PLIES = 3


@dataclass(frozen=True, slots=True)
class Chances:
    """How the game ends if it is played out, from 0 to 1. Wins include gammons, and gammons backgammons."""

    win: float
    win_gammon: float
    win_backgammon: float
    lose_gammon: float
    lose_backgammon: float

    @property
    def lose(self) -> float:
        return 1 - self.win

    @property
    def points(self) -> float:
        """The points won on average, with no cube and no score."""
        return 2 * self.win - 1 + self.win_gammon + self.win_backgammon - self.lose_gammon - self.lose_backgammon

    def flipped(self) -> Chances:
        return Chances(self.lose, self.lose_gammon, self.lose_backgammon, self.win_gammon, self.win_backgammon)


@dataclass(frozen=True, slots=True)
class RankedPlay:
    play: Play
    equity: float
    loss: float
    """How far behind the best play; never negative."""
    chances: Chances
    """The mover's, after the play."""
    plies: int = FULL_PLIES
    """The deepest that the search was allowed: less than full where there are too many ways to play."""


@dataclass(frozen=True, slots=True)
class CubeAdvice:
    """Equities and chances are those of the side on roll. Each loss belongs to whoever makes that choice."""

    no_double: float
    double_take: float
    chances: Chances
    may_double: bool = True
    may_beaver: bool = False
    double_pass: float = 1.0
    plies: int = FULL_PLIES
    """As for a play."""

    @property
    def doubled(self) -> float:
        """The equity of a double that is answered correctly."""
        return min(self.double_take * (2 if self.should_beaver else 1), self.double_pass)

    @property
    def should_double(self) -> bool:
        return self.may_double and self.doubled >= self.no_double - SAME_EQUITY

    @property
    def should_take(self) -> bool:
        return self.double_take <= self.double_pass

    @property
    def should_beaver(self) -> bool:
        return self.may_beaver and self.double_take < 0

    @property
    def too_good(self) -> bool:
        """Whether playing on for a gammon is worth more than the point that a double would cash."""
        return self.may_double and not self.should_double and not self.should_take and self.no_double > self.double_pass

    @property
    def no_double_loss(self) -> float:
        return max(self.doubled - self.no_double, 0.0) if self.may_double else 0.0

    @property
    def double_loss(self) -> float:
        return 0.0 if self.should_double else max(self.no_double - self.doubled, 0.0)

    @property
    def take_loss(self) -> float:
        return self.double_take - self.doubled

    @property
    def pass_loss(self) -> float:
        return self.double_pass - self.doubled

    @property
    def beaver_loss(self) -> float:
        return max(2 * self.double_take - self.doubled, 0.0)


@dataclass(frozen=True, slots=True)
class Window:
    """The doubler's chances of winning at which the cube action changes, given the position's share of gammons."""

    opens: float
    """Below this, a double risks more than it gains even on the last roll."""
    doubling_point: float
    """Where a double becomes right in a position that swings as much as most do."""
    cash_point: float
    too_good: float
    gammonless_take_point: float
    """The opponent's, were there no gammons."""
    beaver_point: float | None
    """The opponent's, where beavers are allowed."""

    @property
    def take_point(self) -> float:
        """The chance of winning that the opponent needs to take."""
        return 1 - self.cash_point
