"""Reminders' messages, until their buttons are off."""

from collections.abc import Iterable

from bot.model.tournaments import Call, Stage, Tournament
from bot.store.database import Reader, Transaction
from bot.store.shards import Shards


async def replace(tx: Transaction, event: Tournament, message_ids: Iterable[int]) -> None:
    """These take over from the tournament's earlier ones."""
    await tx.execute("UPDATE calls SET is_replaced = 1 WHERE tournament_id = ?", event.id)
    await tx.execute_many(
        """INSERT INTO calls (message_id, home_id, channel_id, tournament_id, stage) VALUES (?, ?, ?, ?, ?)
           ON CONFLICT (message_id) DO UPDATE SET is_replaced = 0""",
        ((each, event.venue.home_id, event.venue.channel_id, event.id, event.stage.value) for each in message_ids),
    )


async def over(db: Reader, shards: Shards) -> list[Call]:
    rows = await db.rows(
        f"""SELECT message_id, home_id, channel_id, tournament_id, stage FROM calls WHERE {shards.condition()}
            AND (is_replaced = 1 OR stage <> (SELECT t.stage FROM tournaments t WHERE t.id = tournament_id))"""
    )
    return [Call(row[0], row[1], row[2], row[3], Stage(row[4])) for row in rows]


async def delete(tx: Transaction, message_id: int) -> None:
    await tx.execute("DELETE FROM calls WHERE message_id = ?", message_id)
