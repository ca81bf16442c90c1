"""A process's one writing session. It holds the shards' locks itself, so nothing is written without them."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import aclosing, asynccontextmanager, suppress

from bot.model.errors import OutcomeUnknown, StoreError
from bot.store import schema
from bot.store.database import Row, Transaction, Value
from bot.store.postgres import formats, locks
from bot.store.postgres.link import Link
from bot.store.postgres.locks import Displaced
from bot.store.shards import Shards

_BEGIN = "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = '60s'"
_INQUIRY_PAUSE_SECONDS = 0.25


class _Transaction(Transaction):
    def __init__(self, link: Link) -> None:
        self._link = link
        self._is_used = False

    async def rows(self, sql: str, *values: Value) -> list[Row]:
        self._is_used = True
        return await self._link.rows(sql, *values)

    async def execute_many(self, sql: str, rows: Iterable[Sequence[Value]]) -> None:
        self._is_used = True
        await self._link.execute_many(sql, rows)

    async def span_servers(self) -> None:
        if self._is_used:
            raise RuntimeError("span_servers must come first in its transaction")
        # Begun afresh: two that each kept the shared lock would wait for each other.
        await self._link.script(f"ROLLBACK; {_BEGIN}; {locks.WRITE_ANY_SERVER}")


class Writer:
    """Its caller lets one task use it at a time."""

    def __init__(self, url: str, inquiry_seconds: float) -> None:
        self.shards: Shards | None = None
        """What each new session must claim."""
        self.on_displaced: Callable[[], None] = lambda: None
        self.displaced: Displaced | None = None
        self._url = url
        self._inquiry_seconds = inquiry_seconds
        self._id = secrets.randbits(63)
        self._link = Link(url, f"backgammon writer {self._id:x}")
        self._format: int | None = None
        self._commits = 0

    async def connect(self) -> None:
        if self.displaced:
            raise Displaced(*self.displaced.args)
        if self._link.is_connected:
            return
        await self._link.connect()
        try:
            await locks.end_sessions(self._link, self._link.name)
            if self.shards:
                await locks.claim(self._link, self.shards)
            if self._format:
                await self._link.script(locks.USE_FORMAT)
                if await self._link.value("SELECT version FROM backgammon_format") != self._format:
                    raise Displaced("its format has changed; start the bot again, in its newest version")
        except BaseException as error:
            self._link.drop()
            if isinstance(error, Displaced):
                self.displaced = error
                self.on_displaced()
            raise

    async def migrate(self) -> None:
        await self.connect()
        latest = len(schema.migrations())
        async with self._link.atomic():
            await formats.migrate(self._link, latest)
            await self._link.script(locks.USE_FORMAT)
            await self._link.script("DELETE FROM backgammon_receipts WHERE made_at < now() - interval '1 day'")
        self._format = latest

    async def close(self) -> None:
        self._format = self.displaced = None
        await self._link.aclose()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        await self.connect()
        try:
            await self._link.script(f"{_BEGIN}; {locks.WRITE_OWN_SERVERS}")
            yield _Transaction(self._link)
            await self._commit()
        except BaseException:
            await self._link.roll_back()
            raise

    async def _commit(self) -> None:
        """Leaves a receipt, to look for if the answer is lost. A transaction's id would not do: a crash reuses it."""
        self._commits += 1
        was_connected = self._link.is_connected
        try:
            await self._link.script(
                f"""INSERT INTO backgammon_receipts VALUES ({self._id:d}, {self._commits:d}, now())
                    ON CONFLICT (writer) DO UPDATE SET number = excluded.number, made_at = excluded.made_at;
                    COMMIT"""
            )
        except StoreError:
            answer_was_lost = was_connected and not self._link.is_connected
            if not (answer_was_lost and await self._has_receipt()):
                raise

    async def _has_receipt(self) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(self._inquiry_seconds), aclosing(Link(self._url)) as link:
                while True:
                    with suppress(StoreError):
                        await link.connect()
                        await locks.end_sessions(link, self._link.name)
                        receipt = await link.row("SELECT number FROM backgammon_receipts WHERE writer = ?", self._id)
                        return receipt == (self._commits,)
                    await asyncio.sleep(_INQUIRY_PAUSE_SECONDS)
        raise OutcomeUnknown("PostgreSQL went away during a commit, which may or may not have been made")
