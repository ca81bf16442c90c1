"""Each member's practice positions, and when each comes round again."""

from collections.abc import Collection, Iterable

from bot.model.study.puzzles import PracticeItem, Puzzle
from bot.model.study.topics import Topic
from bot.store.database import Reader, Transaction, Value


async def add(
    tx: Transaction,
    home_id: int,
    player_id: int,
    match_id: int | None,
    puzzles: Iterable[Puzzle],
    now: float,
    *,
    chosen: bool = False,
) -> None:
    """A position that is there already starts over, and is never dealt later than it would have been."""
    await tx.execute_many(
        """INSERT INTO cards (home_id, player_id, match_id, chosen, due_at, gnubg_id, best, margin, topic)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
           ON CONFLICT (player_id, gnubg_id) DO UPDATE SET streak = 0,
               due_at = CASE WHEN cards.due_at < excluded.due_at THEN cards.due_at ELSE excluded.due_at END,
               chosen = CASE WHEN cards.match_id IS NULL AND excluded.chosen = 1 THEN 1 ELSE cards.chosen END""",
        (
            (
                home_id,
                player_id,
                match_id,
                int(chosen),
                now,
                each.gnubg_id,
                each.best_notation,
                each.margin,
                each.topic.value if each.topic else None,
            )
            for each in puzzles
        ),
    )


async def get(db: Reader, player_ids: Collection[int], item_id: int) -> PracticeItem | None:
    return next(iter(await _select(db, f"{_of(player_ids)} AND id = ?", item_id)), None)


async def soonest(
    db: Reader, player_ids: Collection[int], now: float, except_ids: Collection[str], topic: Topic | None
) -> PracticeItem | None:
    """Of those that are due, one that was missed goes first, then the member's own positions."""
    wanted = [topic.value] if topic else []
    found = await _select(
        db,
        f"""{_of(player_ids)} {"AND gnubg_id <> ? " * len(except_ids)} {"AND topic = ?" if topic else ""}
            ORDER BY due_at > ?, due_at <= ? AND NOT (answers > 0 AND streak = 0),
                     due_at <= ? AND match_id IS NULL AND chosen = 0, due_at, id LIMIT 1""",
        *except_ids,
        *wanted,
        *(now, now, now),
    )
    return next(iter(found), None)


async def without_topic(db: Reader, player_ids: Collection[int], limit: int) -> list[PracticeItem]:
    return await _select(db, f"{_of(player_ids)} AND topic IS NULL ORDER BY due_at LIMIT ?", limit)


async def set_topics(tx: Transaction, topics: Iterable[tuple[PracticeItem, Topic]]) -> None:
    await tx.execute_many("UPDATE cards SET topic = ? WHERE id = ?", ((topic.value, item.id) for item, topic in topics))


async def count_chosen(db: Reader, player_id: int) -> int:
    return int(await db.value("SELECT count(*) FROM cards WHERE player_id = ? AND chosen = 1", player_id))


async def positions_of(db: Reader, player_ids: Collection[int]) -> set[str]:
    return {row[0] for row in await db.rows(f"SELECT gnubg_id FROM cards WHERE {_of(player_ids)}")}


async def record_answer(tx: Transaction, item: PracticeItem, streak: int, due_at: float) -> bool:
    """False if this deal has been answered already."""
    return bool(
        await tx.rows(
            "UPDATE cards SET answers = answers + 1, streak = ?, due_at = ? WHERE id = ? AND answers = ? RETURNING id",
            *(streak, due_at, item.id, item.answers),
        )
    )


async def unused_from_matches(db: Reader, home_id: int, least_margin: float) -> Puzzle | None:
    """The server's newest clear-cut blunder that has not been a daily puzzle."""
    row = await db.row(
        """SELECT gnubg_id, best, margin FROM cards c WHERE home_id = ? AND match_id IS NOT NULL AND margin >= ?
               AND NOT EXISTS (SELECT 1 FROM dailies d WHERE d.home_id = c.home_id AND d.gnubg_id = c.gnubg_id)
           ORDER BY id DESC LIMIT 1""",
        home_id,
        least_margin,
    )
    return Puzzle(*row) if row else None


async def delete_of(tx: Transaction, player_id: int) -> None:
    await tx.execute("DELETE FROM cards WHERE player_id = ?", player_id)


def _of(player_ids: Collection[int]) -> str:
    return f"player_id IN ({', '.join(f'{each:d}' for each in player_ids) or 'NULL'})"


async def _select(db: Reader, condition: str, *values: Value) -> list[PracticeItem]:
    rows = await db.rows(
        f"""SELECT gnubg_id, best, margin, topic, id, match_id, due_at, answers, streak, chosen FROM cards
            WHERE {condition}""",
        *values,
    )
    return [PracticeItem(Puzzle(row[0], row[1], row[2], row[3] and Topic(row[3])), *row[4:]) for row in rows]
