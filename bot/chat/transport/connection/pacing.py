"""Spreading a crowd of requests over time."""

import asyncio


class Pacer:
    def __init__(self, a_second: float, burst: int) -> None:
        """After a quiet spell, `burst` go at once."""
        self._gap_seconds = 1 / a_second
        self._burst_seconds = (burst - 1) / a_second
        self._next_at = -float("inf")

    def book(self) -> float:
        """Take the next turn, and say how many seconds off it is."""
        now = asyncio.get_running_loop().time()
        turn_at = max(self._next_at, now - self._burst_seconds)
        self._next_at = turn_at + self._gap_seconds
        return max(turn_at - now, 0)
