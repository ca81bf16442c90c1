"""What the club's operations work with. Time and dice are passed in, so that tests can choose them."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass

from bot.coach.coach import Coach
from bot.model.homes import Home
from bot.store.database import Database, Transaction
from bot.store.shards import Shards
from bot.store.tables import homes
from engine.dice import Dice

Roller = Callable[[bytes, int, int], Dice]
"""From a seed, a salt and a roll's number to that roll."""


@dataclass(frozen=True, slots=True)
class Club:
    db: Database
    now: Callable[[], float]
    """Unix seconds."""
    roll: Roller
    coach: Coach
    shards: Shards
    plays_anywhere: bool = True
    """Otherwise only servers are served."""

    def coach_in(self, home: Home) -> Coach:
        return self.coach.for_strangers if home.serves_strangers else self.coach

    @asynccontextmanager
    async def writing(self, home: Home) -> AsyncIterator[Transaction]:
        """A transaction that has the home to itself. Outside a server, it is for whatever writes back what it read.

        A server has one process, whose transactions take turns. Any process may be asked about a private home.
        """
        async with self.db.transaction() as tx:
            if not home.has_one_writer:
                await homes.hold(tx, home, self.now())
            elif not self.shards.owns(home.id):  # As when a member reviews one of its matches from their DM.
                await tx.span_servers()
            yield tx
