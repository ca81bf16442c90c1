"""Databases as an older bot left them."""

import sqlite3
from contextlib import closing

from bot.store.schema import migrations


def in_first_format(path, more_sql=""):
    path.parent.mkdir(exist_ok=True)
    path.touch(mode=0o600)
    with closing(sqlite3.connect(path)) as file:
        file.executescript(f"PRAGMA journal_mode = WAL; {migrations()[0]} {more_sql} PRAGMA user_version = 1;")
    return path
