"""`backgammon copy-database SOURCE TARGET`: moving an SQLite installation, or a backup, to PostgreSQL."""

import argparse
import asyncio
from pathlib import Path

from bot.cli.command import CommandError, Commands
from bot.store.backends import postgres_at
from bot.store.postgres.urls import is_url


def register(commands: Commands) -> None:
    parser = commands.add_parser("copy-database", help="copy an SQLite database into an empty PostgreSQL one")
    parser.add_argument("source", metavar="SOURCE", help="an SQLite file that no bot is running on")
    parser.add_argument("target", metavar="TARGET", help="a postgresql:// URL; PGPASSWORD can give the password")
    parser.set_defaults(handler=_copy)


def _copy(options: argparse.Namespace) -> None:
    from bot.cli.progress import progress_bar

    if is_url(options.source) or not is_url(options.target):
        raise CommandError("SOURCE must be an SQLite file and TARGET a postgresql:// URL; `backup` goes the other way.")
    target = postgres_at(options.target)
    with progress_bar("Copying") as progress:
        rows = asyncio.run(target.fill_from(Path(options.source), progress))
    print(f"Copied and verified {rows} rows in {target.name}. Set BACKGAMMON_DATABASE to its URL, and start the bot.")
