"""The host's tools: doctor, health, backup, the lock, the back-off and the log."""

import asyncio
import logging
import os
import random
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from bot.cli import main
from bot.cli.health import LONGEST_SILENCE_SECONDS
from bot.cli.logs import Redacting
from bot.cli.starts import Starts
from bot.club import new_matches
from bot.club.context import Club
from bot.coach.coach import Coach
from bot.model.heartbeats import Heartbeat
from bot.model.homes import Server
from bot.model.players import Member
from bot.model.terms import Terms, Venue
from bot.store.shards import Shards
from bot.store.sqlite.backend import Sqlite
from bot.store.tables import heartbeats, matches, players
from engine import dice
from engine.color import ByColor
from harness.loopback.server import TOKEN, Discord
from harness.process import PATIENCE_SECONDS, backgammon, refusal
from harness.table import Table

ROOT = Path(__file__).parents[2]
GUILD_ID, CHANNEL_ID = 5, 6


@pytest.fixture
async def discord():
    async with Discord().serving() as server:
        yield server


@pytest.fixture
def run(discord, tmp_path):
    return partial(backgammon, "run", folder=tmp_path, discord_port=discord.port, DISCORD_TOKEN=TOKEN)


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Runs a command that needs no Discord in this process, by default with no evaluator."""
    for name in [name for name in os.environ if name.startswith("BACKGAMMON_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    monkeypatch.setitem(sys.modules, "bgsage", None)
    monkeypatch.chdir(tmp_path)

    async def command(*arguments):
        status = await asyncio.to_thread(main, arguments)
        return status, "".join(capsys.readouterr())

    return command


def verdicts(output):
    return {line.split()[1]: line.split()[0] for line in output.splitlines()}


def query(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


async def written(path, write):
    db = Sqlite(path)
    await db.open()
    try:
        async with db.transaction() as tx:
            return await write(tx, Club(db, time.time, dice.roll, Coach.absent(), Shards()))
    finally:
        await db.close()


async def a_match(tx, club):
    both = [await players.enrol(tx, Member(Server(GUILD_ID), user_id, "someone")) for user_id in (1, 2)]
    return await new_matches.create(
        tx, club, ByColor(*both), Terms(), Venue(Server(GUILD_ID), CHANNEL_ID), thread=False
    )


async def test_doctor_passes_with_no_database_or_evaluator_and_creates_nothing(command, tmp_path):
    status, output = await command("doctor")
    assert (status, verdicts(output)) == (0, {"settings": "ok", "database": "ok", "evaluator": "note", "drawing": "ok"})
    assert TOKEN not in output
    assert not list(tmp_path.iterdir())


async def test_doctor_reports_every_fault_in_a_line_of_its_own(command, tmp_path, monkeypatch):
    monkeypatch.delenv("DISCORD_TOKEN")
    (tmp_path / "backgammon.db").write_text("These are somebody's notes.\n" * 20)
    for name in ("bgsage", "bgbot_cpp"):
        (tmp_path / f"{name}.py").write_text("raise ImportError('a broken installation')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "bgsage")
    monkeypatch.setitem(sys.modules, "PIL", None)
    status, output = await command("doctor")
    assert (status, list(verdicts(output).values())) == (1, ["FAIL"] * 4)


async def test_doctor_asks_the_real_evaluator(tmp_path):
    if reason := Coach().unavailable:
        pytest.skip(reason)
    async with backgammon("doctor", folder=tmp_path, DISCORD_TOKEN=TOKEN) as doctor:
        assert await doctor.exit_status() == 0
    assert set(verdicts(doctor.output).values()) == {"ok"}


@pytest.mark.parametrize("arguments", [["health"], ["backup", "copy.db"]])
async def test_a_missing_database_gets_one_line_and_stays_missing(command, tmp_path, arguments):
    status, output = await command(*arguments)
    assert (status, output.count("\n")) == (1, 1)
    assert "no database file" in output
    assert not list(tmp_path.iterdir())


async def test_a_database_in_a_folder_named_for_a_quote_is_kept_until_it_is_moved_as_advised(
    run, command, discord, tmp_path, monkeypatch
):
    meant = tmp_path / "club.db"
    monkeypatch.setenv("BACKGAMMON_DATABASE", quoted := f'"{meant}"')
    assert f"{meant} does not exist yet" in (await command("doctor"))[1]
    await written(tmp_path / quoted, a_match)
    status, output = await command("doctor")
    assert (status, verdicts(output)["database"], "stays in use" in output) == (0, "note", True)
    async with run(BACKGAMMON_DATABASE=quoted) as bot:
        await bot.until(discord.gateway.ready)
        assert await bot.stop(signal.SIGTERM) == 0
    assert f"{tmp_path / quoted}, which stays in use" in bot.output
    assert not meant.exists()

    assert (await command("backup", str(meant)))[0] == 0
    monkeypatch.setenv("BACKGAMMON_DATABASE", str(meant))
    assert verdicts((await command("doctor"))[1])["database"] == "ok"
    assert query(meant, "SELECT count(*) FROM matches") == [(1,)]


@pytest.mark.parametrize("arguments", [[], ["demo"]])
async def test_without_its_extra_the_demo_is_not_announced(command, monkeypatch, arguments):
    monkeypatch.delenv("DISCORD_TOKEN")
    monkeypatch.setitem(sys.modules, "simcord", None)
    status, output = await command(*arguments)
    assert (status, output.count("\n")) == (1, 1)
    assert output.startswith('backgammon: To try the demo, run pip install ".[demo]"')


async def test_a_missing_home_gets_one_line(command, monkeypatch):
    monkeypatch.setenv("BACKGAMMON_HOME", "nowhere")
    assert await command("health") == (
        1,
        "backgammon: BACKGAMMON_HOME must be a folder that exists, and nowhere is not.\n",
    )


@pytest.mark.parametrize(
    ("shard_count", "silence", "status", "words"),
    [
        (1, 0, 0, "last heard"),
        (1, LONGEST_SILENCE_SECONDS + 1, 1, "last heard"),
        (1, None, 1, "never heard"),
        (2, 0, 1, "never heard"),
    ],
)
async def test_health_goes_by_the_last_word_from_the_gateway(command, tmp_path, shard_count, silence, status, words):
    beat = Heartbeat(shard_count, 0, time.time(), 0 if silence is None else time.time() - silence)
    await written(tmp_path / "backgammon.db", lambda tx, _club: heartbeats.save(tx, beat))
    result = await command("health")
    assert result[0] == status
    assert words in result[1]


async def test_a_running_bot_is_checked_backed_up_killed_and_restored(run, command, discord, tmp_path):
    database = tmp_path / "backgammon.db"
    (tmp_path / "alias.db").symlink_to(database)
    async with run() as bot, asyncio.timeout(PATIENCE_SECONDS):
        await bot.until(discord.gateway.ready)
        async with run(BACKGAMMON_DATABASE="alias.db") as second:
            assert "another bot is running" in await refusal(second)
        while (await command("health"))[0]:
            await asyncio.sleep(0.1)
        assert (await command("doctor"))[0] == 0
        query(database, "INSERT INTO servers (home_id) VALUES (1)")
        assert (await command("backup", "backup.db"))[0] == 0
        query(database, "INSERT INTO servers (home_id) VALUES (2)")
        await bot.stop(signal.SIGKILL)

    shutil.copy(tmp_path / "backup.db", database)
    status, output = await command("doctor")
    assert status == 1
    assert "backgammon.db-wal is left from" in output

    manual = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")
    steps = re.search(r"To restore.*?```sh\n(.*?)```", manual, re.DOTALL)[1]
    subprocess.run(["sh", "-euc", steps], cwd=tmp_path, check=True)
    assert (await command("doctor"))[0] == 0
    async with run() as bot:
        await bot.printed("Invite the bot")
        assert await bot.stop(signal.SIGTERM) == 0
    assert "keeps failing" not in bot.output
    assert not (tmp_path / "backgammon.db.starts").exists()
    assert query(database, "SELECT home_id FROM servers") == [(1,)]


async def test_a_crash_loop_waits_before_logging_in_and_sigterm_ends_the_wait(run, discord, tmp_path):
    starts = Starts(tmp_path / "backgammon.db.starts")
    for _ in range(7):
        starts.record(time.time() - 1000)
    async with run(DISCORD_TOKEN="out.of.date") as bot:
        assert "Reset Token" in await refusal(bot)
    recorded = starts.path.read_text()
    async with run() as bot:
        assert int((await bot.printed(r"waits \d+")).split()[1]) > 2 * PATIENCE_SECONDS
        assert await bot.stop(signal.SIGTERM) == 0
    assert not discord.login_asked.is_set()
    assert starts.path.read_text() == recorded


@pytest.mark.parametrize("lifetimes", [[0], [60], [0] * 8 + [3601]])
def test_no_crash_loop_logs_in_more_than_twenty_times_an_hour(tmp_path, lifetimes):
    starts, now, logins = Starts(tmp_path / "starts"), 1_800_000_000, []
    for lifetime in lifetimes * (90 // len(lifetimes)):
        now += starts.wait_seconds(now)
        starts.record(now)
        logins.append(now)
        now += lifetime
    assert logins[1] == logins[0] + lifetimes[0], "a first crash costs no wait"
    assert all(later - earlier >= 3600 for earlier, later in zip(logins, logins[20:], strict=False))


@pytest.mark.parametrize(("text", "wait"), [(b"\xff\0 nonsense", 0), (b"9" * 5000, 0), (b"1900000000\n" * 2, 5)])
def test_a_garbled_record_or_a_clock_put_back_does_not_stop_the_bot(tmp_path, text, wait):
    (tmp_path / "starts").write_bytes(text)
    assert Starts(tmp_path / "starts").wait_seconds(1_800_000_000) == wait


FAULTY_PROGRAM = """
import logging, os, sys, threading, warnings
from bot.cli import main

