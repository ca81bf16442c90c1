"""The daily puzzle: each server's schedule, its puzzles, and members' votes."""

from dataclasses import astuple

from bot.model.study.puzzles import DailyPuzzle, Puzzle, Schedule, Vote
from bot.store.database import Reader, Transaction, Value
from bot.store.shards import Shards
from bot.store.tables.players import PLAYER_WIDTH, player_columns, read_player


async def schedule(db: Reader, home_id: int) -> Schedule:
    row = await db.row(
        "SELECT puzzle_channel_id, puzzle_hour, puzzle_due_at, puzzle_is_local FROM servers WHERE home_id = ?",
        home_id,
    )
    return Schedule(*row) if row else Schedule()


async def set_schedule(tx: Transaction, home_id: int, chosen: Schedule) -> None:
    await tx.execute(
        """INSERT INTO servers (home_id, puzzle_channel_id, puzzle_hour, puzzle_due_at, puzzle_is_local)
           VALUES (?, ?, ?, ?, ?)
           ON CONFLICT (home_id) DO UPDATE SET puzzle_channel_id = excluded.puzzle_channel_id,
               puzzle_hour = excluded.puzzle_hour, puzzle_due_at = excluded.puzzle_due_at,
               puzzle_is_local = excluded.puzzle_is_local""",
        home_id,
        *astuple(chosen),
    )


async def servers_due(db: Reader, shards: Shards, now: float) -> list[int]:
    rows = await db.rows(
        f"SELECT home_id FROM servers WHERE puzzle_due_at <= ? AND left_at IS NULL AND {shards.condition()}", now
    )
    return [row[0] for row in rows]


async def insert(tx: Transaction, home_id: int, channel_id: int, puzzle: Puzzle, now: float, closes_at: float) -> None:
    await tx.execute(
        """INSERT INTO dailies (home_id, channel_id, gnubg_id, best, margin, post_at, closes_at)
           VALUES (?, ?, ?, ?, ?, ?, ?)""",
        *(home_id, channel_id, puzzle.gnubg_id, puzzle.best_notation, puzzle.margin, now, closes_at),
    )


async def close(tx: Transaction, home_id: int, now: float) -> None:
    """The open puzzle's answer becomes owed. One that nobody saw is dropped, so that it breaks no streak."""
    await tx.execute(
        """DELETE FROM dailies WHERE home_id = ? AND closed = 0 AND message_id IS NULL
               AND NOT EXISTS (SELECT 1 FROM votes WHERE daily_id = dailies.id)""",
        home_id,
    )
    await tx.execute("UPDATE dailies SET post_at = NULL WHERE home_id = ? AND post_at IS NOT NULL", home_id)
    await tx.execute(
        "UPDATE dailies SET closed = 1, post_at = ?, failures = 0 WHERE home_id = ? AND closed = 0", now, home_id
    )


async def get(db: Reader, home_id: int, daily_id: int) -> DailyPuzzle | None:
    return next(iter(await _select(db, "home_id = ? AND id = ?", home_id, daily_id)), None)


async def open_in(db: Reader, home_id: int) -> DailyPuzzle | None:
    return next(iter(await _select(db, "home_id = ? AND closed = 0", home_id)), None)


async def times_used(db: Reader, home_id: int) -> dict[str, int]:
    rows = await db.rows("SELECT gnubg_id, count(*) FROM dailies WHERE home_id = ? GROUP BY gnubg_id", home_id)
    return {row[0]: row[1] for row in rows}


async def servers_owed(db: Reader, shards: Shards, now: float) -> list[int]:
    rows = await db.rows(f"SELECT DISTINCT home_id FROM dailies WHERE post_at <= ? AND {shards.condition()}", now)
    return [row[0] for row in rows]


async def owed_in(db: Reader, home_id: int, now: float) -> list[DailyPuzzle]:
    return await _select(db, "home_id = ? AND post_at <= ? ORDER BY id", home_id, now)


async def claim(tx: Transaction, daily: DailyPuzzle) -> bool:
    """Take the duty of posting it. False if that is already taken."""
    return bool(
        await tx.rows(
            "UPDATE dailies SET post_at = NULL WHERE id = ? AND closed = ? AND post_at IS NOT NULL RETURNING id",
            daily.id,
            daily.closed,
        )
    )


async def set_retry(tx: Transaction, daily: DailyPuzzle, post_at: float) -> None:
    await tx.execute(
        "UPDATE dailies SET post_at = ?, failures = failures + 1 WHERE id = ? AND closed = ?",
        post_at,
        daily.id,
        daily.closed,
    )


async def set_message(tx: Transaction, daily_id: int, message_id: int) -> None:
    await tx.execute("UPDATE dailies SET message_id = ? WHERE id = ?", message_id, daily_id)


async def vote(tx: Transaction, daily: DailyPuzzle, player_id: int, play: str, *, is_right: bool) -> bool:
    """False if the player has already voted."""
    before = await tx.value(
        """SELECT streak FROM votes WHERE player_id = ?
               AND daily_id = (SELECT max(id) FROM dailies WHERE home_id = ? AND id < ?)""",
        *(player_id, daily.home_id, daily.id),
    )
    return bool(
        await tx.rows(
            """INSERT INTO votes (daily_id, player_id, home_id, play, streak) VALUES (?, ?, ?, ?, ?)
               ON CONFLICT DO NOTHING RETURNING streak""",
            *(daily.id, player_id, daily.home_id, play, (before or 0) + 1 if is_right else 0),
        )
    )


async def vote_of(db: Reader, daily_id: int, player_id: int) -> str | None:
    play: str | None = await db.value(
        "SELECT play FROM votes WHERE daily_id = ? AND player_id = ?", daily_id, player_id
    )
    return play


async def votes(db: Reader, daily_id: int) -> list[Vote]:
    """The longest streak first."""
    rows = await db.rows(
        f"""SELECT {player_columns("p")}, play, streak FROM votes v JOIN players p ON p.id = v.player_id
            WHERE daily_id = ? ORDER BY streak DESC, p.id""",
        daily_id,
    )
    return [Vote(read_player(row), *row[PLAYER_WIDTH:]) for row in rows]


async def _select(db: Reader, condition: str, *values: Value) -> list[DailyPuzzle]:
    rows = await db.rows(
        f"""SELECT gnubg_id, best, margin, id, home_id, channel_id, closes_at, closed, failures, message_id
            FROM dailies WHERE {condition}""",
        *values,
    )
    return [DailyPuzzle(Puzzle(*row[:3]), *row[3:]) for row in rows]
