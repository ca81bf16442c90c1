"""Running the client against Discord until it is told to stop."""

import asyncio
import logging
import time

import aiohttp
import discord
from discord.gateway import DiscordWebSocket, KeepAliveHandler
from discord.shard import Shard

from bot.chat.transport.failures import describe, may_have_worked
from bot.chat.transport.tasks import cancel_all

_BAD_TOKEN = (
    "Discord rejected DISCORD_TOKEN: in the Developer Portal, open your application's Bot page, "
    "press Reset Token, and put the new token in .env."
)
_AUTHENTICATION_FAILED = 4004
_NETWORK_ERRORS = (discord.HTTPException, discord.GatewayNotFound, aiohttp.ClientError, OSError)
_PRIVATE_ATTRIBUTES = {
    discord.ShardInfo: "_parent",
    Shard: "ws",
    DiscordWebSocket: "_keep_alive",
    KeepAliveHandler: "_last_recv",
}
"""Those that `silence_seconds` reads."""


class CannotConnect(Exception):
    """The message is one line for the host."""


class Unreachable(CannotConnect):
    """Discord's API gave no answer, so no shard logged in."""


async def serve(client: discord.Client, token: str, stop: asyncio.Event, login_seconds: float) -> None:
    """Returns after `stop` is set, once the client has closed."""
    connection = asyncio.create_task(client.start(token))
    stopped = asyncio.create_task(stop.wait())
    no_gateway = asyncio.create_task(_failure_to_launch())
    endings = connection, stopped, no_gateway
    try:
        ended, _ = await asyncio.wait(endings, timeout=login_seconds, return_when=asyncio.FIRST_COMPLETED)
        if not ended and not client.application_id:
            raise TimeoutError
        await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        if no_gateway.done():
            raise no_gateway.result()
        if connection.done():
            connection.result()
            # Not a clean stop, or a supervisor could restart the bot without any back-off.
            raise CannotConnect("Discord closed the connection.")
    except discord.LoginFailure:
        raise CannotConnect(_BAD_TOKEN) from None
    except discord.ConnectionClosed as error:
        closed = f"Discord closed the connection with code {error.code}."
        raise CannotConnect(_BAD_TOKEN if error.code == _AUTHENTICATION_FAILED else closed) from None
    except _NETWORK_ERRORS as error:
        kind = Unreachable if may_have_worked(error) and not client.application_id else CannotConnect
        raise kind(f"Cannot reach Discord ({describe(error)}): check the network.") from None
    finally:
        # First, so that no login opens the database during the close.
        await cancel_all(endings)
        await asyncio.gather(connection, return_exceptions=True)
        await client.close()


def check_silence_can_be_told() -> None:
    """No instance exists before a shard has logged in, so this looks at what each class's constructor sets."""
    for owner, name in _PRIVATE_ATTRIBUTES.items():
        if name not in vars(owner)["__init__"].__code__.co_names:
            raise CannotConnect(
                f"discord.py {discord.__version__} has no {owner.__name__}.{name}, so a dead connection could lose "
                "players their matches on time. Reinstall the bot, which brings the version that it needs."
            )


def silence_seconds(client: discord.AutoShardedClient, shard_id: int) -> float:
    """discord.py keeps the time of the last message only privately. A simulated shard is never silent."""
    shard = client.get_shard(shard_id)
    if shard and isinstance(shard._parent, Shard) and (heart := shard._parent.ws._keep_alive):
        return max(time.perf_counter() - heart._last_recv, 0)
    return 0


async def _failure_to_launch() -> BaseException:
    """A shard that cannot connect at the start only logs it, and retries by recursion with ever longer tracebacks."""
    failures: asyncio.Queue[BaseException] = asyncio.Queue()

    def intercept(record: logging.LogRecord) -> bool:
        if record.funcName == "launch_shard" and record.exc_info and (error := record.exc_info[1]):
            failures.put_nowait(error)
            return False
        return True

    logging.getLogger("discord.shard").addFilter(intercept)
    try:
        return await failures.get()
    finally:
        logging.getLogger("discord.shard").removeFilter(intercept)
