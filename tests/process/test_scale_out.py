"""Real processes that share a PostgreSQL database, against a Discord on loopback."""

import asyncio
import os
import random
import signal
from contextlib import AsyncExitStack, asynccontextmanager

import asyncpg
import pytest

from bot.cli.starts import Starts
from bot.store.backends import database_at
from bot.store.shards import Shards
from bot.store.tables import due, matches
from harness.audit import audit
from harness.boards import decision_of, read_board
from harness.choices import Attempt, Choice
from harness.hosting import errors_in, eventually, launched
from harness.loopback.server import TOKEN
from harness.process import PATIENCE_SECONDS, backgammon, refusal
from harness.table import Table
from tests.support.postgres import cluster_to_restart

_WAITING_FOR_LOCKS = (
    "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
)


class Fleet:
    """Four servers with a match in each, and the processes that host them."""

    def __init__(self, discord, folder, url, stack):
        self.discord, self.url, self.bots = discord, url, []
        self.tables = [Table(discord, discord.add_guild(), random.Random(seed), length=25) for seed in range(4)]
        self._folder, self._stack = folder, stack

    def settings(self, count, ids):
        return {"BACKGAMMON_DATABASE": self.url, "BACKGAMMON_SHARD_COUNT": str(count), "BACKGAMMON_SHARD_IDS": ids}

    def launched(self, count, ids):
        quick = {"LOOPBACK_HURRY": "1", "BACKGAMMON_BACKGROUND_ANALYSIS": "off", "BACKGAMMON_LOG_LEVEL": "DEBUG"}
        return launched(self.discord, self._folder, **self.settings(count, ids), **quick)

    async def start(self, count, *shares):
        """One process for each share of the shards, all at once."""
        bots = [await self._stack.enter_async_context(self.launched(count, ids)) for ids in shares]
        for bot, ids in zip(bots, shares, strict=True):
            for shard_id in ids.split(","):
                await bot.printed(f"Shard ID {shard_id} has connected")
        self.bots += bots
        return bots

    async def command(self, name, count, ids):
        async with backgammon(name, folder=self._folder, DISCORD_TOKEN=TOKEN, **self.settings(count, ids)) as process:
            return await process.exit_status(), process.output

    async def read(self, question):
        async with database_at(self.url).visit() as db:
            return await question(db)

    async def idle(self):
        async def owes_no_board(db):
            return not await due.posts(db, Shards(), 0)

        await eventually(lambda: self.read(owes_no_board))

    async def finish(self, *bots):
        """Stop them, and compare the database with everything that members sent and were told."""
        await self.idle()
        for table in self.tables:
            if table.channel.is_in_bots_server:  # Elsewhere each of two processes may post the same board.
                await table.tidy()
        for bot in bots:
            assert await bot.stop(signal.SIGTERM) == 0, bot.output
        is_sqlite = self.url.endswith(".db")
        findings = await self.read(lambda db: audit(db, self.discord, self.tables, is_sqlite=is_sqlite))
        assert findings == {}
        assert await self.read(lambda db: db.value("SELECT count(*) FROM matches")) == len(self.tables)

    @property
    def output(self):
        return "".join(bot.output for bot in self.bots)


@pytest.fixture
async def fleet_on(discord, tmp_path):
    async with AsyncExitStack() as stack:
        yield lambda url: Fleet(discord, tmp_path, url, stack)


@pytest.fixture
def own_server():
    with cluster_to_restart() as server:
        yield server


@asynccontextmanager
async def logging_held_up(url):
    connection = await asyncpg.connect(url)
    try:
        await connection.execute("BEGIN; LOCK TABLE actions IN SHARE MODE")
        yield
    finally:
        await connection.close()


async def play(tables, decisions=3):
    """Until each table has had that many more decisions accepted."""

    async def play_at(table):
        def accepted():
            return sum(attempt.interaction.succeeded for attempt in table.attempts)

        goal = accepted() + decisions
        while accepted() < goal:
            if (await table.act()).refusal:
                await asyncio.sleep(0.1)

    async with asyncio.timeout(PATIENCE_SECONDS):
        await asyncio.gather(*map(play_at, tables))


async def test_one_process_is_killed_and_the_other_plays_on(postgres_url, fleet_on):
    fleet = fleet_on(postgres_url)
    even, odd = await fleet.start(2, "0", "1")
    assert fleet.output.count("Migrating") == 1
    await play(fleet.tables)
    async with fleet.launched(2, "1") as twin:
        assert await twin.exit_status() == 1
    assert "another bot is running on it as shard 1 of 2" in twin.output

    async def deadlines(db):
        return [(await matches.live_in(db, table.channel.id)).clock.deadline for table in fleet.tables]

    await fleet.idle()
    await odd.stop(signal.SIGKILL)
    await play(fleet.tables[0::2])
    await fleet.idle()
    before = await fleet.read(deadlines)
    (odd,) = await fleet.start(2, "1")
    after = await fleet.read(deadlines)
    assert [new > old for old, new in zip(before, after, strict=True)] == [False, True, False, True]
    await play(fleet.tables)
    assert (await fleet.command("health", 2, "0-1"))[1].count("healthy: shard") == 2
    await fleet.finish(even, odd)
    assert errors_in(fleet.output) == []


