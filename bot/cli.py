"""The `backgammon` command."""

import argparse
import asyncio
import logging
import sys
from collections.abc import Sequence
from importlib.metadata import version
from importlib.util import find_spec
from io import TextIOWrapper
from pathlib import Path

from bot.app import create_bot
from bot.chat.connection import CannotConnect, serve
from bot.settings import Settings, SettingsError
from bot.store.database import StoreError


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    if isinstance(sys.stdout, TextIOWrapper):
        # Windows consoles and pipes may not take every character.
        sys.stdout.reconfigure(errors="replace", line_buffering=True)
    try:
        status: int = options.handler(options) or 0
    except (SettingsError, StoreError, CannotConnect, OSError) as error:
        print(f"backgammon: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="backgammon",
        description="A backgammon club for Discord. With no command: run if there is a token, else demo.",
    )
    parser.add_argument("--version", action="version", version=version("discord-backgammon"))
    parser.set_defaults(handler=_run_or_demo, autoplay=None, port=0, no_browser=False)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    commands.add_parser("run", help="connect to Discord and host matches").set_defaults(handler=_run)

    demo = commands.add_parser("demo", help="try the bot in a local page, with no token")
    demo.add_argument("--autoplay", metavar="DIR", type=Path, help="play a match unattended; save its boards")
    demo.add_argument("--port", type=_port, default=0, help="the page's port (default: any free one)")
    demo.add_argument("--no-browser", action="store_true", help="only print the page's address")
    demo.set_defaults(handler=_demo)
    return parser


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def _run_or_demo(options: argparse.Namespace) -> None:
    if Settings.load().token:
        _run(options)
    else:
        print("DISCORD_TOKEN is not set, so this is the demo. The README says how to get a token.")
        _demo(options)


def _run(_options: argparse.Namespace) -> None:
    settings = Settings.load()
    token = settings.require_token()
    _start_logging(settings.log_level)
    asyncio.run(serve(create_bot(settings), token))


def _demo(options: argparse.Namespace) -> None:
    if not find_spec("simcord"):
        raise SettingsError('The demo needs its extra: in the project\'s folder, run pip install ".[demo]".')
    from bot.demo import autoplay, page

    _start_logging("WARNING")
    if options.autoplay:
        asyncio.run(autoplay.run(options.autoplay))
    else:
        asyncio.run(page.run(options.port, open_browser=not options.no_browser))


def _start_logging(level: str) -> None:
    logging.basicConfig(level=level, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    # At DEBUG, these two log whole payloads and query values, which hold tokens and live seeds.
    for library in ("discord", "aiosqlite"):
        logging.getLogger(library).setLevel(max(logging.INFO, logging.getLogger().level))
    logging.getLogger("discord.client").addFilter(_worth_logging)


def _worth_logging(record: logging.LogRecord) -> bool:
    """The bot has no use for voice, and a dropped connection is routine, so it needs no traceback."""
    if record.getMessage().startswith("Attempting a reconnect") and record.exc_info:
        record.msg, record.args = f"{record.getMessage()} ({type(record.exc_info[1]).__name__})", ()
        record.exc_info = None
    return "voice will NOT" not in record.getMessage()
