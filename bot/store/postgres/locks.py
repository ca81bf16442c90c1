"""How processes on one PostgreSQL database keep out of each other's way.

These are advisory locks, which end with their session however it dies. A shard's lock has two keys, its count and
its id; the others have one.
"""

from bot.model.errors import StoreError
from bot.store.postgres.link import Link
from bot.store.shards import Shards

_STARTING, _FORMAT, _WRITING = (int.from_bytes(b"bgammon") * 256 + number for number in range(3))

TAKE_TURN = f"SELECT pg_advisory_xact_lock({_STARTING})"
"""Claims and migrations happen one at a time."""
USE_FORMAT = f"SELECT pg_advisory_lock_shared({_FORMAT})"
TRY_TO_CHANGE_FORMAT = f"SELECT pg_try_advisory_xact_lock({_FORMAT})"
WRITE_OWN_SERVERS = f"SET LOCAL lock_timeout = '15s'; SELECT pg_advisory_xact_lock_shared({_WRITING})"
WRITE_ANY_SERVER = f"SET LOCAL lock_timeout = '5s'; SELECT pg_advisory_xact_lock({_WRITING})"
"""It gives up first, because every other writer queues behind it."""


class Displaced(StoreError):
    """Another process stands in this one's way, and trying again will not help."""


async def claim(link: Link, shards: Shards) -> None:
    async with link.atomic():
        await link.script(TAKE_TURN, patient=True)
        held = await link.rows(
            """SELECT classid::bigint, objid::bigint FROM pg_locks
               WHERE locktype = 'advisory' AND objsubid = 2 AND classid <> 0
                   AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
               ORDER BY 1, 2"""
        )
        for count, shard_id in held:
            if shards.overlaps(Shards(count, (shard_id,))):
                raise Displaced(f"another bot is running on it as shard {shard_id} of {count}; stop that one first")
        await link.execute_many("SELECT pg_advisory_lock(?, ?)", ((shards.count, each) for each in shards.ids))


async def end_sessions(link: Link, name: str) -> None:
    """After a break in the network, the server may still hold a lost session, with its locks and its transaction."""
    others = "FROM pg_stat_activity WHERE application_name = ? AND pid <> pg_backend_pid()"
    if await link.rows(f"SELECT pg_terminate_backend(pid, 5000) {others}", name) and await link.rows(
        f"SELECT pid {others}", name
    ):
        raise StoreError("an earlier connection has not ended yet")
