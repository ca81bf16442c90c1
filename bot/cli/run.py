"""`backgammon run`: the bot itself."""

import argparse
import asyncio
import gc
import logging
import signal
import time
from contextlib import suppress

from bot.chat.timing import Timing
from bot.cli import logs
from bot.cli.command import CommandError, Commands
from bot.cli.starts import Starts
from bot.settings import Settings

logger = logging.getLogger(__name__)

_YOUNG_OBJECTS = 5000
"""Before a collection. At Python 3.11's usual 700, a turn takes about 3% more CPU."""


def register(commands: Commands) -> None:
    commands.add_parser("run", help="connect to Discord and host matches").set_defaults(handler=_run)


def _run(options: argparse.Namespace) -> None:
    settings = Settings.load()
    token = settings.require_token()
    logs.start(settings.log_level, token)
    if settings.database_note:
        logger.warning("%s", settings.database_note)
    asyncio.run(_host(settings, token, options.timing))
    logger.info("Stopped.")


async def _host(settings: Settings, token: str, timing: Timing) -> None:
    from bot.app import create_bot
    from bot.chat.transport.connection.gateway import CannotConnect, Unreachable, serve

    stop = _stop_on_signals()
    bot = create_bot(settings, timing=timing)
    gc.freeze()  # Or every full collection would stop the event loop to go through all the modules again.
    gc.set_threshold(_YOUNG_OBJECTS)
    async with bot.club.db.claim(settings.shards, on_lost=stop.set):
        starts = Starts(settings.starts_path, settings.shards.count)
        await _back_off(starts, stop)
        if stop.is_set():
            return
        starts.record(time.time())
        try:
            # Cancellation is how Ctrl-C arrives on Windows, and is a clean stop too.
            with suppress(asyncio.CancelledError):
                await serve(bot, token, stop, login_seconds=3 * timing.request_seconds)
        except CannotConnect as error:
            if isinstance(error, Unreachable):
                starts.forget_last(time.time())
            raise CommandError(error) from None
        starts.clear()


def _stop_on_signals() -> asyncio.Event:
    stop = asyncio.Event()
    with suppress(NotImplementedError):  # Windows has no signal handlers.
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    return stop


async def _back_off(starts: Starts, stop: asyncio.Event) -> None:
    if seconds := starts.wait_seconds(time.time()):
        logger.warning(
            "The bot keeps failing, so it waits %d s before logging in. To skip this, delete %s and restart.",
            seconds,
            starts.path,
        )
        with suppress(TimeoutError):
            await asyncio.wait_for(stop.wait(), seconds)
