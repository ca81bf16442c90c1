"""What only PostgreSQL has: several processes, a network, and a server that restarts."""

import asyncio
import re
import sys
import time
from contextlib import AsyncExitStack, aclosing, asynccontextmanager, suppress
from urllib.parse import urlsplit

import pytest

from bot.club import new_matches
from bot.club.context import Club
from bot.club.play import matches
from bot.club.servers import forgetting
from bot.coach.coach import Coach
from bot.model.errors import OutcomeUnknown, StoreError
from bot.model.homes import Server
from bot.model.players import Member
from bot.model.terms import Terms, Venue
from bot.store import schema
from bot.store.backends import database_at
from bot.store.postgres import formats, locks
from bot.store.postgres.backend import Postgres
from bot.store.postgres.dialect import postgres_query
from bot.store.postgres.link import Link
from bot.store.shards import Shards
from bot.store.tables import matches as stored_matches
from bot.store.tables import players
from bot.store.tables.study import uploads
from engine import dice
from engine.color import ByColor
from harness.hosting import eventually
from tests.support.postgres import HOST, new_database, run_sql

HERE = "datname = current_database()"


@pytest.fixture
async def opened(postgres_url):
    """Each database that it opens stands for a process."""
    async with AsyncExitStack() as stack:

        async def opened(url=postgres_url):
            db = database_at(url)
            stack.push_async_callback(db.close)
            await db.open()
            return db

        yield opened


class Network:
    """Stands between the bot and the server, and can break around a COMMIT."""

    def __init__(self, url):
        self.loses = None
        """The next commit's "request", which leaves the server's side open, or its "answer"."""
        self.stays_down = False
        self._server = urlsplit(url)
        self._ends = []

    @asynccontextmanager
    async def url(self):
        self._listener = await asyncio.start_server(self._carry, HOST, 0)
        user, port = self._server.netloc.rpartition("@")[0], self._listener.sockets[0].getsockname()[1]
        try:
            yield self._server._replace(netloc=f"{user}@{HOST}:{port}", query="sslmode=disable").geturl()
        finally:
            self._listener.close()
            for end in self._ends:
                end.close()

    async def _carry(self, from_bot, to_bot):
        from_server, to_server = await asyncio.open_connection(self._server.hostname, self._server.port)
        self._ends += [to_bot, to_server]
        await asyncio.gather(
            self._pump(from_bot, to_server, to_bot, "request"), self._pump(from_server, to_bot, to_bot, "answer")
        )

    async def _pump(self, source, target, to_bot, direction):
        with suppress(ConnectionError):
            while data := await source.read(65536):
                if self.loses == direction and b"COMMIT\0" in data:
                    self.loses = None
                    if self.stays_down:
                        self._listener.close()
                    to_bot.close()
                    return
                target.write(data)
        target.close()


async def enrol(db, user_id, name="x"):
    async with db.transaction() as tx:
        return await players.enrol(tx, Member(Server(1), user_id, name))


async def cut_connections(url):
    await run_sql(
        url,
        f"""SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
            WHERE {HERE} AND application_name LIKE 'backgammon%'""",
    )
    # A connection that is idle learns of its end only when the loop next looks at its socket.
    await asyncio.sleep(0.01)


def waiting_for_a_lock(db, count=1):
    query = f"SELECT count(*) >= ? FROM pg_stat_activity WHERE {HERE} AND wait_event = 'advisory'"
    return eventually(lambda: db.value(query, count))


def test_placeholders_are_numbered_outside_quotes():
    assert postgres_query("SELECT ?, 'it''s ?', ?") == "SELECT $1, 'it''s ?', $2"


def test_without_the_extra_the_setting_gets_one_line(monkeypatch):
    monkeypatch.setitem(sys.modules, "asyncpg", None)
    with pytest.raises(StoreError, match=r'pip install "\.\[postgres\]"'):
        database_at("postgresql://bot:secret@db/club")


@pytest.mark.parametrize("rest", [":99999/club", ":1/club?sslmode=secret", ":1/club?secret"])
async def test_a_url_that_the_driver_cannot_use_is_not_quoted(rest):
    with pytest.raises(StoreError, match="cannot be used") as refusal:
        await database_at(f"postgresql://bot:secret@{HOST}{rest}").check()
    assert "secret" not in str(refusal.value)


