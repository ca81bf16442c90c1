"""The real process with a database that cannot be written, or a gateway that cannot be heard."""

import random
import signal
import sqlite3
import time
from contextlib import asynccontextmanager, closing, contextmanager

import pytest

from bot.store.tables import heartbeats, matches
from harness.audit import audit
from harness.hosting import DATABASE, connected, eventually, stored
from harness.process import PATIENCE_SECONDS
from harness.table import Table

resource = pytest.importorskip("resource")

SILENCE_SECONDS = 2
"""After this long without a word, discord.py gives up on a connection. It is 60 outside tests."""


@pytest.fixture
def table(discord):
    return Table(discord, discord.add_guild(), random.Random(1), clock="live")


@asynccontextmanager
async def playing(discord, table, folder, **settings):
    """The bot and its database, once a board is posted and its clock runs."""
    async with connected(discord, folder, BACKGAMMON_BACKGROUND_ANALYSIS="off", **settings) as bot:
        await table.start()
        async with stored(folder) as db:
            await eventually(lambda: deadline_in(db))
            yield bot, db


async def deadline_in(db):
    return (await matches.get(db, 1)).clock.deadline


@contextmanager
def full_disk(bot, folder):
    """There is room for part of the next transaction: one page of the write-ahead log, and some of another."""
    if not hasattr(resource, "prlimit"):
        pytest.skip("only Linux can limit another process's files")
    before = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, ((folder / f"{DATABASE}-wal").stat().st_size + 6000, before[1]))
    yield
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, before)


@contextmanager
def locked_database(_bot, folder):
    with closing(sqlite3.connect(folder / DATABASE, timeout=PATIENCE_SECONDS)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@pytest.mark.parametrize("fault", [full_disk, locked_database])
async def test_a_move_that_cannot_be_saved_is_refused_and_can_be_made_later(discord, table, tmp_path, fault):
    async with playing(discord, table, tmp_path) as (bot, db):
        before, board = await matches.get(db, 1), table.board
        with fault(bot, tmp_path):
            assert "That move was not made" in (await table.act()).refusal
            after = await matches.get(db, 1)
            assert (after.seq, after.state) == (before.seq, before.state)
            assert await audit(db, discord, [table]) == {}
            assert table.channel.messages[-1] is board
        assert (await table.act()).succeeded
        await table.ready()
        await table.tidy()
        assert await bot.stop(signal.SIGTERM) == 0
        assert await audit(db, discord, [table]) == {}
    assert "Traceback" not in bot.output


async def settled_after(db, moment):
    async def is_settled():
        return any(beat.heard_at > moment for beat in await heartbeats.every(db))

    await eventually(is_settled)


async def drop(gateway, connection, given_back):
    """Down until a second has been given back, which shows that no clock runs meanwhile."""
    gateway.answering.clear()
    connection.drop()
    await eventually(lambda: given_back(1))
    gateway.answering.set()
    return 1


async def go_silent(_gateway, connection, _given_back):
    """Nothing tells the bot when this began but a private attribute of discord.py, which this pins."""
    connection.is_silent = True
    await connection.given_up.wait()
    connection.drop()
    return SILENCE_SECONDS


@pytest.mark.parametrize("outage", [drop, go_silent])
async def test_time_without_a_gateway_is_given_back(discord, table, tmp_path, outage):
    async def given_back(seconds):
        return await deadline_in(db) - before >= seconds

    discord.gateway.heartbeat_seconds = 0.1
    settings = {"LOOPBACK_HURRY": "1", "LOOPBACK_SILENCE_SECONDS": str(SILENCE_SECONDS)}
    async with playing(discord, table, tmp_path, **settings) as (bot, db):
        began = time.time()
        await settled_after(db, began)
        session, before = discord.gateway.session_for(table.channel.guild_id), await deadline_in(db)

        least_seconds = await outage(discord.gateway, session.connection, given_back)

        await bot.until(session.resumed)
        await settled_after(db, time.time())
        assert await given_back(least_seconds)
        assert not await given_back(time.time() - began)
        assert (await table.act()).succeeded


async def test_time_while_the_bot_is_dead_is_given_back(discord, table, tmp_path):
    async with playing(discord, table, tmp_path, LOOPBACK_HURRY="1") as (bot, db):
        await bot.stop(signal.SIGKILL)
        died_at, before = time.time(), await deadline_in(db)
        async with connected(discord, tmp_path, LOOPBACK_HURRY="1"):
            await settled_after(db, died_at)
            assert await deadline_in(db) - before >= discord.gateway.identified_at - died_at
