"""The rated matches that each player has lately left before their first play."""

from bot.store.database import Reader, Transaction


async def add(tx: Transaction, home_id: int, player_id: int, now: float, forget_before: float) -> None:
    await tx.execute("DELETE FROM call_offs WHERE player_id = ? AND made_at <= ?", player_id, forget_before)
    await tx.execute("INSERT INTO call_offs (player_id, home_id, made_at) VALUES (?, ?, ?)", player_id, home_id, now)


async def count_since(db: Reader, player_id: int, moment: float) -> int:
    return int(await db.value("SELECT count(*) FROM call_offs WHERE player_id = ? AND made_at > ?", player_id, moment))


async def delete_of(tx: Transaction, player_id: int) -> None:
    await tx.execute("DELETE FROM call_offs WHERE player_id = ?", player_id)