def test_shards_overlap_exactly_when_a_server_belongs_to_both():
    singles = [Shards(count, (shard_id,)) for count in range(1, 7) for shard_id in range(count)]
    for one in singles:
        for other in singles:
            assert one.overlaps(other) == any(one.owns(n << 22) and other.owns(n << 22) for n in range(30))


async def test_a_nul_in_a_name_is_replaced(opened):
    assert (await enrol(await opened(), 1, "a\0b")).name == "a\ufffdb"


async def test_processes_that_start_together_migrate_once(opened, caplog):
    caplog.set_level("INFO")
    await asyncio.gather(*(opened() for _ in range(4)))
    assert caplog.text.count("Migrating") == 1


async def test_an_upgrade_waits_for_older_bots_to_stop(opened, postgres_url):
    async with aclosing(Link(postgres_url)) as older_bot:
        await older_bot.connect()
        async with older_bot.atomic():
            await formats.migrate(older_bot, goal=1)
            await older_bot.script(locks.USE_FORMAT)
        assert "`run` will upgrade" in await database_at(postgres_url).check()
        with pytest.raises(StoreError, match="stop them all"):
            await opened()
        await cut_connections(postgres_url)
    assert f"in format {len(schema.migrations())}" in await (await opened()).check()


async def test_a_running_bot_holds_off_an_upgrade_and_stays_out_after_one(opened, postgres_url):
    old = await opened()
    async with aclosing(Link(postgres_url)) as newer_bot:
        await newer_bot.connect()
        with pytest.raises(StoreError, match="stop them all"):
            await formats.migrate(newer_bot, goal=len(schema.migrations()) + 1)
    await cut_connections(postgres_url)
    await run_sql(postgres_url, "UPDATE backgammon_format SET version = version + 1")
    with pytest.raises(StoreError, match="format has changed"):
        await enrol(old, 1)
    with pytest.raises(StoreError, match="upgrade the bot"):
        await opened()


async def test_a_failed_migration_changes_nothing(opened, postgres_url):
    last_table = re.findall(r"CREATE TABLE (\w+)", "".join(schema.migrations()))[-1]
    await run_sql(
        postgres_url,
        f"""CREATE FUNCTION fail() RETURNS event_trigger LANGUAGE plpgsql AS
                $$ BEGIN IF to_regclass('{last_table}') IS NOT NULL THEN RAISE 'the disk is full'; END IF; END $$;
            CREATE EVENT TRIGGER at_the_last_table ON ddl_command_end EXECUTE FUNCTION fail()""",
    )
    with pytest.raises(StoreError, match=r"cannot open.*the disk is full"):
        await opened()
    assert "is empty" in await database_at(postgres_url).check()


async def test_a_check_creates_nothing_and_another_programs_database_is_refused(postgres_url, tmp_path):
    db = database_at(postgres_url)
    assert "is empty" in await db.check()
    with pytest.raises(StoreError, match="no bot has run"):
        await db.back_up(tmp_path / "copy.db")
    await run_sql(postgres_url, "CREATE TABLE players (x int)")
    for use in (db.open, db.check, lambda: db.back_up(tmp_path / "copy.db")):
        with pytest.raises(StoreError, match="another program"):
            await use()
    assert not list(tmp_path.iterdir())


async def test_a_read_only_database_and_a_narrow_encoding_fail_a_check():
    with (
        new_database("TEMPLATE template0 ENCODING 'LATIN1' LOCALE 'C'") as url,
        pytest.raises(StoreError, match="UTF8"),
    ):
        await database_at(url).check()
    with new_database() as url, pytest.raises(StoreError, match="read-only"):
        await database_at(f"{url}?default_transaction_read_only=on").check()


@pytest.mark.parametrize(
    ("second", "is_refused"),
    [(Shards(2, (1,)), False), (Shards(4, (1, 3)), False), (Shards(2, (1, 0)), True), (Shards(3, (1,)), True)],
)
async def test_a_claim_is_refused_if_any_server_would_have_two_bots(postgres_url, second, is_refused):
    async with database_at(postgres_url).claim(Shards(2, (0,))), AsyncExitStack() as expecting:
        if is_refused:
            expecting.enter_context(pytest.raises(StoreError, match="another bot is running on it as shard 0 of 2"))
        async with database_at(postgres_url).claim(second):
            pass
    async with database_at(postgres_url).claim(second):
        pass


async def test_of_several_claims_at_once_one_wins(postgres_url):
    async with AsyncExitStack() as held:
        claims = (held.enter_async_context(database_at(postgres_url).claim(Shards(count))) for count in (1, 2, 3))
        assert (await asyncio.gather(*claims, return_exceptions=True)).count(None) == 1


