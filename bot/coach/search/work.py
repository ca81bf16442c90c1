"""What a search costs, known before it starts: bgsage cannot be interrupted.

Work is counted in positions, never in seconds, so that a question has the same answer on any machine.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from math import inf

from bot.coach.rolls import OPENING_ROLLS, ROLLS
from bot.coach.search.boards import Board

_DOUBLES = len(ROLLS) - len(OPENING_ROLLS)
_STEPS = 4
# The ways to share out no step, one step, and so on, among a point's 1, 2, 3, or 4 and more checkers.
_SHARES = ((1, 1, 1, 1, 1), (1, 1, 2, 2, 3), (1, 1, 2, 3, 4), (1, 1, 2, 3, 5))
# bgsage's search keeps one roll's plays in a table of this size, and never returns once that is full.
_TABLE_SIZE = 2048
# A call from Python takes as long as this many positions within a search.
_CALL = 3

Counter = Callable[[Board], float]
"""The plays of the side on roll, added up over all the rolls."""


class TooMuchWork(Exception):
    """The search would pass its allowance, and was not begun."""


@dataclass(slots=True)
class Allowance:
    """Counting plays costs a fifth of searching them, so it is put off while a quick upper bound shows room."""

    positions: float
    count_plays: Counter
    _uncounted: list[tuple[Board, int]] = field(default_factory=list)
    _at_most: float = 0

    def spend(self, boards: list[Board], plies: int) -> None:
        self.positions -= _CALL * len(boards)
        if plies > 1:
            self._uncounted += ((board, plies) for board in boards)
            self._at_most += sum(_work(board, plies, most_plays) for board in boards)
        if self._at_most == inf:
            raise TooMuchWork
        if self._at_most > self.positions:
            self.positions -= sum(_work(*search, self.count_plays) for search in self._uncounted)
            self._uncounted, self._at_most = [], 0
        if self.positions < 0:
            raise TooMuchWork


def most_plays(board: Board) -> float:
    """A Counter that looks only at the heights of the stacks. Infinite if bgsage might never finish."""
    return _most_plays(tuple(sorted(count for count in board[1:25] if count > 0)), board[25])


def _work(board: Board, plies: int, plays: Counter) -> float:
    """A third ply tries the opponent's plays after the best play of each roll. They are counted as they are now."""
    replies = plays([board[25], *(-count for count in board[24:0:-1]), board[0]]) if plies > 2 else 0
    return plays(board) + len(ROLLS) * replies


@cache
def _most_plays(stacks: tuple[int, ...], bar: int) -> float:
    stacks = (*stacks, bar) if bar else stacks
    ways = [1] + [0] * _STEPS
    for stack in stacks:
        shares = _SHARES[min(stack, _STEPS) - 1]
        ways = [sum(ways[steps - own] * shares[own] for own in range(steps + 1)) for steps in range(_STEPS + 1)]
    of_double = ways[max(_STEPS - bar, 0)]
    of_other = 1 if bar > 1 else 2 * len(stacks) if bar else len(stacks) * (len(stacks) + 1)
    return _DOUBLES * of_double + len(OPENING_ROLLS) * of_other if of_double < _TABLE_SIZE else inf
