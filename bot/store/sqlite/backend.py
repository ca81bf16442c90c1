"""SQLite: one writer behind a lock, and a second connection that reads only what is committed."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import aiosqlite

from bot.model.errors import StoreError
from bot.store.database import Database, Progress, Reader, Row, Transaction, Value, unwatched
from bot.store.schema import migrations_after
from bot.store.shards import UNSHARDED, Shards
from bot.store.sqlite import backup, check, files
from bot.store.sqlite.transaction import SqliteTransaction, translated

_BUSY_SECONDS = 2


class _Connection(Reader):
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self.raw = connection

    async def rows(self, sql: str, *values: Value) -> list[Row]:
        with translated():
            return list(await self.raw.execute_fetchall(sql, values))


class _Visitor(Reader):
    """Blocks the event loop, which a visiting command has to itself."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    async def rows(self, sql: str, *values: Value) -> list[Row]:
        with translated():
            return self._connection.execute(sql, values).fetchall()


class Sqlite(Database):
    def __init__(self, path: Path) -> None:
        self.path = path
        self.name = str(path)
        self._lock = asyncio.Lock()
        self._connections: list[_Connection] = []

    async def open(self) -> None:
        try:
            with files.failing_as(f"cannot open the database {self.path}"):
                files.create_if_missing(self.path)
                # First, because the pragmas would alter a file that is not ours.
                with files.visiting(self.path) as connection:
                    version = files.format_of(connection)
                await self._back_up_before_migrating(version)
                writer = await self._connect()
                for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
                    await writer.rows(f"PRAGMA {pragma}")
                await _migrate(writer, version)
                await self._connect()
        except BaseException:
            await self.close()
            raise

    async def close(self) -> None:
        async with self._lock:
            while self._connections:
                await self._connections.pop().raw.close()

    async def rows(self, sql: str, *values: Value) -> list[Row]:
        return await self._open_connections()[1].rows(sql, *values)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        async with self._lock:
            writer = self._open_connections()[0]
            try:
                yield (transaction := SqliteTransaction(writer.raw))
                await transaction.commit()
            except BaseException:
                with suppress(sqlite3.Error):
                    await writer.raw.rollback()
                raise

    @asynccontextmanager
    async def claim(
        self, shards: Shards = UNSHARDED, on_lost: Callable[[], None] = lambda: None
    ) -> AsyncIterator[None]:
        """The whole file, whichever the shards."""
        with files.claimed(self.path):
            yield

    @asynccontextmanager
    async def visit(self) -> AsyncIterator[Reader]:
        with files.failing_as(f"cannot read {self.path}"), files.visiting(self.path) as connection:
            connection.execute("PRAGMA query_only = ON")
            yield _Visitor(connection)

    async def check(self) -> str:
        return await asyncio.to_thread(check.check, self.path)

    async def back_up(self, target: Path, progress: Progress = unwatched) -> None:
        await asyncio.to_thread(backup.back_up, self.path, target)

    def _open_connections(self) -> list[_Connection]:
        if len(self._connections) < 2:
            raise StoreError("the database is closed")
        return self._connections

    async def _connect(self) -> _Connection:
        raw = await aiosqlite.connect(self.path, isolation_level=None, timeout=_BUSY_SECONDS)
        self._connections.append(_Connection(raw))
        return self._connections[-1]

    async def _back_up_before_migrating(self, version: int) -> None:
        if version and (pending := migrations_after(version)):
            backup = Path(f"{self.path}.before-format-{pending[-1][0]}")
            backup.unlink(missing_ok=True)
            await self.back_up(backup)


async def _migrate(writer: _Connection, version: int) -> None:
    if pending := migrations_after(version):
        scripts = "\n".join(script for _, script in pending)
        await writer.raw.executescript(f"BEGIN IMMEDIATE; {scripts} PRAGMA user_version = {pending[-1][0]}; COMMIT;")
