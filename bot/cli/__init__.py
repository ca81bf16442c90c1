"""The `backgammon` command.

Each module in `_GROUPS` has `register(commands)`, which adds its subparsers and gives each a `handler`. A handler
takes the parsed options, and returns an exit status or None, or raises one of `_REFUSALS`. Slow imports belong
inside handlers: every command loads every group, and Docker runs `health` twice a minute.
"""

import argparse
import sys
from collections.abc import Sequence
from importlib.metadata import version
from io import TextIOWrapper
from typing import NoReturn

from bot.chat.timing import USUAL_TIMING, Timing
from bot.cli import backup, copy_database, demo, doctor, formats, health, results, run
from bot.cli.command import CommandError
from bot.model.errors import OutcomeUnknown, StoreError
from bot.settings import Settings, SettingsError

_GROUPS = (run, demo, doctor, health, backup, copy_database, formats, results)
_REFUSALS = (CommandError, SettingsError, StoreError, OutcomeUnknown, OSError)


def main(arguments: Sequence[str] | None = None, *, timing: Timing = USUAL_TIMING) -> int:
    parser = build_parser()
    parser.set_defaults(timing=timing)
    options = parser.parse_args(arguments)
    if isinstance(sys.stdout, TextIOWrapper):
        # Windows consoles and pipes may not take every character.
        sys.stdout.reconfigure(errors="replace", line_buffering=True)
    try:
        if not options.handler:
            options = parser.parse_args([_default_command()])
        status: int = options.handler(options) or 0
    except _REFUSALS as error:
        print(f"backgammon: {_reason(error)}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return status


def _reason(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"cannot use {str(error.filename)!r}: {error.strerror}"
    return str(error)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}; see `{self.prog} --help`\n")


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="backgammon",
        description="A backgammon club for Discord. With no command: run if there is a token, else demo.",
    )
    parser.add_argument("--version", action="version", version=version("discord-backgammon"))
    parser.set_defaults(handler=None)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for group in _GROUPS:
        group.register(commands)
    return parser


def _default_command() -> str:
    if Settings.load().token:
        return "run"
    demo.require_extra()
    print("DISCORD_TOKEN is not set, so this is the demo. The README says how to get a token.")
    return "demo"
