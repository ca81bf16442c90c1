"""Running the client against Discord until it is told to stop."""

import asyncio
import logging
import signal
from contextlib import suppress

import aiohttp
import discord

from bot.chat.client import BackgammonBot
from bot.chat.failures import describe
from bot.store.database import StoreError

logger = logging.getLogger(__name__)

_BAD_TOKEN = (
    "Discord rejected DISCORD_TOKEN: in the Developer Portal, open your application's Bot page, "
    "press Reset Token, and put the new token in .env."
)
_AUTHENTICATION_FAILED = 4004
_NETWORK_ERRORS = (discord.HTTPException, discord.GatewayNotFound, aiohttp.ClientError, OSError)


class CannotConnect(Exception):
    """The message is one line for the host."""


async def serve(bot: BackgammonBot, token: str) -> None:
    """Returns after SIGTERM or Ctrl-C, once work in flight has finished and the database is closed."""
    connection = asyncio.create_task(bot.start(token))
    stop = asyncio.Event()
    with suppress(NotImplementedError):  # Windows has no signal handlers; Ctrl-C cancels this task instead.
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    stopped = asyncio.create_task(stop.wait())
    try:
        await asyncio.wait((connection, stopped), return_when=asyncio.FIRST_COMPLETED)
        if connection.done():
            connection.result()
    except discord.LoginFailure:
        raise CannotConnect(_BAD_TOKEN) from None
    except discord.ConnectionClosed as error:
        closed = f"Discord closed the connection with code {error.code}."
        raise CannotConnect(_BAD_TOKEN if error.code == _AUTHENTICATION_FAILED else closed) from None
    except _NETWORK_ERRORS as error:
        raise _unreachable(error) from None
    except AttributeError as error:
        # If the first connection to the gateway fails, discord.py trips over resuming a session that never began.
        if bot.ws is not None or not isinstance(error.__context__, (*_NETWORK_ERRORS, discord.ConnectionClosed)):
            raise
        raise _unreachable(error.__context__) from None
    except StoreError:
        # After a failed open, aiosqlite's thread still reports to the loop, and prints a traceback if it has closed.
        await asyncio.sleep(0.25)
        raise
    finally:
        # The connection ends first, so that no command arrives, and no login opens the database, during the close.
        for task in (connection, stopped):
            task.cancel()
        await asyncio.gather(connection, stopped, return_exceptions=True)
        await bot.close()
    logger.info("Stopped.")


def _unreachable(error: BaseException) -> CannotConnect:
    return CannotConnect(f"Cannot reach Discord ({describe(error)}): check the network.")
