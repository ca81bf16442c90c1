"""One connection to PostgreSQL, made again when it is lost, whose failures are StoreErrors."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import cast

import asyncpg

from bot.model.errors import StoreError
from bot.store.database import Reader, Row, Value
from bot.store.postgres import dialect
from bot.store.postgres.options import read_options
from bot.store.postgres.sessions import FAILURES, one_line, open_session

_CLOSE_SECONDS = 5
_ANSWER_SECONDS = 30
_BUGS = (asyncpg.IntegrityConstraintViolationError, asyncpg.DataError, asyncpg.SyntaxOrAccessError, ValueError)


class Link(Reader):
    """Takes one statement at a time. Only `connect` reconnects, so a transaction never spans two sessions."""

    def __init__(self, url: str, name: str = "backgammon", *, patient: bool = False) -> None:
        """`patient` is for the host's tools, whose statements may take any time."""
        self.name = name
        self._url = url
        self._timeout = None if patient else _ANSWER_SECONDS
        self._raw: asyncpg.Connection[asyncpg.Record] | None = None

    @property
    def is_connected(self) -> bool:
        return self._raw is not None and not self._raw.is_closed()

    async def connect(self) -> None:
        if not self.is_connected:
            self._raw = await open_session(read_options(self._url), self.name)

    async def aclose(self) -> None:
        with suppress(StoreError), self.driver() as raw:
            await raw.close(timeout=_CLOSE_SECONDS)
        self.drop()

    def drop(self) -> None:
        if self._raw:
            self._raw.terminate()
        self._raw = None

    async def rows(self, sql: str, *values: Value) -> list[Row]:
        with self.driver() as raw:
            found = await raw.fetch(
                dialect.postgres_query(sql), *dialect.postgres_values(values), timeout=self._timeout
            )
        return cast("list[Row]", [tuple(row) for row in found])

    async def execute_many(self, sql: str, rows: Iterable[Sequence[Value]]) -> None:
        if batch := [dialect.postgres_values(row) for row in rows]:
            with self.driver() as raw:
                await raw.executemany(dialect.postgres_query(sql), batch, timeout=self._timeout)

    async def script(self, sql: str, *, patient: bool = False) -> None:
        """Several statements in one round trip, as they are written."""
        with self.driver() as raw:
            await raw.execute(sql, timeout=None if patient else self._timeout)

    @asynccontextmanager
    async def atomic(self) -> AsyncIterator[None]:
        try:
            await self.script("BEGIN ISOLATION LEVEL READ COMMITTED")
            yield
            await self.script("COMMIT", patient=True)
        except BaseException:
            await self.roll_back()
            raise

    async def roll_back(self) -> None:
        try:
            await self.script("ROLLBACK")
        except StoreError:
            self.drop()
        except asyncio.CancelledError:
            self.drop()
            raise

    @contextmanager
    def driver(self) -> Iterator[asyncpg.Connection[asyncpg.Record]]:
        if not self._raw or self._raw.is_closed():
            raise StoreError("the connection to PostgreSQL was lost")
        try:
            yield self._raw
        except FAILURES as error:
            if isinstance(error, _BUGS) and not isinstance(error, asyncpg.InsufficientPrivilegeError):
                raise
            # Only after a plain refusal from the server is the session known to be in step.
            if getattr(error, "severity_en", None) != "ERROR":
                self.drop()
            raise StoreError(one_line(error)) from error
