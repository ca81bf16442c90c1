"""Which kind of database a setting names."""

from pathlib import Path

from bot.store.database import Database
from bot.store.sqlite import Sqlite


def database_at(path: Path) -> Database:
    """Nothing is opened yet."""
    return Sqlite(path)