assert main(["run"]) == 1
said = [os.environ["DISCORD_TOKEN"], *sys.argv[1:], bytes.fromhex(sys.argv[-1])]

def fail(*_):
    raise RuntimeError(*said)

class Unraisable:
    __del__ = fail

warnings.warn(str(said))
try:
    fail()
except RuntimeError:
    logging.getLogger("discord.client").exception("a handler failed")
thread = threading.Thread(target=fail)
thread.start()
thread.join()
Unraisable()
fail()
"""
INTERACTION_TOKEN = "aW50ZXJhY3Rpb246MTIzOnNlY3JldA"


def test_no_warning_or_traceback_shows_a_secret(tmp_path):
    """`run` starts the log and gives up at its database, a folder. Every secret then goes into each kind of error."""
    seed = bytes(range(32))
    done = subprocess.run(
        [sys.executable, "-c", FAULTY_PROGRAM, INTERACTION_TOKEN, f"/webhooks/7/{INTERACTION_TOKEN}", seed.hex()],
        cwd=tmp_path,
        env={"PYTHONPATH": str(ROOT), "DISCORD_TOKEN": TOKEN, "BACKGAMMON_DATABASE": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert done.stderr.count("RuntimeError: ('[hidden]', '[hidden]'") == 4, done.stderr
    assert "UserWarning: ['[hidden]'" in done.stderr
    assert not [each for each in (TOKEN, INTERACTION_TOKEN, seed.hex(), repr(seed)[2:-1]) if each in done.stderr]


async def test_the_log_holds_no_secret_even_at_debug(run, discord, tmp_path):
    discord.add_guild()
    table = Table(discord, next(iter(discord.guilds)), random.Random(1))
    async with run(BACKGAMMON_LOG_LEVEL="DEBUG") as bot:
        await bot.until(discord.gateway.ready)
        await table.start()
        await table.act()
        assert await bot.stop(signal.SIGTERM) == 0
    async with Sqlite(tmp_path / "backgammon.db").visit() as db:
        seed = (await matches.get(db, 1)).seed
    assert " DEBUG " in bot.output
    assert not [each for each in (TOKEN, *discord.interactions, seed.hex(), repr(seed)[2:-1]) if each in bot.output]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("POST /interactions/7/se.cr-et/callback", "POST /interactions/7/[hidden]/callback"),
        ("url='/webhooks/7/secret?wait=1'", "url='/webhooks/7/[hidden]?wait=1'"),
        ("{'token': 'secret', 'id': 7}", "{'token': '[hidden]', 'id': 7}"),
        (repr(b"'\"\\\n" * 8), "[hidden]"),
        ("match 12 seq 34: a token failed (HTTP 401)", "match 12 seq 34: a token failed (HTTP 401)"),
    ],
)
def test_secrets_are_known_by_their_shape(text, shown):
    assert Redacting(None).format(logging.makeLogRecord({"msg": text})).endswith(f": {shown}")


async def test_scripts_run_finds_the_checkouts_database_and_the_callers_file(command, tmp_path):
    checkout = tmp_path / "the checkout"
    (checkout / ".venv/bin").mkdir(parents=True)
    (checkout / "scripts").mkdir()
    shutil.copy(ROOT / "scripts/run", checkout / "scripts")
    for name, body in (("scripts/setup", ""), (".venv/bin/backgammon", f'exec "{sys.executable}" -m bot "$@"')):
        (checkout / name).write_text(f"#!/bin/sh\n{body}\n")
        (checkout / name).chmod(0o755)
    (checkout / ".env").write_text("BACKGAMMON_DATABASE=data/club.db")
    (tmp_path / ".env").write_text("BACKGAMMON_DATABASE=wrong.db")
    await written(checkout / "data/club.db", a_match)
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    subprocess.run(["the checkout/scripts/run", "backup", "copy.db"], cwd=tmp_path, env=environment, check=True)
    assert query(tmp_path / "copy.db", "SELECT count(*) FROM matches") == [(1,)]
