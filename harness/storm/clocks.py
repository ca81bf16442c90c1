"""Bringing live clocks close to their end, as if each player had thought for minutes and had had their reminder."""

import time

from bot.store.database import Database
from engine.clock import Pace

_RUNNING = f"pace = '{Pace.LIVE.value}' AND deadline IS NOT NULL AND paused_at IS NULL AND posted_seq = seq"


async def any_running(db: Database) -> bool:
    return bool(await db.rows(f"SELECT id FROM matches WHERE {_RUNNING}"))


async def shorten(db: Database, seconds: float) -> list[int]:
    """Leave each running live clock that long, and return the matches."""
    async with db.transaction() as tx:
        rows = await tx.rows(
            f"UPDATE matches SET deadline = ?, remind_at = NULL WHERE {_RUNNING} RETURNING id", time.time() + seconds
        )
    return [row[0] for row in rows]


async def restore(db: Database, match_ids: list[int]) -> None:
    """Give a whole turn to those that are still short, so that nobody loses merely by tapping slowly."""
    deadline = time.time() + Pace.LIVE.turn_seconds
    async with db.transaction() as tx:
        await tx.execute_many(
            "UPDATE matches SET deadline = ?, remind_at = ? WHERE id = ? AND deadline < ?",
            ((deadline, deadline - Pace.LIVE.notice_seconds, each, deadline) for each in match_ids),
        )
