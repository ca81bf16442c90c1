"""What the queries need from a database."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import Any

Row = Sequence[Any]
Value = int | float | str | None


class StoreError(Exception):
    """The database cannot be opened, read or written. A transaction that raises this changed nothing."""


class Reader(ABC):
    """Runs queries written with `?` placeholders."""

    @abstractmethod
    async def rows(self, sql: str, *values: Value) -> list[Row]: ...

    async def row(self, sql: str, *values: Value) -> Row | None:
        rows = await self.rows(sql, *values)
        return rows[0] if rows else None

    async def value(self, sql: str, *values: Value) -> Any:
        row = await self.row(sql, *values)
        return row[0] if row else None


class Transaction(Reader):
    async def execute(self, sql: str, *values: Value) -> None:
        await self.rows(sql, *values)

    @abstractmethod
    async def execute_many(self, sql: str, rows: Iterable[Sequence[Value]]) -> None: ...


class Database(Reader):
    """Reads see committed data only."""

    @abstractmethod
    async def open(self) -> None:
        """Connect, creating or migrating the tables as needed."""

    @abstractmethod
    async def close(self) -> None: ...

    @abstractmethod
    def transaction(self) -> AbstractAsyncContextManager[Transaction]:
        """All of the block's writes or none of them. Transactions run one at a time."""

    # The host's tools. None needs `open`, and none creates or migrates tables.

    @abstractmethod
    def claim(self) -> AbstractAsyncContextManager[None]:
        """Be the only bot on this database until the block or the process ends. Raises StoreError if one already is."""

    @abstractmethod
    def visit(self) -> AbstractAsyncContextManager[Reader]:
        """Read a database that a bot may be running on."""

    @abstractmethod
    async def check(self) -> str:
        """One line on the state of a database that a bot could run on. Raises StoreError if none could."""

    @abstractmethod
    async def back_up(self, target: Path) -> None:
        """Write one moment's data to a new, private file: all of it or nothing, and without holding up a bot."""
