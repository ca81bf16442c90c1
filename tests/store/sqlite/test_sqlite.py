import errno
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.model.errors import StoreError
from bot.model.homes import Server
from bot.model.players import Member
from bot.store import schema
from bot.store.codec import read_action, read_snapshot, write_action, write_snapshot
from bot.store.sqlite.backend import Sqlite
from bot.store.tables import players
from tests.store.older import in_first_format
from tests.support.games import random_match


@pytest.fixture
async def db(tmp_path):
    db = Sqlite(tmp_path / "club.db")
    await db.open()
    yield db
    await db.close()


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def layout(path):
    with closing(sqlite3.connect(path)) as file:
        return file.execute("PRAGMA user_version").fetchone(), set(file.execute("SELECT name, sql FROM sqlite_master"))


async def enrol_many(db, user_ids):
    async with db.transaction() as tx:
        for user_id in user_ids:
            await players.enrol(tx, Member(Server(1), user_id, f"member {user_id}"))


async def count_players(path):
    async with Sqlite(path).visit() as db:
        return await db.value("SELECT count(*) FROM players")


@pytest.mark.parametrize(
    ("sql", "reason"),
    [
        ("PRAGMA user_version = 999", "upgrade the bot"),
        ("CREATE TABLE t (x)", "another program"),
        ("CREATE TABLE t (x); PRAGMA user_version = 1", "another program"),
    ],
)
async def test_a_newer_or_foreign_database_is_refused_untouched(tmp_path, sql, reason):
    db = Sqlite(tmp_path / "other.db")
    with closing(sqlite3.connect(db.path)) as other:
        other.executescript(sql)
    before = contents(tmp_path)
    for use in (db.open, db.check, lambda: db.back_up(tmp_path / "copy.db")):
        with pytest.raises(StoreError, match=reason):
            await use()
    assert contents(tmp_path) == before


async def test_a_failed_migration_changes_nothing_and_leaves_a_backup(tmp_path):
    """The last table that the migrations create is in their way."""
    last_table = re.findall(r"CREATE TABLE (\w+)", "".join(schema.migrations()))[-1]
    path = in_first_format(tmp_path / "old.db", f"CREATE TABLE {last_table} (x);")
    before = layout(path)
    with pytest.raises(StoreError, match=f"{last_table} already exists"):
        await Sqlite(path).open()
    assert layout(path) == layout(tmp_path / f"old.db.before-format-{len(schema.migrations())}") == before


async def test_the_database_and_its_backups_are_private(db, tmp_path):
    older = Sqlite(in_first_format(tmp_path / "old.db"))
    await older.open()
    await older.close()
    await db.back_up(tmp_path / "copy.db")
    assert [path.stat().st_mode & 0o777 for path in tmp_path.iterdir()] == [0o600] * 6


async def test_a_backup_holds_what_is_committed_and_holds_up_no_writer(db, tmp_path):
    await enrol_many(db, range(3))
    async with db.transaction() as tx:
        await players.enrol(tx, Member(Server(1), 99, "not yet committed"))
        await db.back_up(tmp_path / "copy.db")
    assert await count_players(tmp_path / "copy.db") == 3


@pytest.mark.parametrize("name", ["notes.txt", "dangling", "club.db", "club.db-journal", ".", "nowhere/copy.db"])
async def test_a_backup_overwrites_nothing(db, tmp_path, name):
    (tmp_path / "notes.txt").write_text("notes")
    (tmp_path / "dangling").symlink_to("gone")
    before = set(tmp_path.iterdir())
    with pytest.raises(StoreError, match=r"never overwrites|No such file"):
        await db.back_up(tmp_path / name)
    assert set(tmp_path.iterdir()) == before
    assert (tmp_path / "notes.txt").read_text() == "notes"


async def test_a_name_taken_during_a_backup_is_not_overwritten(db, tmp_path, monkeypatch):
    target = tmp_path / "copy.db"
    monkeypatch.setattr("os.fsync", lambda _descriptor: target.write_text("first"))
    with pytest.raises(StoreError, match="never overwrites"):
        await db.back_up(target)
    assert [path.read_text() for path in tmp_path.glob("copy*")] == ["first"]


