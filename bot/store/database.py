"""What the queries need from a database."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, contextmanager
from pathlib import Path
from typing import Any

from bot.model.errors import StoreError
from bot.store.shards import UNSHARDED, Shards

Row = Sequence[Any]
Value = int | float | str | None
Progress = Callable[[int, int], None]
"""Told how many more steps are done, and how many there are in all."""


def unwatched(_steps: int, _total: int) -> None:
    pass


@contextmanager
def failing_as(summary: str, *also: type[Exception]) -> Iterator[None]:
    failures: tuple[type[Exception], ...] = (StoreError, OSError, *also)
    try:
        yield
    except failures as error:
        raise StoreError(f"{summary}: {getattr(error, 'strerror', None) or error}") from error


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

    @abstractmethod
    async def span_servers(self) -> None:
        """Keep every other process's transactions out, so as to write in their servers. It must come first."""


class Database(Reader):
    """Reads see committed data only."""

    name: str
    """For messages: it holds no password."""

    @abstractmethod
    async def open(self) -> None:
        """Connect, creating or migrating the tables as needed."""

    @abstractmethod
    async def close(self) -> None: ...

    @abstractmethod
    def transaction(self) -> AbstractAsyncContextManager[Transaction]:
        """All of the block's writes or none of them. Those that touch the same server run one at a time."""

    # The host's tools. None needs `open`, and none creates or migrates tables.

    @abstractmethod
    def claim(
        self, shards: Shards = UNSHARDED, on_lost: Callable[[], None] = lambda: None
    ) -> AbstractAsyncContextManager[None]:
        """Be the only bot for these shards until the block or the process ends. Raises StoreError if one already is.

        If another gets them during an outage, `on_lost` is called, writes fail, and the block ends in StoreError.
        """

    @abstractmethod
    def visit(self) -> AbstractAsyncContextManager[Reader]:
        """Read a database that a bot may be running on."""

    @abstractmethod
    async def check(self) -> str:
        """One line on the state of a database that a bot could run on. Raises StoreError if none could."""

    @abstractmethod
    async def back_up(self, target: Path, progress: Progress = unwatched) -> None:
        """Write one moment's data to a new, private SQLite file: all of it or nothing, and without holding up a bot."""
