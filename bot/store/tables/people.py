"""What is a person's own in every home. It hangs on a row of `players`, so one table still knows who anyone is."""

import json
from collections.abc import Mapping
from typing import Any

from bot.store.database import Reader, Transaction

EVERYWHERE = 0
"""The home of that row."""
_PERSON = f"user_id = ? AND home_id = {EVERYWHERE}"


async def preferences(db: Reader, user_id: int) -> dict[str, Any]:
    """Only those that they have chosen."""
    return read_chosen(await db.value(f"SELECT preferences FROM players WHERE {_PERSON}", user_id))


def read_chosen(text: str | None) -> dict[str, Any]:
    """A switch may be stored as a number."""
    chosen = json.loads(text or "{}")
    return {name: value if isinstance(value, str) else bool(value) for name, value in chosen.items()}


async def choose(tx: Transaction, user_id: int, changes: Mapping[str, bool | str]) -> None:
    key = await _enrol(tx, user_id)
    chosen = {**await preferences(tx, user_id), **changes}
    await tx.execute("UPDATE players SET preferences = ? WHERE id = ?", json.dumps(chosen), key)


async def solved_exercises(db: Reader, user_id: int) -> set[str]:
    query = f"SELECT name FROM solved_exercises WHERE person_id = (SELECT id FROM players WHERE {_PERSON})"
    return {row[0] for row in await db.rows(query, user_id)}


async def add_solved_exercise(tx: Transaction, user_id: int, name: str) -> None:
    query = "INSERT INTO solved_exercises (person_id, name) VALUES (?, ?) ON CONFLICT DO NOTHING"
    await tx.execute(query, await _enrol(tx, user_id), name)


async def owe_alert(tx: Transaction, user_id: int, at: float, gap_seconds: float) -> None:
    """No sooner than `gap_seconds` after their last."""
    await tx.execute(
        f"""UPDATE players SET alert_at = CASE WHEN alerted_at + ? > ? THEN alerted_at + ? ELSE ? END
            WHERE {_PERSON}""",
        *(gap_seconds, at, gap_seconds, at, user_id),
    )


async def alerts_due(db: Reader, now: float) -> list[int]:
    """The people's own ids, which unlike their users' may be logged."""
    return [row[0] for row in await db.rows("SELECT id FROM players WHERE alert_at <= ?", now)]


async def claim_alert(tx: Transaction, person_id: int, now: float) -> int | None:
    """Gives their user, unless it is no longer due."""
    query = "UPDATE players SET alert_at = NULL WHERE id = ? AND alert_at <= ? RETURNING user_id"
    user_id: int | None = await tx.value(query, person_id, now)
    return user_id


async def set_alerted(tx: Transaction, user_id: int, now: float) -> None:
    await tx.execute(f"UPDATE players SET alerted_at = ? WHERE {_PERSON}", now, user_id)


async def set_alert_refused(tx: Transaction, user_id: int, *, is_refused: bool) -> None:
    await tx.execute(f"UPDATE players SET is_alert_refused = ? WHERE {_PERSON}", int(is_refused), user_id)


async def is_alert_refused(db: Reader, user_id: int) -> bool:
    return bool(await db.value(f"SELECT is_alert_refused FROM players WHERE {_PERSON}", user_id))


async def delete(tx: Transaction, user_id: int) -> None:
    await tx.execute(f"DELETE FROM players WHERE {_PERSON}", user_id)


async def delete_known_only_in(tx: Transaction, home_id: int) -> None:
    await tx.execute(
        f"""DELETE FROM players WHERE home_id = {EVERYWHERE} AND user_id IN (
                SELECT user_id FROM players p WHERE home_id = ? AND NOT EXISTS (
                    SELECT 1 FROM players other
                    WHERE other.user_id = p.user_id AND other.home_id NOT IN (p.home_id, {EVERYWHERE})
                )
            )""",
        home_id,
    )


async def _enrol(tx: Transaction, user_id: int) -> int:
    """It also takes their row, for which another process then waits."""
    key: int = await tx.value(
        f"""INSERT INTO players (home_id, user_id, name) VALUES ({EVERYWHERE}, ?, '')
            ON CONFLICT (user_id, home_id) DO UPDATE SET name = '' RETURNING id""",
        user_id,
    )
    return key
