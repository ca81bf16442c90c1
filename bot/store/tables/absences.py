"""When each player has been away."""

from bot.store.database import Reader, Transaction


async def begin(tx: Transaction, home_id: int, player_id: int, now: float, until: float) -> None:
    await tx.execute(
        "INSERT INTO absences (player_id, home_id, starts_at, ends_at) VALUES (?, ?, ?, ?)",
        player_id,
        home_id,
        now,
        until,
    )
    await tx.execute("UPDATE players SET away_until = ? WHERE id = ?", until, player_id)


async def end(tx: Transaction, player_id: int, now: float) -> None:
    await tx.execute("UPDATE absences SET ends_at = ? WHERE player_id = ? AND ends_at > ?", now, player_id, now)
    await tx.execute("UPDATE players SET away_until = 0 WHERE id = ?", player_id)


async def seconds_since(db: Reader, player_id: int, moment: float) -> float:
    rows = await db.rows(
        "SELECT starts_at, ends_at FROM absences WHERE player_id = ? AND ends_at > ?", player_id, moment
    )
    return float(sum(ends_at - max(starts_at, moment) for starts_at, ends_at in rows))


async def delete_of(tx: Transaction, player_id: int) -> None:
    await tx.execute("DELETE FROM absences WHERE player_id = ?", player_id)


async def is_away(db: Reader, player_id: int, now: float) -> bool:
    return bool(await db.row("SELECT 1 FROM players WHERE id = ? AND away_until > ?", player_id, now))
