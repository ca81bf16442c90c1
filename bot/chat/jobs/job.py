"""What the sweep asks of each kind of work that falls due."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Protocol


class Job(Protocol):
    @property
    def name(self) -> str:
        """For the log."""

    async def run(self) -> None:
        """Find what is due from stored state, and do it or set it going."""

    def hasten(self) -> None:
        """Discord is back, so whatever has backed off may be tried at once."""


@dataclass(frozen=True)
class Chore:
    """A job that is done in one piece. For one with items, see `Backlog`."""

    name: str
    work: Callable[[], Awaitable[object]]

    async def run(self) -> None:
        await self.work()

    def hasten(self) -> None:
        """It never backs off."""
