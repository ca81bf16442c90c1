"""An SQLite database as files on a disk: whose they are, and whether they are safe to open."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.model.errors import StoreError
from bot.store import database
from bot.store.schema import migrations_after

_ALWAYS_PRESENT = {"players", "matches", "actions"}
_VISITOR_BUSY_SECONDS = 10
_MAGIC = b"SQLite format 3\0"
_JOURNAL_MODE_OFFSET = 18
_ROLLBACK_JOURNAL = b"\1"


def beside(path: Path, suffix: str) -> Path:
    """Links are followed, as SQLite follows them, so that every path to a database gives the same side file."""
    try:
        return Path(f"{path.resolve()}{suffix}")
    except RuntimeError:
        raise StoreError("its path is a loop of symbolic links") from None


def failing_as(summary: str) -> AbstractContextManager[None]:
    return database.failing_as(summary, sqlite3.Error)


@contextmanager
def claimed(path: Path) -> Iterator[None]:
    """The system holds the lock, not the file's existence, so it ends with the process however that dies."""
    with ExitStack() as held:
        with failing_as(f"cannot open the database {path}"):
            require_plain_file(path)
            path.parent.mkdir(parents=True, exist_ok=True)
            try:
                held.enter_context(FileLock(beside(path, ".lock"), blocking=False, fallback_to_soft=False))
            except Timeout:
                raise StoreError("another bot is running on it; stop that one first") from None
        yield


def require_plain_file(path: Path) -> None:
    """A file that does not exist yet passes."""
    if path.exists() and not path.is_file():
        raise StoreError("it is not a file")
    if path.exists() and path.stat().st_nlink > 1:
        # Each name would get a lock and a write-ahead log of its own.
        raise StoreError("it has a second name (a hard link), under which another bot could run; remove one name")


def create_if_missing(path: Path) -> None:
    """Private, because whoever can read a live match's seed knows its dice. SQLite's side files copy the mode."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)


def _refuse_stale_log(path: Path) -> None:
    """SQLite would replay the old database's log into a backup that was copied over it.

    A backup is not in WAL mode until the bot has opened it, so no log can be its own. Call this before connecting:
    closing a file drops every lock that the process has on it.
    """
    log = beside(path, "-wal")
    if not log.exists():
        return
    with path.open("rb") as file:
        header = file.read(_JOURNAL_MODE_OFFSET + 1)
    if header.startswith(_MAGIC) and header[_JOURNAL_MODE_OFFSET:] == _ROLLBACK_JOURNAL:
        raise StoreError(f"it is a restored backup, and {log} is left from the database before it; move that away")


@contextmanager
def visiting(path: Path) -> Iterator[sqlite3.Connection]:
    """Creates nothing. Not read-only, because such a connection leaves side files behind when it closes last."""
    if not path.is_file():
        raise StoreError("there is no database file there; check BACKGAMMON_DATABASE")
    if not os.access(path, os.R_OK | os.W_OK):
        # SQLite would fall back to reading, and leave side files that the bot then cannot write.
        raise StoreError("this user may not read and write it; use the bot's user, or change its permissions")
    _refuse_stale_log(path)
    uri = f"{path.resolve().as_uri()}?mode=rw"
    with closing(sqlite3.connect(uri, uri=True, isolation_level=None, timeout=_VISITOR_BUSY_SECONDS)) as connection:
        yield connection


def format_of(connection: sqlite3.Connection) -> int:
    """0 for an empty database. Refuses a newer one, and another program's."""
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    migrations_after(version)
    names = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    if (version or names) and not (version > 0 and names >= _ALWAYS_PRESENT):
        raise StoreError("it belongs to another program")
    return int(version)
