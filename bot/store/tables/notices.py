"""News that is owed to a channel."""

import json

from bot.model.notices import News, Notice
from bot.store.database import Reader, Transaction
from bot.store.shards import Shards


async def add(tx: Transaction, *notices: Notice) -> None:
    await tx.execute_many(
        "INSERT INTO notices (home_id, news, subject_id, player_ids, is_tried) VALUES (?, ?, ?, ?, 0)",
        ((each.home_id, each.news.value, each.subject_id, json.dumps(each.player_ids)) for each in notices),
    )


async def servers_owed(db: Reader, shards: Shards) -> list[int]:
    return [row[0] for row in await db.rows(f"SELECT DISTINCT home_id FROM notices WHERE {shards.condition()}")]


async def next_in(db: Reader, home_id: int) -> Notice | None:
    """The oldest, except that edits come last: there may be a season's worth."""
    row = await db.row(
        """SELECT news, subject_id, player_ids, id, is_tried FROM notices WHERE home_id = ?
           ORDER BY news = ?, id LIMIT 1""",
        *(home_id, News.RESULT_CHANGED.value),
    )
    return Notice(home_id, News(row[0]), row[1], tuple(json.loads(row[2])), row[3], bool(row[4])) if row else None


async def is_untold(db: Reader, home_id: int, subject_id: int, *news: News) -> bool:
    """Whether any such notice has yet to be worded, and so will say what has changed since."""
    query = f"""SELECT 1 FROM notices WHERE home_id = ? AND subject_id = ? AND is_tried = 0
                AND news IN ({", ".join("?" * len(news))})"""
    return bool(await db.row(query, home_id, subject_id, *(each.value for each in news)))


async def set_tried(tx: Transaction, notice_id: int) -> None:
    await tx.execute("UPDATE notices SET is_tried = 1 WHERE id = ?", notice_id)


async def delete(tx: Transaction, notice_id: int) -> None:
    await tx.execute("DELETE FROM notices WHERE id = ?", notice_id)
