"""`backgammon run` against a loopback Discord, and a look at its database."""

import asyncio
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path
from typing import TypeVar

from bot.store.backends import database_at
from bot.store.database import Database
from harness.loopback.server import TOKEN, Discord
from harness.process import LAUNCHER, PATIENCE_SECONDS, Process, backgammon

T = TypeVar("T")

DATABASE = "club.db"


def launched(
    discord: Discord, folder: Path, *, module: str = LAUNCHER, **settings: str
) -> AbstractAsyncContextManager[Process]:
    """Without the pause that follows a crash, since tests crash it on purpose."""
    (folder / f"{DATABASE}.starts").unlink(missing_ok=True)
    settings = {"DISCORD_TOKEN": TOKEN, "BACKGAMMON_DATABASE": DATABASE, **settings}
    return backgammon("run", folder=folder, discord_port=discord.port, module=module, **settings)


@asynccontextmanager
async def connected(discord: Discord, folder: Path, **settings: str) -> AsyncIterator[Process]:
    discord.gateway.ready.clear()
    async with launched(discord, folder, **settings) as bot:
        await bot.until(discord.gateway.ready)
        yield bot


@asynccontextmanager
async def stored(folder: Path, url: str | None = None) -> AsyncIterator[Database]:
    db = database_at(url or folder / DATABASE)
    await db.open()
    try:
        yield db
    finally:
        await db.close()


async def eventually(condition: Callable[[], Awaitable[T | None]]) -> T:
    """The first true value of an async function, which is asked until then."""
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not (value := await condition()):
            await asyncio.sleep(0.02)
    return value


def errors_in(output: str) -> list[str]:
    return re.findall(r"^.* (?:ERROR|CRITICAL) .*$|^Traceback.*$", output, re.MULTILINE)
