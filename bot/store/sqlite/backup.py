"""Copying an SQLite database while it is in use."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from bot.model.errors import StoreError
from bot.store.sqlite.check import require_intact
from bot.store.sqlite.files import beside, failing_as, format_of, visiting

_SIDE_FILES = ("-wal", "-shm", "-journal", ".lock", ".starts")
_TAKEN = "that name is taken, and a backup never overwrites"


def back_up(path: Path, target: Path) -> None:
    with failing_as(f"cannot back up {path} to {target}"):
        if beside(target, "") in (beside(path, suffix) for suffix in _SIDE_FILES):
            raise StoreError(_TAKEN)
        with visiting(path) as source:
            format_of(source)
            with new_file(target) as draft:
                # One read transaction, so writers neither wait nor show through; and no deleted data is carried over.
                source.execute("VACUUM INTO ?", (str(draft),))


@contextmanager
def new_file(target: Path) -> Iterator[Path]:
    """An empty file to write a database in. It gets its name only once it is whole, checked and on the disk."""
    if os.path.lexists(target):
        raise StoreError(_TAKEN)
    # mkstemp makes a file that only its owner can read.
    descriptor, name = tempfile.mkstemp(dir=target.parent, prefix=f"{target.name}.", suffix=".partial")
    os.close(descriptor)
    draft = Path(name).absolute()
    try:
        yield draft
        with closing(sqlite3.connect(draft)) as copy:
            require_intact(copy)
        _sync(draft, os.O_RDWR)
        _name(draft, target)
    finally:
        draft.unlink(missing_ok=True)
    with suppress(OSError):  # Windows cannot open a folder.
        _sync(target.parent, os.O_RDONLY)


def _name(draft: Path, target: Path) -> None:
    """A link fails if the name has been taken meanwhile, where a rename would overwrite."""
    try:
        target.hardlink_to(draft)
    except OSError:
        if os.path.lexists(target):
            raise StoreError(_TAKEN) from None
        draft.rename(target)  # Some file systems have no links.


def _sync(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
