"""The bot behind a real PgBouncer."""

import asyncio
import random
import signal

import pytest

from bot.model.errors import StoreError
from bot.store.backends import database_at
from bot.store.tables import matches
from harness.hosting import errors_in
from harness.loopback.server import TOKEN, Discord
from harness.process import PATIENCE_SECONDS, backgammon, refusal
from harness.table import Table
from tests.store.postgres.servers import pgbouncer
from tests.support.postgres import run_sql


async def test_in_session_mode_a_match_is_played_and_a_second_bot_is_kept_out(postgres_url, tmp_path):
    async with (
        pgbouncer(postgres_url, "session", "default_pool_size = 5") as url,
        Discord(deadline_seconds=PATIENCE_SECONDS).serving() as discord,
    ):
        discord.add_guild()
        table, db = Table(discord, next(iter(discord.guilds)), random.Random(1)), database_at(url)
        settings = {"DISCORD_TOKEN": TOKEN, "BACKGAMMON_DATABASE": url}
        async with backgammon("run", folder=tmp_path, discord_port=discord.port, **settings) as bot:
            await bot.until(discord.gateway.ready)
            await table.start()
            assert (await table.act()).succeeded
            assert "is writable" in await db.check()
            await db.back_up(tmp_path / "copy.db")
            with pytest.raises(StoreError, match="another bot is running"):
                await db.claim().__aenter__()
            assert await bot.stop(signal.SIGTERM) == 0
        assert not errors_in(bot.output)
        async with db.claim(), database_at(tmp_path / "copy.db").visit() as copy:
            assert await matches.get(copy, 1)


async def test_commits_are_durable_through_a_pooler_whatever_the_databases_default(postgres_url):
    await run_sql(postgres_url, f"ALTER DATABASE {postgres_url.rpartition('/')[2]} SET synchronous_commit = off")
    async with pgbouncer(postgres_url, "session") as url:
        await (db := database_at(url)).open()
        async with db.transaction() as tx:
            assert await tx.value("SHOW synchronous_commit") == "on"
        await db.close()


@pytest.mark.parametrize("sessions", [1, 2, 3])
@pytest.mark.parametrize("rotates", [0, 1])
@pytest.mark.parametrize("mode", ["transaction", "statement"])
async def test_a_pooler_that_shares_sessions_is_refused_however_it_deals_them(postgres_url, mode, rotates, sessions):
    async with pgbouncer(
        postgres_url, mode, f"server_round_robin = {rotates}", f"default_pool_size = {sessions}"
    ) as url:
        await asyncio.gather(*(run_sql(url, "SELECT pg_sleep(0.1)") for _ in range(sessions)))
        db = database_at(url)
        for use in (db.check, db.check, db.open, db.claim().__aenter__):
            with pytest.raises(StoreError, match="transaction or statement mode"):
                await use()
    assert "is empty" in await database_at(postgres_url).check()


async def test_doctor_and_run_refuse_transaction_mode_before_logging_in(postgres_url, tmp_path):
    async with pgbouncer(postgres_url, "transaction") as url, Discord().serving() as discord:
        settings = {
            "folder": tmp_path,
            "discord_port": discord.port,
            "DISCORD_TOKEN": TOKEN,
            "BACKGAMMON_DATABASE": url,
        }
        async with backgammon("doctor", **settings) as doctor:
            assert await doctor.exit_status() == 1
        assert await doctor.printed("FAIL +database .* locks .* session mode")
        async with backgammon("run", **settings) as bot:
            assert "a pooler in session mode" in await refusal(bot)
        assert not discord.login_asked.is_set()
