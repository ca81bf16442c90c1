import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.store import players, schema
from bot.store.codec import read_action, read_snapshot, write_action, write_snapshot
from bot.store.database import StoreError
from bot.store.players import Member
from bot.store.sqlite import Sqlite
from tests.support.games import random_match


@pytest.fixture
async def db(database):
    db = Sqlite(database)
    await db.open()
    yield db
    await db.close()


async def test_a_failed_transaction_leaves_nothing_and_spares_its_neighbours(db):
    async def enrol(user_id):
        async with db.transaction() as tx:
            await players.enrol(tx, Member(1, user_id, "x"))
            assert not await players.find(db, 1, user_id), "readers see only what is committed"
            if user_id % 2:
                raise KeyError

    await asyncio.gather(*map(enrol, range(20)), return_exceptions=True)
    assert [user for user in range(20) if await players.find(db, 1, user)] == list(range(0, 20, 2))


async def test_a_cancelled_transaction_is_rolled_back(db):
    written = asyncio.Event()

    async def write():
        async with db.transaction() as tx:
            await players.enrol(tx, Member(1, 1, "x"))
            written.set()
            await asyncio.Event().wait()

    task = asyncio.create_task(write())
    await written.wait()
    task.cancel()
    async with db.transaction() as tx:
        assert not await players.find(tx, 1, 1)


async def test_names_and_64_bit_ids_are_stored_as_given(db):
    member = Member(2**63 - 1, 2**63 - 2, "'); DROP TABLE players; -- ? $1 🎲")
    async with db.transaction() as tx:
        await players.enrol(tx, member)
    assert (await players.find(db, member.guild_id, member.user_id)).name == member.name


@pytest.mark.parametrize(
    ("sql", "reason"), [("PRAGMA user_version = 999", "upgrade the bot"), ("CREATE TABLE t (x)", "another program")]
)
async def test_a_newer_or_foreign_database_is_refused(tmp_path, sql, reason):
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute(sql)
    with pytest.raises(StoreError, match=reason):
        await Sqlite(tmp_path / "other.db").open()


async def test_a_failed_migration_changes_nothing_and_leaves_a_backup(tmp_path, monkeypatch):
    db = Sqlite(tmp_path / "old.db")
    await db.open()
    await db.close()
    scripts = schema.migrations()
    monkeypatch.setattr(schema, "migrations", lambda: [*scripts, "CREATE TABLE half (x); NONSENSE;"])
    with pytest.raises(StoreError):
        await db.open()
    for path in (db.path, tmp_path / f"old.db.before-format-{len(scripts) + 1}"):
        with closing(sqlite3.connect(path)) as check:
            assert check.execute("PRAGMA user_version").fetchone() == (len(scripts),)
            assert not check.execute("SELECT * FROM sqlite_master WHERE name = 'half'").fetchall()


@pytest.mark.parametrize("seed", range(6))
def test_every_state_and_action_survives_storage(seed):
    for action, state in random_match(seed, 7):
        assert read_action(write_action(action)) == action
        assert read_snapshot(write_snapshot(state)) == state
