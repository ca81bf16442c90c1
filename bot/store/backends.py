"""Which kind of database a setting names. Nothing is opened yet."""

from __future__ import annotations

from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from bot.model.errors import StoreError
from bot.store.database import Database
from bot.store.postgres.urls import is_url
from bot.store.sqlite.backend import Sqlite

if TYPE_CHECKING:
    from bot.store.postgres.backend import Postgres


def database_at(location: Path | str) -> Database:
    return postgres_at(str(location)) if is_url(location) else Sqlite(Path(location).expanduser())


def postgres_at(url: str) -> Postgres:
    if not find_spec("asyncpg"):
        raise StoreError('PostgreSQL needs its extra: in the project\'s folder, run pip install ".[postgres]".')
    from bot.store.postgres.backend import Postgres

    return Postgres(url)
