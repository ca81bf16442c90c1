"""A SQLite transaction that goes to the connection's thread only when it needs an answer."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

import aiosqlite

from bot.model.errors import StoreError
from bot.store.database import Row, Transaction, Value

_MOST_WAITING = 32
"""So that a long transaction does not hold all its rows in memory."""


class SqliteTransaction(Transaction):
    """Waking the thread costs more than most statements do, so writes travel with the next query or the commit.

    That is also where a write's error is raised.
    """

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._waiting: list[tuple[str, list[Sequence[Value]]]] = [("BEGIN IMMEDIATE", [()])]
        self._is_sound = True

    async def rows(self, sql: str, *values: Value) -> list[Row]:
        if not self._is_sound:
            raise StoreError("an earlier statement of the transaction failed")
        waiting, self._waiting, self._is_sound = self._waiting, [], False
        with translated():
            # aiosqlite has no public way to run several statements in one visit.
            rows: list[Row] = await self._connection._execute(self._run, waiting, sql, values)  # type: ignore[no-untyped-call]
        self._is_sound = True
        return rows

    async def execute(self, sql: str, *values: Value) -> None:
        await self.execute_many(sql, [values])

    async def execute_many(self, sql: str, rows: Iterable[Sequence[Value]]) -> None:
        self._waiting.append((sql, list(rows)))
        if len(self._waiting) >= _MOST_WAITING:
            await self.rows("SELECT 1")

    async def span_servers(self) -> None:
        """SQLite has one writer in any case."""

    async def commit(self) -> None:
        await self.rows("COMMIT")

    def _run(self, waiting: list[tuple[str, list[Sequence[Value]]]], sql: str, values: Sequence[Value]) -> list[Row]:
        connection = self._connection._conn
        for statement, rows in waiting:
            for row in rows:
                connection.execute(statement, row).fetchall()
        return connection.execute(sql, values).fetchall()


@contextmanager
def translated() -> Iterator[None]:
    try:
        yield
    except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
        raise  # These are bugs, not outages.
    except sqlite3.DatabaseError as error:
        raise StoreError(str(error)) from error
