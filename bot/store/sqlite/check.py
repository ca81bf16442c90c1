"""Whether an SQLite database is fit to run on."""

import os
import sqlite3
import tempfile
from pathlib import Path

from bot.model.errors import StoreError
from bot.store.schema import migrations
from bot.store.sqlite.files import beside, failing_as, format_of, require_plain_file, visiting


def check(path: Path) -> str:
    with failing_as(str(path)):
        require_plain_file(path)
        lock = beside(path, ".lock")
        _require_writable_folder(next(folder for folder in lock.parents if folder.exists()))
        if lock.exists() and not os.access(lock, os.R_OK | os.W_OK):
            raise StoreError(f"this user cannot write {lock}")
        if not path.exists():
            return f"{path} does not exist yet; `run` will create it"
        with visiting(path) as connection:
            version = format_of(connection)
            require_intact(connection)
            # BEGIN IMMEDIATE alone succeeds on a read-only file.
            connection.executescript(f"BEGIN IMMEDIATE; PRAGMA user_version = {version}; ROLLBACK;")
    upgrade = f", which `run` will upgrade to {latest}" if version < (latest := len(migrations())) else ""
    return f"{path} is intact and writable, in format {version}{upgrade}"


def require_intact(connection: sqlite3.Connection) -> None:
    (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise StoreError(f"it is damaged ({verdict.splitlines()[-1]}); restore a backup")


def _require_writable_folder(folder: Path) -> None:
    """A real write, since permissions say nothing of a full disk."""
    with failing_as(f"cannot write in {folder}"), tempfile.TemporaryFile(dir=folder) as probe:
        probe.write(bytes(4096))
        probe.flush()
