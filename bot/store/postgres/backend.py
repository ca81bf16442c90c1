"""PostgreSQL: one writer behind a lock, and a second connection that reads only what is committed."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import aclosing, asynccontextmanager
from pathlib import Path

from bot.model.errors import StoreError
from bot.store.database import Database, Progress, Reader, Row, Transaction, Value, failing_as, unwatched
from bot.store.postgres import formats, transfer, urls
from bot.store.postgres.link import Link
from bot.store.postgres.options import read_options
from bot.store.postgres.writer import Writer
from bot.store.shards import UNSHARDED, Shards

logger = logging.getLogger(__name__)


class Postgres(Database):
    def __init__(self, url: str, *, inquiry_seconds: float = 30) -> None:
        """`inquiry_seconds` is how long to keep asking whether a commit was made, when its answer is lost."""
        self.name = urls.public_name(url)
        self._url = url
        self._writer, self._writing = Writer(url, inquiry_seconds), asyncio.Lock()
        self._reader, self._reading = Link(url), asyncio.Lock()
        self._is_open = False

    async def open(self) -> None:
        try:
            with failing_as(f"cannot open the database {self.name}"):
                await self._writer.migrate()
                await self._reader.connect()
        except BaseException:
            await self.close()
            raise
        self._is_open = True
        self._log_cautions()

    async def close(self) -> None:
        async with self._writing, self._reading:
            self._is_open = False
            await self._reader.aclose()
            if not self._writer.shards:
                await self._writer.close()

    async def rows(self, sql: str, *values: Value) -> list[Row]:
        async with self._reading:
            self._require_open()
            await self._reader.connect()
            return await self._reader.rows(sql, *values)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        async with self._writing:
            self._require_open()
            async with self._writer.transaction() as tx:
                yield tx

    @asynccontextmanager
    async def claim(
        self, shards: Shards = UNSHARDED, on_lost: Callable[[], None] = lambda: None
    ) -> AsyncIterator[None]:
        writer = self._writer
        try:
            async with self._writing:
                await writer.close()
                writer.shards, writer.on_displaced = shards, on_lost
                with failing_as(f"cannot open the database {self.name}"):
                    await writer.connect()
            yield
            if writer.displaced:
                raise StoreError(f"lost the database {self.name}: {writer.displaced}")
        finally:
            async with self._writing:
                writer.shards = None
                await writer.close()

    @asynccontextmanager
    async def visit(self) -> AsyncIterator[Reader]:
        async with self._visiting(f"cannot read {self.name}") as link:
            await link.script("BEGIN READ ONLY")
            await _require_tables(link)
            yield link

    async def check(self) -> str:
        async with self._visiting(self.name) as link:
            return "; ".join([f"{self.name} {await formats.check(link)}", *read_options(self._url).cautions])

    async def back_up(self, target: Path, progress: Progress = unwatched) -> None:
        async with self._visiting(f"cannot back up {self.name} to {target}", patient=True) as link:
            self._log_cautions()
            await link.script("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
            await transfer.to_file(link, await _require_tables(link), target, progress)

    async def fill_from(self, source: Path, progress: Progress = unwatched) -> int:
        """Copy an SQLite database into this empty one, all or nothing, and return the number of rows."""
        async with self._visiting(f"cannot copy {source} to {self.name}", patient=True) as link:
            self._log_cautions()
            return await transfer.from_file(source, link, progress)

    @asynccontextmanager
    async def _visiting(self, summary: str, *, patient: bool = False) -> AsyncIterator[Link]:
        with failing_as(summary):
            async with aclosing(Link(self._url, patient=patient)) as link:
                await link.connect()
                yield link

    def _log_cautions(self) -> None:
        for caution in read_options(self._url).cautions:
            logger.warning("%s: %s.", self.name, caution)

    def _require_open(self) -> None:
        if not self._is_open:
            raise StoreError("the database is closed")


async def _require_tables(link: Link) -> int:
    if version := await formats.format_of(link):
        return version
    raise StoreError("no bot has run on it; check BACKGAMMON_DATABASE")