def failing(number):
    def fail(*_arguments):
        raise OSError(number, errno.errorcode[number])

    return fail


async def test_a_backup_that_fails_leaves_no_file(db, tmp_path, monkeypatch):
    monkeypatch.setattr("os.fsync", failing(errno.ENOSPC))
    with pytest.raises(StoreError, match="ENOSPC"):
        await db.back_up(tmp_path / "copy.db")
    assert not list(tmp_path.glob("copy*"))


async def test_a_backup_can_go_to_a_disk_without_hard_links(db, tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "hardlink_to", failing(errno.EPERM))
    await db.back_up(tmp_path / "copy.db")
    assert [path.name for path in tmp_path.glob("copy*")] == ["copy.db"]


async def test_a_stale_log_beside_a_restored_backup_is_refused(db, tmp_path):
    await db.back_up(tmp_path / "restored.db")
    await enrol_many(db, range(3))
    shutil.copy(f"{db.path}-wal", tmp_path / "restored.db-wal")
    restored = Sqlite(tmp_path / "restored.db")
    for use in (restored.open, restored.check, lambda: count_players(restored.path)):
        with pytest.raises(StoreError, match=r"restored\.db-wal is left from"):
            await use()
    (tmp_path / "restored.db-wal").unlink()
    assert await count_players(restored.path) == 0


async def test_a_check_neither_creates_nor_migrates(tmp_path):
    db = Sqlite(tmp_path / "new" / "club.db")
    assert "does not exist yet" in await db.check()
    assert not list(tmp_path.iterdir())

    in_first_format(db.path)
    before = contents(db.path.parent)
    assert "format 1, which `run` will upgrade" in await db.check()
    assert contents(db.path.parent) == before


async def test_damage_fails_a_check_and_a_backup(db, tmp_path):
    await enrol_many(db, range(3))
    page = await db.value("SELECT rootpage FROM sqlite_master WHERE name = 'players'")
    size = await db.value("PRAGMA page_size")
    await db.close()
    with db.path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    for use in (db.check, lambda: db.back_up(tmp_path / "copy.db")):
        with pytest.raises(StoreError, match=r"damaged|malformed"):
            await use()
    assert not list(tmp_path.glob("copy*"))


async def test_a_read_only_database_fails_a_check(db, monkeypatch):
    """File modes do not bind root, so this opens the file as SQLite does when they bind."""
    connect = sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda uri, /, **more: connect(uri.replace("=rw", "=ro"), **more))
    with pytest.raises(StoreError, match="readonly"):
        await db.check()


async def test_a_user_who_may_not_write_the_database_leaves_no_side_files(db, tmp_path, monkeypatch):
    await db.close()
    monkeypatch.setattr("os.access", lambda _path, _mode: False)
    with pytest.raises(StoreError, match="use the bot's user"):
        await db.back_up(tmp_path / "copy.db")
    assert list(tmp_path.iterdir()) == [db.path]


async def test_a_claim_covers_every_path_to_the_database(db, tmp_path):
    (tmp_path / "alias.db").symlink_to(db.path)
    (tmp_path / "here").symlink_to(tmp_path)
    async with db.claim():
        (tmp_path / "folder").mkdir()
        for path in ("club.db", "alias.db", "here/club.db", "folder/../club.db"):
            with pytest.raises(StoreError, match="another bot is running"):
                await Sqlite(tmp_path / path).claim().__aenter__()
    async with db.claim():
        (tmp_path / "twin.db").hardlink_to(db.path)
        with pytest.raises(StoreError, match="hard link"):
            await Sqlite(tmp_path / "twin.db").claim().__aenter__()


@pytest.mark.parametrize("seed", range(6))
def test_every_state_and_action_survives_storage(seed):
    for action, state in random_match(seed, 7):
        assert read_action(write_action(action)) == action
        assert read_snapshot(write_snapshot(state)) == state
