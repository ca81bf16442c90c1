"""When each shard was last known to be serving, which is how an outage is measured."""

from dataclasses import astuple

from bot.model.heartbeats import Heartbeat
from bot.store.database import Reader, Transaction


async def every(db: Reader) -> list[Heartbeat]:
    return [
        Heartbeat(*row) for row in await db.rows("SELECT shard_count, shard_id, settled_at, heard_at FROM heartbeats")
    ]


async def save(tx: Transaction, heartbeat: Heartbeat) -> None:
    await tx.execute(
        """INSERT INTO heartbeats (shard_count, shard_id, settled_at, heard_at) VALUES (?, ?, ?, ?)
           ON CONFLICT (shard_count, shard_id)
           DO UPDATE SET settled_at = excluded.settled_at, heard_at = excluded.heard_at""",
        *astuple(heartbeat),
    )
