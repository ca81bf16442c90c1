"""The tables of a PostgreSQL database: whose they are, and bringing them up to date."""

import logging

from bot.model.errors import StoreError
from bot.store import schema
from bot.store.postgres import dialect, locks
from bot.store.postgres.link import Link

logger = logging.getLogger(__name__)

OWN_TABLES = {
    "backgammon_format": "version BIGINT NOT NULL",
    "backgammon_receipts": "writer BIGINT PRIMARY KEY, number BIGINT NOT NULL, made_at TIMESTAMPTZ NOT NULL",
}
"""What only PostgreSQL needs. No migration makes these, and no copy takes them."""


async def tables(link: Link) -> set[str]:
    return {row[0] for row in await link.rows("SELECT tablename FROM pg_tables WHERE schemaname = current_schema()")}


async def format_of(link: Link) -> int:
    """0 for an empty database. Refuses a newer one, and another program's."""
    if not (names := await tables(link)):
        return 0
    if "backgammon_format" not in names:
        raise StoreError("it belongs to another program; give the bot an empty database")
    version: int = await link.value("SELECT version FROM backgammon_format")
    schema.migrations_after(version)
    return version


async def migrate(link: Link, goal: int) -> None:
    """Within the caller's transaction, so a failure changes nothing."""
    await link.script(locks.TAKE_TURN, patient=True)
    version = await format_of(link)
    if version >= goal:
        return
    if not await link.value(locks.TRY_TO_CHANGE_FORMAT):
        raise StoreError(f"older bots are running on it, in format {version}; stop them all before upgrading")
    if not version:
        for table, columns in OWN_TABLES.items():
            await link.script(f"CREATE TABLE {table} ({columns})")
    for script in schema.migrations()[version:goal]:
        await link.script(dialect.postgres_script(script), patient=True)
    await link.script(f"DELETE FROM backgammon_format; INSERT INTO backgammon_format VALUES ({goal:d})")
    logger.info("Migrating the database from format %d to %d.", version, goal)


async def check(link: Link) -> str:
    version, latest = await format_of(link), len(schema.migrations())
    if await link.value("SHOW transaction_read_only") == "on":
        raise StoreError("it is read-only; name the primary server")
    if version < latest and not await link.value("SELECT has_schema_privilege(current_schema(), 'CREATE')"):
        raise StoreError("this user may not create tables in it; make the user the database's owner")
    for table in sorted(await tables(link)):
        for right in ("SELECT", "INSERT", "UPDATE", "DELETE"):
            if not await link.value("SELECT has_table_privilege(quote_ident(?), ?)", table, right):
                raise StoreError(f"this user may not read and write the table {table}; use the bot's user")
    state = f"is writable, in format {version}" if version else "is empty; `run` will create the tables"
    if 0 < version < latest:
        state += f", which `run` will upgrade to {latest}"
    if await link.value("SHOW fsync") == "off":
        state += "; its fsync is off, so a power cut can lose moves"
    return state