async def test_a_lost_connection_fails_its_transaction_and_the_next_one_claims_again(postgres_url):
    db = database_at(postgres_url)
    async with db.claim():
        await db.open()
        with pytest.raises(StoreError):
            async with db.transaction() as tx:
                await players.enrol(tx, Member(Server(1), 1, "x"))
                await cut_connections(postgres_url)
        await enrol(db, 2)
        assert await db.rows("SELECT user_id FROM players") == [(2,)]
        await db.close()
        with pytest.raises(StoreError, match="another bot"):
            await database_at(postgres_url).claim().__aenter__()


async def test_a_process_whose_shard_was_taken_meanwhile_writes_nothing_and_is_told(postgres_url):
    db, lost = database_at(postgres_url), asyncio.Event()
    with pytest.raises(StoreError, match=r"lost the database.*another bot"):
        async with db.claim(on_lost=lost.set):
            await db.open()
            await cut_connections(postgres_url)
            async with database_at(postgres_url).claim():
                with pytest.raises(StoreError):
                    await enrol(db, 1)
            with pytest.raises(StoreError):
                await enrol(db, 1)
            await db.close()
    assert lost.is_set()


@pytest.mark.parametrize(("loses", "users"), [("answer", [(1,), (2,)]), ("request", [(2,)])])
async def test_a_commit_that_the_network_cuts_is_reported_as_it_turned_out(postgres_url, loses, users):
    network = Network(postgres_url)
    async with network.url() as url, (db := database_at(url)).claim():
        await db.open()
        network.loses = loses
        (outcome,) = await asyncio.gather(enrol(db, 1), return_exceptions=True)
        assert network.loses is None
        assert isinstance(outcome, players.Player if loses == "answer" else StoreError)
        await enrol(db, 2)
        assert await db.rows("SELECT user_id FROM players ORDER BY 1") == users
        await db.close()


async def test_a_commit_that_cannot_be_asked_about_is_not_called_a_failure(opened, postgres_url):
    network = Network(postgres_url)
    async with network.url() as url:
        db = Postgres(url, inquiry_seconds=0.1)
        await db.open()
        network.loses, network.stays_down = "answer", True
        with pytest.raises(OutcomeUnknown):
            await enrol(db, 1)
        await db.close()
    assert await players.find(await opened(), 1, 1)


async def test_processes_write_side_by_side(opened):
    one, other = await opened(), await opened()
    async with one.transaction() as tx:
        await players.enrol(tx, Member(Server(2), 1, "x"))
        await enrol(other, 2)
        assert await other.rows("SELECT user_id FROM players") == [(2,)], "the second committed during the first"
    assert await other.rows("SELECT user_id FROM players ORDER BY 1") == [(1,), (2,)]


async def test_forgetting_waits_for_another_process_to_write_back_what_it_read(opened):
    owner, *others = [Club(await opened(), time.time, dice.roll, Coach.absent(), Shards()) for _ in range(3)]
    pair = ByColor(await enrol(owner.db, 1), await enrol(owner.db, 2))
    async with owner.db.transaction() as tx:
        match_id = (await new_matches.create(tx, owner, pair, Terms(), Venue(Server(1), 1), thread=False)).id
    await matches.begin(owner, await matches.load(owner.db, match_id), message_id=1)
    async with owner.db.transaction() as tx:
        record = await matches.load(tx, match_id)
        both = asyncio.gather(*(forgetting.forget(club, user_id) for user_id, club in enumerate(others, 1)))
        await waiting_for_a_lock(owner.db, 2)
        await stored_matches.save(tx, record)
    await both
    ended = await matches.load(owner.db, match_id)
    assert (ended.state.is_over, ended.seq) == (True, record.seq + 1)
    assert [player.user_id for player in ended.players.both] == [None, None]


async def test_a_transaction_waits_for_one_that_spans_servers(opened):
    one, other = await opened(), await opened()
    async with one.transaction() as tx:
        await uploads.delete_expired(tx, 0)
        enrolling = asyncio.create_task(enrol(other, 1))
        await waiting_for_a_lock(one)
    await enrolling
    with pytest.raises(RuntimeError, match="must come first"):
        async with one.transaction() as tx:
            await players.enrol(tx, Member(Server(1), 2, "x"))
            await tx.span_servers()
