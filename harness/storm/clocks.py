"""The clocks through an outage: bringing live ones close to their end, and seeing what each has lost afterwards."""

import time

from bot.store.database import Database
from engine.clock import Pace
from harness.boards import Decision

CHEATED = "clocks that an outage took time from"

Deadlines = dict[Decision, float]

_RUNNING = f"pace = '{Pace.LIVE.value}' AND deadline IS NOT NULL AND paused_at IS NULL AND posted_seq = seq"


async def any_running(db: Database) -> bool:
    return bool(await db.rows(f"SELECT id FROM matches WHERE {_RUNNING}"))


async def deadlines(db: Database) -> Deadlines:
    """Of each board on show. A paused match's is as it would stand if it went on now."""
    rows = await db.rows(
        "SELECT id, seq, deadline, paused_at FROM matches WHERE deadline IS NOT NULL AND posted_seq = seq"
    )
    now = time.time()
    return {(match_id, seq): deadline + now - (paused_at or now) for match_id, seq, deadline, paused_at in rows}


async def were_settled(db: Database, since: float) -> bool:
    """Whether the bot has given back all that it means to for the time up to then."""
    return bool(await db.value("SELECT min(settled_at) > ? FROM heartbeats", since))


def losses(before: Deadlines, after: Deadlines, outage_seconds: float) -> dict[Decision, float]:
    """The seconds that were not given back, to each clock that is still on the same turn."""
    return {each: outage_seconds - (after[each] - before[each]) for each in before.keys() & after.keys()}


async def shorten(db: Database, seconds: float) -> list[int]:
    """Leave each running live clock that long, as if its player had had their reminder. Returns the matches."""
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
