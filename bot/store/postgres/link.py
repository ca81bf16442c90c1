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

_OLDEST_VERSION = 14
_CONNECT_SECONDS = 5
_ANSWER_SECONDS = 30
_SESSION = {
    "synchronous_commit": "on",
    # A machine that vanishes gives up its shards within a minute, not after the system's two hours.
    "tcp_keepalives_idle": "20",
    "tcp_keepalives_interval": "10",
    "tcp_keepalives_count": "3",
    "tcp_user_timeout": "50000",
}
_BUGS = (asyncpg.IntegrityConstraintViolationError, asyncpg.DataError, asyncpg.SyntaxOrAccessError, ValueError)
_FAILURES = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError)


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
        if self.is_connected:
            return
        session = {**_SESSION, "application_name": self.name}
        try:
            self._raw = await asyncpg.connect(self._url, timeout=_CONNECT_SECONDS, server_settings=session)
        except (ValueError, OverflowError):
            # Its text may quote the URL.
            raise StoreError("the URL has a port or an option that cannot be used") from None
        except _FAILURES as error:
            raise StoreError(_one_line(error)) from None
        try:
            with self.driver() as raw:
                if raw.get_server_version().major < _OLDEST_VERSION or raw.get_settings().server_encoding != "UTF8":
                    raise StoreError(f"the bot needs PostgreSQL {_OLDEST_VERSION} or newer, and the encoding UTF8")
                await raw.set_type_codec("numeric", schema="pg_catalog", encoder=str, decoder=dialect.from_numeric)
        except BaseException:
            self.drop()
            raise

    async def aclose(self) -> None:
        with suppress(StoreError), self.driver() as raw:
            await raw.close(timeout=_CONNECT_SECONDS)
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
        except _FAILURES as error:
            if isinstance(error, _BUGS) and not isinstance(error, asyncpg.InsufficientPrivilegeError):
                raise
            # Only after a plain refusal from the server is the session known to be in step.
            if getattr(error, "severity_en", None) != "ERROR":
                self.drop()
            raise StoreError(_one_line(error)) from error


def _one_line(error: Exception) -> str:
    return str(error).partition("\n")[0] or "PostgreSQL did not answer in time"
