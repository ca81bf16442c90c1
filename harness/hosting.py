"""`backgammon run` against a loopback Discord, and a look at its database."""

import asyncio
import re
from contextlib import asynccontextmanager

from bot.store.backends import database_at
from harness.loopback.server import TOKEN
from harness.process import PATIENCE_SECONDS, backgammon

DATABASE = "club.db"


def launched(discord, folder, **settings):
    """Without the pause that follows a crash, since tests crash it on purpose."""
    (folder / f"{DATABASE}.starts").unlink(missing_ok=True)
    settings = {"DISCORD_TOKEN": TOKEN, "BACKGAMMON_DATABASE": DATABASE, **settings}
    return backgammon("run", folder=folder, discord_port=discord.port, **settings)


@asynccontextmanager
async def connected(discord, folder, **settings):
    discord.gateway.ready.clear()
    async with launched(discord, folder, **settings) as bot:
        await bot.until(discord.gateway.ready)
        yield bot


@asynccontextmanager
async def stored(folder, url=None):
    db = database_at(url or folder / DATABASE)
    await db.open()
    try:
        yield db
    finally:
        await db.close()


async def eventually(condition):
    """The first true value of an async function, which is asked until then."""
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not (value := await condition()):
            await asyncio.sleep(0.02)
    return value


def errors_in(output):
    return re.findall(r"^.* (?:ERROR|CRITICAL) .*$|^Traceback.*$", output, re.MULTILINE)
