"""`backgammon run`, as a real process against a Discord on loopback."""

import signal
import sqlite3
from contextlib import closing
from functools import partial

import pytest
from discord import Intents
from yarl import URL

from bot.chat.commands.venues import PERMISSIONS
from bot.store.schema import migrations
from harness.loopback.server import APPLICATION_ID, TOKEN, Discord
from harness.process import backgammon, refusal


@pytest.fixture
async def discord():
    async with Discord().serving() as server:
        yield server


@pytest.fixture
def start(discord, tmp_path):
    return partial(backgammon, folder=tmp_path, discord_port=discord.port)


async def test_it_starts_from_nothing_and_stops_cleanly_on_sigterm(start, discord, tmp_path):
    settings = {"DISCORD_TOKEN": TOKEN, "BACKGAMMON_DATABASE": "new/club.db", "BACKGAMMON_LOG_LEVEL": "DEBUG"}
    async with start("run", **settings) as bot:
        await bot.until(discord.synced)
        await bot.printed("connected to Gateway")
        invite = URL(await bot.printed(r"https://\S+/oauth2/authorize\S+"))
        assert await bot.stop(signal.SIGTERM) == 0

    assert {"challenge", "move", "leaderboard", "help"} <= {command["name"] for command in discord.commands}
    assert dict(invite.query) == {
        "client_id": APPLICATION_ID,
        "scope": "bot applications.commands",
        "permissions": str(PERMISSIONS.value),
    }
    assert discord.gateway.identify["intents"] == Intents(guilds=True).value
    assert discord.gateway.close_code == 1000
    assert bot.output.rstrip().endswith("Stopped.")
    assert not [word for word in (TOKEN, "Traceback", "WARNING", "ERROR") if word in bot.output]
    # SQLite removes its side files when the last connection is closed.
    assert {path.name for path in (tmp_path / "new").iterdir()} == {"club.db", "club.db.lock"}
    with closing(sqlite3.connect(tmp_path / "new/club.db")) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (len(migrations()),)


async def test_with_no_command_a_token_in_env_starts_the_bot_and_ctrl_c_stops_it(start, discord, tmp_path):
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\r\n", encoding="utf-16")
    async with start() as bot:
        await bot.until(discord.gateway.ready)
        assert await bot.stop(signal.SIGINT) == 0
    assert "Traceback" not in bot.output
    assert (tmp_path / "backgammon.db").exists()


async def test_it_stops_cleanly_while_still_logging_in(start, discord):
    discord.login_allowed.clear()
    async with start("run", DISCORD_TOKEN=TOKEN) as bot:
        await bot.until(discord.login_asked)
        assert await bot.stop(signal.SIGTERM) == 0
    assert "ERROR" not in bot.output


async def test_it_stops_cleanly_while_reconnecting(start, discord):
    """discord.py ignores a cancellation here, as Python 3.11 does with one that comes just as a shard connects."""
    async with start("run", DISCORD_TOKEN=TOKEN) as bot:
        await bot.printed("connected to Gateway")
        discord.gateway.answering.clear()
        discord.gateway.asked.clear()
        discord.gateway.session_for(0).connection.drop()
        await bot.until(discord.gateway.asked)
        assert await bot.stop(signal.SIGTERM) == 0
    assert "ERROR" not in bot.output


async def test_a_missing_token_gets_one_line(start, tmp_path):
    async with start("run") as bot:
        assert "DISCORD_TOKEN is not set" in await refusal(bot)
    assert not list(tmp_path.iterdir())


async def test_a_rejected_token_gets_one_line(start):
    async with start("run", DISCORD_TOKEN="out.of.date") as bot:
        assert "Reset Token" in await refusal(bot)
    assert "out.of.date" not in bot.output


@pytest.mark.parametrize(("code", "advice"), [(4004, "Reset Token"), (4011, "code 4011")])
async def test_a_refusal_by_the_gateway_gets_one_line(start, discord, code, advice):
    discord.gateway.refuse_with = code
    async with start("run", DISCORD_TOKEN=TOKEN) as bot:
        assert advice in await refusal(bot)


async def test_a_gateway_that_is_down_gets_no_traceback(start, discord):
    discord.gateway.is_down = True
    async with start("run", DISCORD_TOKEN=TOKEN) as bot:
        assert await bot.exit_status() == 1
    assert "Cannot reach Discord" in bot.output.splitlines()[-1]
    assert "Traceback" not in bot.output


@pytest.mark.parametrize("path", ["folder", "notes.txt", "notes.txt/club.db"])
async def test_an_unusable_database_gets_one_line(start, tmp_path, path):
    notes = "These are somebody's notes, not a database.\n" * 20
    (tmp_path / "notes.txt").write_text(notes)
    (tmp_path / "folder").mkdir()
    async with start("run", DISCORD_TOKEN=TOKEN, BACKGAMMON_DATABASE=path) as bot:
        assert f"cannot open the database {path}" in await refusal(bot)
    assert (tmp_path / "notes.txt").read_text() == notes
