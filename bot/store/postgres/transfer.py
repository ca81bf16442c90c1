"""Copying every row between an SQLite file and PostgreSQL, in the source's format, and reading the copy back."""

import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import closing
from dataclasses import dataclass
from graphlib import TopologicalSorter
from hashlib import blake2b
from pathlib import Path

import asyncpg

from bot.model.errors import StoreError
from bot.store import schema
from bot.store.database import Progress, Row, failing_as
from bot.store.postgres import dialect, formats, locks
from bot.store.postgres.link import Link
from bot.store.shards import UNSHARDED
from bot.store.sqlite import backup, files
from bot.store.sqlite.check import require_intact

BATCH_ROWS = 500


@dataclass(frozen=True, slots=True)
class _Table:
    name: str
    columns: list[str]

    @property
    def select(self) -> str:
        return f"SELECT {', '.join(self.columns)} FROM {self.name}"


_Read = Callable[[_Table], AsyncIterator[list[Row]]]
_Write = Callable[[_Table, list[Row]], Awaitable[None]]


async def from_file(source: Path, link: Link, progress: Progress) -> int:
    with files.visiting(source) as file, files.claimed(source):
        file.execute("BEGIN")
        if not (version := files.format_of(file)):
            raise StoreError("the source is empty")
        require_intact(file)
        with failing_as("the target"):
            await locks.claim(link, UNSHARDED)
        tables = _tables(file)
        total = sum(file.execute(f"SELECT count(*) FROM {table.name}").fetchone()[0] for table in tables)

        async def write(table: _Table, rows: list[Row]) -> None:
            try:
                with link.driver() as raw:
                    await raw.copy_records_to_table(table.name, records=rows, columns=table.columns)
            except (asyncpg.PostgresError, ValueError, TypeError, OverflowError) as error:
                raise StoreError(f"PostgreSQL refuses a row of {table.name} ({type(error).__name__})") from error

        async with link.atomic():
            with failing_as("the target"):
                await _require_no_data(link, version)
                await formats.migrate(link, version)
            await _copy(tables, _file_reader(file), write, _server_reader(link), total, progress)
            # Not the highest id present: a deleted challenge's id must stay used, or its old buttons would work.
            last_ids = file.execute("SELECT name, seq FROM sqlite_sequence WHERE seq > 0")
            await link.execute_many("SELECT setval(pg_get_serial_sequence(?, 'id'), ?)", last_ids)
            await link.script(f"ANALYZE {', '.join(table.name for table in tables)}")
    return int(total)


async def to_file(link: Link, version: int, target: Path, progress: Progress) -> None:
    """`link` is in a transaction that sees one moment."""
    with (
        files.failing_as("the copy"),
        backup.new_file(target) as draft,
        closing(sqlite3.connect(draft, isolation_level=None)) as file,
    ):
        scripts = "\n".join(schema.migrations()[:version])
        file.executescript(f"PRAGMA journal_mode = MEMORY; BEGIN; {scripts} PRAGMA user_version = {version};")
        tables = _tables(file)
        total = sum([await link.value(f"SELECT count(*) FROM {table.name}") for table in tables])

        async def write(table: _Table, rows: list[Row]) -> None:
            file.executemany(f"INSERT INTO {table.name} VALUES ({', '.join('?' * len(table.columns))})", rows)

        await _copy(tables, _server_reader(link), write, _file_reader(file), total, progress)
        last_ids = await link.rows(
            """SELECT table_name::text, pg_sequence_last_value(pg_get_serial_sequence(table_name, column_name))
               FROM information_schema.columns WHERE table_schema = current_schema() AND is_identity = 'YES'"""
        )
        file.execute("DELETE FROM sqlite_sequence")
        file.executemany("INSERT INTO sqlite_sequence VALUES (?, ?)", (row for row in last_ids if row[1]))
        file.execute("COMMIT")


async def _require_no_data(link: Link, version: int) -> None:
    found = await formats.format_of(link)
    for table in await formats.tables(link) - formats.OWN_TABLES.keys():
        if await link.row(f'SELECT 1 FROM "{table}" LIMIT 1'):
            raise StoreError("it already has data; give the copy a new, empty database")
    if found > version:
        raise StoreError("its tables are newer than the source's; give the copy a new, empty database")


async def _copy(
    tables: list[_Table], read: _Read, write: _Write, read_back: _Read, total: int, progress: Progress
) -> None:
    """Each row counts twice towards `progress`: written, and read back."""
    for table in tables:
        balance = 0
        async for rows in read(table):
            await write(table, rows)
            balance += _fingerprint(rows)
            progress(len(rows), 2 * total)
        async for rows in read_back(table):
            balance -= _fingerprint(rows)
            progress(len(rows), 2 * total)
        if balance:
            raise StoreError(f"{table.name} reads back differently, so nothing was kept")


def _fingerprint(rows: list[Row]) -> int:
    """A sum, so that neither the order nor the batches matter. Adding zero drops the sign that SQLite drops."""
    texts = (repr([each + 0.0 if isinstance(each, float) else each for each in row]) for row in rows)
    return sum(int.from_bytes(blake2b(text.encode(), digest_size=16).digest()) for text in texts)


def _tables(file: sqlite3.Connection) -> list[_Table]:
    """Each after those that it refers to."""

    def column(sql: str, *values: str) -> list[str]:
        return [row[0] for row in file.execute(sql, values)]

    names = column("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite_%'")
    parents = {name: column('SELECT "table" FROM pragma_foreign_key_list(?)', name) for name in names}
    return [
        _Table(name, column("SELECT name FROM pragma_table_info(?) ORDER BY cid", name))
        for name in TopologicalSorter(parents).static_order()
    ]


def _file_reader(file: sqlite3.Connection) -> _Read:
    async def read(table: _Table) -> AsyncIterator[list[Row]]:
        cursor = file.execute(table.select)
        while rows := cursor.fetchmany(BATCH_ROWS):
            yield [dialect.postgres_values(row) for row in rows]

    return read


def _server_reader(link: Link) -> _Read:
    async def read(table: _Table) -> AsyncIterator[list[Row]]:
        # A name for each table, since the driver remembers the columns of each statement.
        cursor = f"all_{table.name}"
        await link.script(f"DECLARE {cursor} NO SCROLL CURSOR FOR {table.select}")
        while rows := await link.rows(f"FETCH {BATCH_ROWS} FROM {cursor}"):
            yield rows
        await link.script(f"CLOSE {cursor}")

    return read
