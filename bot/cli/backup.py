"""`backgammon backup FILE`: a copy of the database, whether or not the bot is running."""

import argparse
import asyncio
from pathlib import Path

from bot.cli.command import Commands
from bot.settings import Settings
from bot.store.backends import database_at


def register(commands: Commands) -> None:
    parser = commands.add_parser("backup", help="copy the database to a new file, even while the bot runs")
    parser.add_argument("file", metavar="FILE", type=Path, help="where to write; it must not exist yet")
    parser.set_defaults(handler=_backup)


def _backup(options: argparse.Namespace) -> None:
    path = Settings.load().database_path
    asyncio.run(database_at(path).back_up(options.file))
    print(f"Backed up {path} to {options.file}. Keep it private: it holds the dice of matches in progress.")
