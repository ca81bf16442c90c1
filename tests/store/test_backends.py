"""What both databases promise."""

import asyncio
from collections import Counter

import pytest

from bot.model.errors import StoreError
from bot.model.homes import Server
from bot.model.players import Member
from bot.store.backends import database_at
from bot.store.shards import Shards
from bot.store.tables import matches, players, servers
from bot.store.tables.ratings import rolls


@pytest.fixture
async def db(database):
    db = database_at(database)
    await db.open()
    yield db
    await db.close()


async def test_a_failed_transaction_leaves_nothing_and_spares_its_neighbours(db):
    async def enrol(user_id):
        async with db.transaction() as tx:
            await players.enrol(tx, Member(Server(1), user_id, "x"))
            assert not await players.find(db, 1, user_id), "readers see only what is committed"
            if user_id % 2:
                raise KeyError

    await asyncio.gather(*map(enrol, range(20)), return_exceptions=True)
    assert [user for user in range(20) if await players.find(db, 1, user)] == list(range(0, 20, 2))


async def test_a_cancelled_transaction_is_rolled_back(db):
    written = asyncio.Event()

    async def write():
        async with db.transaction() as tx:
            await players.enrol(tx, Member(Server(1), 1, "x"))
            written.set()
            await asyncio.Event().wait()

    task = asyncio.create_task(write())
    await written.wait()
    task.cancel()
    async with db.transaction() as tx:
        assert not await players.find(tx, 1, 1)


async def test_names_and_64_bit_ids_are_stored_as_given(db):
    member = Member(Server(2**63 - 1), 2**63 - 2, "'); DROP TABLE players; -- ? $1 🎲")
    async with db.transaction() as tx:
        await players.enrol(tx, member)
    assert (await players.find(db, member.home_id, member.user_id)).name == member.name


async def test_sums_are_integers_and_any_number_can_be_asked_for(db):
    async with db.transaction() as tx:
        for player_id in (1, 2):
            await rolls.add(tx, 1, player_id, Counter({(3, 1): 2}))
    assert repr((await rolls.of_server(db, 1))[3, 1]) == "4"
    assert await matches.get(db, 2**63 - 1) is None


async def test_sql_puts_each_server_in_the_shard_that_python_does(db):
    guild_ids, shards = {2**63 - 1 - (n << 22) for n in range(20)}, Shards(5, (0, 3))
    async with db.transaction() as tx:
        for guild_id in guild_ids:
            await servers.set_left(tx, guild_id, None)
    assert await servers.known(db, shards) == set(filter(shards.owns, guild_ids))


async def test_a_closed_database_stays_closed(db):
    await db.close()
    for use in (lambda: db.rows("SELECT 1"), db.transaction().__aenter__):
        with pytest.raises(StoreError, match="closed"):
            await use()


async def test_a_backup_is_a_private_sqlite_file_of_what_is_committed(db, tmp_path):
    copy = tmp_path / "copy.db"
    async with db.transaction() as tx:
        await players.enrol(tx, Member(Server(1), 1, "committed"))
    async with db.transaction() as tx:
        await players.enrol(tx, Member(Server(1), 2, "not yet"))
        await db.back_up(copy)
    with pytest.raises(StoreError, match="never overwrites"):
        await db.back_up(copy)
    assert copy.stat().st_mode & 0o777 == 0o600
    async with database_at(copy).visit() as visitor:
        assert await visitor.rows("SELECT name FROM players") == [("committed",)]
