"""The taps made so far on each waiting board, so that one made before the last was drawn still counts.

A restart forgets them, harmlessly: each button also carries the taps that its own picture showed.
"""

import asyncio
from contextlib import suppress
from weakref import WeakValueDictionary

from bot.chat.messages.play.taps import UNDO, Tap, Taps, followed_by, replay
from engine.draft import Draft
from engine.errors import IllegalPlay


class TapMemory:
    def __init__(self) -> None:
        self._made: dict[tuple[int, int], Taps] = {}
        """By message id and sequence number."""
        self._drawn: dict[tuple[int, int], set[Taps]] = {}
        """Each picture that this process has drawn. Outside servers, another may have drawn a later one."""
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def turn(self, match_id: int) -> asyncio.Lock:
        """Taps apply, and are drawn, in the order that they came."""
        return self._turns.setdefault(match_id, asyncio.Lock())

    def is_current(self, board: tuple[int, int], shown: Taps) -> bool:
        """Whether that picture showed all the taps so far."""
        return shown not in self._drawn.get(board, ()) or self._made.get(board, shown) == shown

    def made(self, board: tuple[int, int]) -> Taps | None:
        return self._made.get(board)

    def put(self, board: tuple[int, int], made: Taps) -> None:
        self._made[board] = made
        self._drawn.setdefault(board, {()}).add(made)

    def add(self, board: tuple[int, int], start: Draft, shown: Taps, tap: Tap | None) -> Taps:
        """The taps once this one is counted. One from an outdated picture is dropped if it no longer fits."""
        made = shown if self.is_current(board, shown) else self._made[board]
        if made == shown or tap is None:
            made = followed_by(shown, tap)
            replay(start, made)
        elif tap == UNDO or made[: len(shown)] == shown:
            with suppress(IllegalPlay):
                replay(start, longer := followed_by(made, tap))
                made = longer
        self.put(board, made)
        self._drawn[board].add(shown)
        return made

    def take(self, board: tuple[int, int]) -> Taps:
        self._drawn.pop(board, None)
        return self._made.pop(board, ())
