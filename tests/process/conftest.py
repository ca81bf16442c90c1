import random
from contextlib import asynccontextmanager

import pytest

from harness.hosting import connected, errors_in, eventually, stored
from harness.loopback.server import Discord
from harness.process import PATIENCE_SECONDS
from harness.table import Table


class Stage:
    """A loopback Discord with one server, and the real process on it."""

    def __init__(self, discord, folder):
        self.discord, self.weather, self.folder = discord, discord.weather, folder
        self.guild_id = discord.add_guild()

    def table(self, **options):
        return Table(self.discord, self.guild_id, random.Random(1), **options)

    @asynccontextmanager
    async def running(self, *, errors_expected=False, request_seconds=None):
        """A test that waits out the bound on a request gives a shorter one."""
        settings = {"LOOPBACK_HURRY": "1", "BACKGAMMON_BACKGROUND_ANALYSIS": "off"}
        if request_seconds:
            settings["LOOPBACK_REQUEST_SECONDS"] = str(request_seconds)
        async with stored(self.folder) as self.db, connected(self.discord, self.folder, **settings) as self.bot:
            yield
        assert errors_expected or not errors_in(self.bot.output), self.bot.output

    async def until(self, condition):
        """The first true value of a plain function."""

        async def ask():
            return condition()

        return await eventually(ask)

    async def execute(self, sql, *values):
        async with self.db.transaction() as tx:
            await tx.execute(sql, *values)


@pytest.fixture
async def discord():
    async with Discord(deadline_seconds=PATIENCE_SECONDS).serving() as server:
        yield server
    assert not server.faults


@pytest.fixture
def stage(discord, tmp_path):
    yield Stage(discord, tmp_path)
    assert all(rule.calls for rule in discord.weather.added), "a fault that the test asked for never happened"
