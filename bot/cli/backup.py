"""`backgammon backup FILE`: a copy of the database, whether or not the bot is running."""

import argparse
import asyncio
from pathlib import Path

from bot.cli.command import Commands
from bot.settings import Settings
from bot.store.backends import database_at


def register(commands: Commands) -> None:
    parser = commands.add_parser("backup", help="copy the database to a new SQLite file, even while the bot runs")
    parser.add_argument("file", metavar="FILE", type=Path, help="where to write; it must not exist yet")
    parser.set_defaults(handler=_backup)


def _backup(options: argparse.Namespace) -> None:
    from bot.cli.progress import progress_bar

    db = database_at(Settings.load().database)
    with progress_bar("Backing up") as progress:
        asyncio.run(db.back_up(options.file, progress))
    print(f"Backed up {db.name} to {options.file}. Keep it private: it holds the dice of matches in progress.")
