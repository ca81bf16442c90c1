"""A real database that a test can take out of service, and that notes the SQL that it is given."""

import asyncio
from contextlib import asynccontextmanager

from bot.model.errors import StoreError
from bot.store.backends import database_at
from bot.store.database import Reader, Transaction
from tests.support.statements import note


class _Noted(Transaction):
    def __init__(self, real, statements):
        self._real, self._statements = real, statements

    async def rows(self, sql, *values):
        note(self._statements, sql)
        return await self._real.rows(sql, *values)

    async def execute_many(self, sql, rows):
        note(self._statements, sql)
        await self._real.execute_many(sql, rows)

    async def span_servers(self):
        await self._real.span_servers()


class Breakable(Reader):
    def __init__(self, location, statements):
        self._real, self._statements = database_at(location), statements
        self.delay_seconds = 0
        """Before the next transaction."""
        self.mend()

    def __getattr__(self, name):
        return getattr(self._real, name)

    def break_after(self, commits, *, reads=False):
        """Writes fail after that many more transactions, as on a full disk; with `reads`, everything does."""
        self._commits_left, self._reads_fail = commits, reads

    def mend(self):
        self.break_after(float("inf"))

    async def rows(self, sql, *values):
        if self._reads_fail and not self._commits_left:
            raise StoreError("the connection was lost")
        note(self._statements, sql)
        return await self._real.rows(sql, *values)

    @asynccontextmanager
    async def transaction(self):
        if not self._commits_left:
            raise StoreError("database or disk is full")
        if delay := self.delay_seconds:
            self.delay_seconds = 0
            await asyncio.sleep(delay)
        async with self._real.transaction() as tx:
            yield _Noted(tx, self._statements)
        self._commits_left -= 1
