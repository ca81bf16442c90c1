"""`backgammon demo`: the bot in a local page, with no token."""

import argparse
import asyncio
from importlib.util import find_spec
from pathlib import Path

from bot.cli import logs
from bot.cli.command import CommandError, Commands


def register(commands: Commands) -> None:
    parser = commands.add_parser("demo", help="try the bot in a local page, with no token")
    parser.add_argument("--autoplay", metavar="DIR", type=Path, help="play a match unattended; save its boards")
    parser.add_argument("--port", type=_port, default=0, help="the page's port (default: any free one)")
    parser.add_argument("--no-browser", action="store_true", help="only print the page's address")
    parser.set_defaults(handler=_demo)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def require_extra() -> None:
    if not (find_spec("simcord") and find_spec("markdown_it")):
        raise CommandError(
            'To try the demo, run pip install ".[demo]" in the project\'s folder. '
            "The bot itself needs only DISCORD_TOKEN; the README says how to get one."
        )


def _demo(options: argparse.Namespace) -> None:
    require_extra()
    from bot.demo import autoplay, page

    logs.start("WARNING")
    if options.autoplay:
        asyncio.run(autoplay.run(options.autoplay))
    else:
        asyncio.run(page.run(options.port, open_browser=not options.no_browser))
