"""Each member's practice positions, and when each comes round again."""

from collections.abc import Iterable
from dataclasses import astuple

from bot.model.puzzles import PracticeItem, Puzzle
from bot.store.database import Reader, Transaction, Value


async def add(
    tx: Transaction, guild_id: int, player_id: int, match_id: int | None, puzzles: Iterable[Puzzle], now: float
) -> None:
    """A position that is got wrong again starts over."""
    await tx.execute_many(
        """INSERT INTO cards (guild_id, player_id, match_id, gnubg_id, best, margin, due_at)
           VALUES (?, ?, ?, ?, ?, ?, ?)
           ON CONFLICT (player_id, gnubg_id) DO UPDATE SET due_at = excluded.due_at, streak = 0""",
        ((guild_id, player_id, match_id, *astuple(puzzle), now) for puzzle in puzzles),
    )


async def get(db: Reader, player_id: int, item_id: int) -> PracticeItem | None:
    return await _first(db, "player_id = ? AND id = ?", player_id, item_id)


async def soonest(db: Reader, player_id: int, now: float, except_id: str) -> PracticeItem | None:
    """Of those that are due, one that was missed goes first, then the member's own blunders."""
    return await _first(
        db,
        """player_id = ? AND gnubg_id <> ?
           ORDER BY due_at > ?, due_at <= ? AND NOT (answers > 0 AND streak = 0),
                    due_at <= ? AND match_id IS NULL, due_at, id""",
        *(player_id, except_id, now, now, now),
    )


async def positions_of(db: Reader, player_id: int) -> set[str]:
    return {row[0] for row in await db.rows("SELECT gnubg_id FROM cards WHERE player_id = ?", player_id)}


async def record_answer(tx: Transaction, item: PracticeItem, streak: int, due_at: float) -> bool:
    """False if this deal has been answered already."""
    return bool(
        await tx.rows(
            "UPDATE cards SET answers = answers + 1, streak = ?, due_at = ? WHERE id = ? AND answers = ? RETURNING id",
            *(streak, due_at, item.id, item.answers),
        )
    )


async def unused_from_matches(db: Reader, guild_id: int, least_margin: float) -> Puzzle | None:
    """The server's newest clear-cut blunder that has not been a daily puzzle."""
    row = await db.row(
        """SELECT gnubg_id, best, margin FROM cards c WHERE guild_id = ? AND match_id IS NOT NULL AND margin >= ?
               AND NOT EXISTS (SELECT 1 FROM dailies d WHERE d.guild_id = c.guild_id AND d.gnubg_id = c.gnubg_id)
           ORDER BY id DESC LIMIT 1""",
        guild_id,
        least_margin,
    )
    return Puzzle(*row) if row else None


async def delete_of(tx: Transaction, player_id: int) -> None:
    await tx.execute("DELETE FROM cards WHERE player_id = ?", player_id)


async def _first(db: Reader, condition: str, *values: Value) -> PracticeItem | None:
    row = await db.row(
        f"SELECT gnubg_id, best, margin, id, match_id, due_at, answers, streak FROM cards WHERE {condition} LIMIT 1",
        *values,
    )
    return PracticeItem(Puzzle(*row[:3]), *row[3:]) if row else None
