"""`copy-database`, and the way back by `backup`."""

import asyncio
import gzip
import re
import sqlite3
from contextlib import closing

import pytest

from bot.cli import main
from bot.store import schema
from bot.store.backends import database_at
from bot.store.postgres import transfer
from bot.store.shards import Shards
from tests.store.older import in_first_format
from tests.support.postgres import run_sql
from tests.support.stored_club import FIXTURES

TABLES = re.findall(r"CREATE TABLE (\w+)", "".join(schema.migrations()))
ROWS = transfer.BATCH_ROWS + 1


async def created(location):
    db = database_at(location)
    await db.open()
    await db.close()


def query(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as file:
        return file.execute(sql).fetchall()


def contents(path):
    return {table: sorted(query(path, f"SELECT * FROM {table}")) for table in (*TABLES, "sqlite_sequence")}


@pytest.fixture
async def source(tmp_path):
    """Rows in every table, with awkward values, and an id that was used and deleted."""
    path = tmp_path / "source.db"
    await created(path)
    with closing(sqlite3.connect(path)) as file, file:
        for table in TABLES:
            kinds = [row[2] for row in file.execute(f"PRAGMA table_info({table})")]
            for n in range(1, ROWS + 1):
                values = {"TEXT": f"'\\N\t🎲{n}", "DOUBLE PRECISION": n / 7, "INTEGER": n, "BIGINT": n}
                file.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(kinds))})", [values[k] for k in kinds])
        file.execute("UPDATE players SET user_id = ?, level = NULL", [2**63 - 1])
        file.execute("UPDATE sqlite_sequence SET seq = ? WHERE name = 'challenges'", [ROWS + 40])
    return path


@pytest.fixture
def copy(capsys):
    async def copy(source, target):
        status = await asyncio.to_thread(main, ["copy-database", str(source), str(target)])
        output = "".join(capsys.readouterr())
        assert output.count("\n") == 1
        return status, output

    return copy


async def test_there_and_back_keeps_every_row_and_reuses_no_id(source, postgres_url, copy, tmp_path):
    before, steps = contents(source), []
    status, output = await copy(source, postgres_url)
    assert (status, f"verified {ROWS * len(TABLES)} rows" in output) == (0, True), output
    await database_at(postgres_url).back_up(tmp_path / "back.db", lambda *step: steps.append(step))
    assert contents(tmp_path / "back.db") == contents(source) == before
    assert sum(done for done, _ in steps) == steps[0][1]
    assert "intact" in await database_at(tmp_path / "back.db").check()


async def test_dms_and_private_chats_go_there_and_back_too(postgres_url, copy, tmp_path):
    source = tmp_path / "club.db"
    source.write_bytes(gzip.decompress((FIXTURES / f"format-{len(schema.migrations())}.db.gz").read_bytes()))
    assert query(source, "SELECT id FROM matches WHERE home_id < 0")
    assert (await copy(source, postgres_url))[0] == 0
    await database_at(postgres_url).back_up(tmp_path / "back.db", lambda *_: None)
    assert contents(tmp_path / "back.db") == contents(source)


async def test_a_target_with_empty_tables_is_filled_but_only_once(source, postgres_url, copy):
    query(source, "UPDATE players SET name = 'a' || char(0) || 'b'")
    await created(postgres_url)
    assert (await copy(source, postgres_url))[0] == 0
    status, output = await copy(source, postgres_url)
    assert (status, "already has data" in output) == (1, True)


async def test_an_older_file_is_copied_as_it_is_and_upgraded_by_the_bot(postgres_url, copy, tmp_path):
    in_first_format(tmp_path / "old.db")
    assert (await copy(tmp_path / "old.db", postgres_url))[0] == 0
    assert "format 1, which `run` will upgrade" in await database_at(postgres_url).check()
    await created(postgres_url)
    assert "newer than the source's" in (await copy(tmp_path / "old.db", postgres_url))[1]


async def test_a_running_bot_at_either_end_is_refused(source, postgres_url, copy):
    for end in (source, postgres_url):
        async with database_at(end).claim(Shards(4, (3,))):
            status, output = await copy(source, postgres_url)
        assert (status, "another bot is running" in output) == (1, True)


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        ("UPDATE votes SET streak = 1.5", "votes reads back differently"),
        ("UPDATE votes SET streak = 'many'", "refuses a row of votes"),
        ("DELETE FROM dailies", "refuses a row of votes"),
    ],
)
async def test_a_copy_that_is_not_exact_leaves_nothing(source, postgres_url, copy, damage, reason):
    query(source, damage)
    status, output = await copy(source, postgres_url)
    assert (status, reason in output) == (1, True), output
    assert "is empty" in await database_at(postgres_url).check()


async def test_a_missing_source_and_another_programs_target_are_left_alone(source, postgres_url, copy, tmp_path):
    assert "no database file" in (await copy(tmp_path / "no/such.db", postgres_url))[1]
    assert not (tmp_path / "no").exists()
    await run_sql(postgres_url, "CREATE TABLE notes (x int)")
    assert "another program" in (await copy(source, postgres_url))[1]


async def test_arguments_the_wrong_way_round_show_no_password(copy):
    status, output = await copy("postgresql://bot:secret@db/club", "club.db")
    assert (status, "secret" in output) == (1, False)
