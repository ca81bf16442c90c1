"""Finding the matches that need something done. Each query reads a small partial index."""

from collections.abc import Iterable

from bot.store.database import Reader, Transaction, Value
from bot.store.shards import Shards

_ON_SHOW = "paused_at IS NULL AND posted_seq = seq"
_RUNNING = f"deadline IS NOT NULL AND (+home_id < 0 OR {_ON_SHOW})"
"""Outside servers, a clock does not wait for its board."""


async def posts(db: Reader, shards: Shards, now: float) -> list[tuple[int, int]]:
    """Match and server ids, where a board, a reminder or a retry is owed."""
    rows = await db.rows(
        f"""SELECT id, home_id FROM (
                SELECT id, home_id FROM matches WHERE posted_seq < seq AND +home_id > 0 AND paused_at IS NULL
                UNION ALL SELECT id, home_id FROM matches WHERE remind_at <= ? AND paused_at IS NULL
                UNION ALL SELECT id, home_id FROM matches WHERE paused_at IS NOT NULL AND retry_at <= ?
            ) AS owed WHERE {shards.condition()}""",
        now,
        now,
    )
    return sorted({(match_id, home_id) for match_id, home_id in rows})


async def computer_turns(db: Reader, shards: Shards) -> list[int]:
    return await _ids(db, shards, "computer_due = 1")


async def analysis(db: Reader, shards: Shards) -> list[int]:
    """The newest first, since those are the ones that somebody is about to review."""
    return sorted(await _ids(db, shards, "analysed_seq < seq"), reverse=True)


async def timeouts(db: Reader, shards: Shards, by: float) -> list[int]:
    return await _ids(db, shards, f"deadline <= ? AND remind_at IS NULL AND {_RUNNING}", by, with_private=True)


async def any_deadline(db: Reader, shards: Shards, by: float) -> bool:
    query = f"SELECT id FROM matches WHERE deadline <= ? AND {_ON_SHOW} AND {shards.condition()} LIMIT 1"
    return await db.row(query, by) is not None


async def unguarded(db: Reader, shards: Shards) -> list[int]:
    """Live rated matches that an earlier version stored, and that the coach cannot look up until they are saved."""
    return await _ids(db, shards, "rated = 1 AND finished_at IS NULL AND waiting_side IS NULL")


async def pings(db: Reader, shards: Shards, now: float) -> list[int]:
    return await _ids(db, shards, f"ping_at <= ? AND {_ON_SHOW}", now)


async def redraws(db: Reader, shards: Shards) -> list[int]:
    return await _ids(db, shards, f"is_outdated = 1 AND {_ON_SHOW}")


async def inspections(db: Reader, shards: Shards, now: float) -> list[int]:
    return await _ids(db, shards, f"inspect_at <= ? AND {_ON_SHOW}", now)


async def paused_since(db: Reader, shards: Shards, moment: float) -> list[int]:
    return await _ids(db, shards, "paused_at <= ? AND finished_at IS NULL", moment)


async def running_clocks(db: Reader, shards: Shards) -> list[tuple[int, int]]:
    """Match and home ids."""
    rows = await db.rows(f"SELECT id, home_id FROM matches WHERE {_RUNNING} AND {shards.condition(with_private=True)}")
    return [(match_id, home_id) for match_id, home_id in rows]


async def postpone(tx: Transaction, seconds_and_matches: Iterable[tuple[float, int]]) -> None:
    await tx.execute_many(
        "UPDATE matches SET deadline = deadline + ?, remind_at = remind_at + ? WHERE id = ?",
        ((seconds, seconds, match_id) for seconds, match_id in seconds_and_matches),
    )


async def hasten_retries(tx: Transaction, shards: Shards, now: float) -> None:
    """Of boards, overviews and daily puzzles."""
    for table, column, waiting in (
        ("matches", "retry_at", "paused_at IS NOT NULL AND queued = 0"),
        ("tournaments", "retry_at", "posted_version < version"),
        ("dailies", "post_at", "failures > 0"),
    ):
        await tx.execute(
            f"UPDATE {table} SET {column} = ?, failures = 1 WHERE {waiting} AND {column} > ? AND {shards.condition()}",
            now,
            now,
        )


async def _ids(db: Reader, shards: Shards, condition: str, *values: Value, with_private: bool = False) -> list[int]:
    homes = shards.condition(with_private=with_private)
    rows = await db.rows(f"SELECT id FROM matches WHERE {condition} AND {homes}", *values)
    return [row[0] for row in rows]