async def test_two_processes_share_a_match_in_a_server_that_lacks_the_bot_and_make_a_move_once(postgres_url, fleet_on):
    fleet = fleet_on(postgres_url)
    discord = fleet.discord
    users = discord.add_installer(), discord.add_user()
    table = Table(discord, discord.add_channel_elsewhere(), random.Random(1), users=users, typing=0)
    fleet.tables = [table]
    bots = await fleet.start(2, "0", "1")
    await bots[0].until(discord.synced)
    await play([table], 6)
    while not table.board.routed_to("confirm"):
        await table.act()
    board, mover = table.board, table.mover
    decision = decision_of(board)
    confirm = Choice(decision, "Move", read_board(board).position, board.routed_to("confirm")[0])

    async def both_wait(db):
        return await db.value(_WAITING_FOR_LOCKS) == 2

    # Neither can log the move until both have begun on it.
    async with logging_held_up(postgres_url):
        clicks = [await confirm.send(discord, mover, board) for _ in bots]
        await eventually(lambda: fleet.read(both_wait))
    table.attempts += [Attempt(confirm, each) for each in clicks]
    await eventually(lambda: asyncio.sleep(0, table.board and decision_of(table.board) > decision))
    await play([table])
    await fleet.finish(*bots)
    assert not any(each.refusal for each in clicks)
    assert errors_in(fleet.output) == []


async def test_postgresql_crashes_mid_match_and_nothing_acknowledged_is_lost(own_server, fleet_on):
    fleet = fleet_on(own_server.url)
    bots = await fleet.start(2, "0", "1")
    await play(fleet.tables, 1)
    playing = asyncio.create_task(play(fleet.tables[1:], 8))
    await play(fleet.tables[:1], 2)
    await asyncio.to_thread(own_server.stop)
    for bot in bots:
        await bot.printed("the database cannot be written|the database failed|not saved|not recorded")
    await asyncio.to_thread(own_server.start)
    await playing
    await play(fleet.tables)
    await fleet.finish(*bots)
    assert own_server.password not in fleet.output


async def test_the_shard_count_changes_and_every_match_continues(postgres_url, fleet_on):
    fleet = fleet_on(postgres_url)
    even, odd = await fleet.start(2, "0", "1")
    await play(fleet.tables)
    assert await even.stop(signal.SIGTERM) == 0
    async with fleet.launched(3, "0") as early:
        assert await early.exit_status() == 1
    assert "as shard 1 of 2" in early.output
    assert await odd.stop(signal.SIGTERM) == 0
    bots = await fleet.start(3, "0,2", "1")
    await play(fleet.tables)
    await fleet.finish(*bots)
    assert errors_in(fleet.output) == []


async def test_a_process_that_cannot_take_its_shard_back_stops(own_server, fleet_on):
    fleet = fleet_on(own_server.url)
    (bot,) = await fleet.start(1, "0")
    os.kill(bot.pid, signal.SIGSTOP)
    await asyncio.to_thread(own_server.stop)
    await asyncio.to_thread(own_server.start)
    async with database_at(fleet.url).claim():
        os.kill(bot.pid, signal.SIGCONT)
        assert await bot.exit_status() == 1
    assert "lost the database" in bot.output.splitlines()[-1]


async def test_a_wrong_password_or_a_stopped_server_gets_one_line(own_server, fleet_on, tmp_path):
    wrong = own_server.url.replace(own_server.password, "not-the-secret")
    discord = fleet_on(wrong).discord
    async with launched(discord, tmp_path, BACKGAMMON_DATABASE=wrong) as bot:
        assert "password authentication failed" in await refusal(bot)
    await asyncio.to_thread(own_server.stop)
    async with launched(discord, tmp_path, BACKGAMMON_DATABASE=wrong) as again:
        assert "cannot open the database postgresql://127.0.0.1" in await refusal(again)
    assert "not-the-secret" not in bot.output + again.output


async def test_on_sqlite_one_process_runs_several_shards_and_a_second_is_refused(fleet_on, tmp_path):
    fleet = fleet_on(str(tmp_path / "club.db"))
    bots = await fleet.start(3, "0,1")
    async with fleet.launched(3, "2") as second:
        assert await second.exit_status() == 1
    assert "another bot is running" in second.output
    del fleet.tables[2]
    await play(fleet.tables, 1)
    await fleet.finish(*bots)


@pytest.mark.parametrize("shard_count", [2, 16, 64])
def test_every_shard_crashing_all_day_stays_under_discords_1000_logins(tmp_path, shard_count):
    starts, now, logins = Starts(tmp_path / "starts", shard_count), 0, 0
    while (now := now + starts.wait_seconds(now)) < 24 * 3600:
        starts.record(now)
        logins += shard_count
    assert logins < 1000
