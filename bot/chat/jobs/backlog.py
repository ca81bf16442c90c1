"""Working through items that are due. One that fails backs off, and holds up no other."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable, Iterable
from typing import Generic, TypeVar

from bot.chat.transport.connection.pacing import Pacer
from bot.chat.transport.failures import DISCORD_ERRORS, describe
from bot.chat.transport.tasks import Tasks
from bot.club.errors import Refusal
from bot.model.backoff import Backoff
from bot.model.errors import StoreError

logger = logging.getLogger(__name__)

Item = TypeVar("Item", bound=Hashable)

_BACKOFF = Backoff(first_seconds=5, retries=9)
_LONGEST_WAIT_SECONDS = 3600
_A_SECOND = 15
"""Of the items that a sweep finds. Each makes a request or three, and Discord allows 50 a second in all."""
_EARLY_SECONDS = 0.25
"""An item may go so long before its turn. A few together cost much less CPU than each woken for alone."""


class Backlog(Generic[Item]):
    """A job whose items are found from stored state, so a restart forgets only their back-off."""

    def __init__(
        self,
        name: str,
        find: Callable[[], Awaitable[Iterable[Item]]],
        work: Callable[[Item], Awaitable[object]],
        tasks: Tasks,
        now: Callable[[], float],
    ) -> None:
        self.name = name
        self._find = find
        self._work = work
        self._tasks = tasks
        self._now = now
        self._pacer = Pacer(_A_SECOND, burst=_A_SECOND)
        self._taken: set[Item] = set()
        self._found_again: set[Item] = set()
        """While they were being worked on, perhaps for a change that came too late for that."""
        self._failed: dict[Item, tuple[int, float]] = {}
        """How often, and when to try again."""

    async def run(self) -> None:
        due = list(await self._find())
        self._failed = {item: self._failed[item] for item in due if item in self._failed}
        if fresh := [item for item in due if self._take(item)]:
            await self._work_through(fresh)

    def start(self, item: Item) -> None:
        """In the background and at once, for what a member has just made due."""
        if self._take(item):
            self._tasks.start(self._attempt(item))

    def hasten(self) -> None:
        self._failed.clear()

    async def _work_through(self, items: list[Item]) -> None:
        """In the background and paced, so that one slow channel delays no other."""
        self._tasks.start(self._feed(items))

    def _take(self, item: Item) -> bool:
        if item in self._taken:
            self._found_again.add(item)
            return False
        if item in self._failed and self._failed[item][1] > self._now():
            return False
        self._taken.add(item)
        return True

    async def _feed(self, items: list[Item]) -> None:
        for item in items:
            if self._tasks.is_stopping:
                return
            if (seconds := self._pacer.book()) > _EARLY_SECONDS:
                await asyncio.sleep(seconds)
            self._tasks.start(self._attempt(item))

    async def _attempt(self, item: Item) -> None:
        self._found_again.discard(item)
        try:
            await self._work(item)
        except Refusal as refusal:  # It was erased, or changed, after it was found.
            logger.info("%s %s is dropped: %s", self.name, item, refusal)
        except Exception as error:
            failures, now = self._failed.get(item, (0, 0))[0], self._now()
            self._failed[item] = failures + 1, _BACKOFF.retry_at(now, failures) or now + _LONGEST_WAIT_SECONDS
            if isinstance(error, (*DISCORD_ERRORS, StoreError)):
                cause = error if isinstance(error, StoreError) else describe(error)
                logger.warning("%s %s failed, and will be tried again: %s", self.name, item, cause)
            else:
                logger.exception("%s %s failed, and will be tried again", self.name, item)
        else:
            self._failed.pop(item, None)
            if item in self._found_again:
                self._tasks.start(self.run())
        finally:
            self._taken.discard(item)
            self._found_again.discard(item)


class DatabaseBacklog(Backlog[Item]):
    """For work in the database alone. It is done before the next job looks for its own."""

    async def _work_through(self, items: list[Item]) -> None:
        for item in items:
            await self._attempt(item)
