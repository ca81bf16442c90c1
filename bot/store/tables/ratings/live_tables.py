"""The leaderboard that stands in one of a server's channels, and whether it is up to date."""

from bot.model.standings import LiveTable
from bot.store.database import Reader, Transaction
from bot.store.shards import Shards


async def get(db: Reader, home_id: int) -> LiveTable | None:
    query = "SELECT home_id, channel_id, placed_id, message_id, version FROM leaderboards WHERE home_id = ?"
    row = await db.row(query, home_id)
    return LiveTable(*row) if row else None


async def place(tx: Transaction, home_id: int, channel_id: int, placed_id: int) -> None:
    await tx.execute(
        """INSERT INTO leaderboards (home_id, channel_id, placed_id, version, posted_version, posted_at)
           VALUES (?, ?, ?, 1, 0, 0)""",
        *(home_id, channel_id, placed_id),
    )


async def remove(tx: Transaction, home_id: int) -> None:
    await tx.execute("DELETE FROM leaderboards WHERE home_id = ?", home_id)


async def touch(tx: Transaction, home_id: int) -> None:
    await tx.execute("UPDATE leaderboards SET version = version + 1 WHERE home_id = ?", home_id)


async def owed(db: Reader, shards: Shards, posted_by: float) -> list[int]:
    query = (
        f"SELECT home_id FROM leaderboards WHERE posted_version < version AND posted_at <= ? AND {shards.condition()}"
    )
    return [row[0] for row in await db.rows(query, posted_by)]


async def set_posted(tx: Transaction, live_table: LiveTable, now: float) -> None:
    """Unless it has been placed afresh meanwhile."""
    await tx.execute(
        """UPDATE leaderboards SET message_id = ?, posted_version = ?, posted_at = ?
           WHERE home_id = ? AND placed_id = ?""",
        *(live_table.message_id, live_table.version, now, live_table.home_id, live_table.placed_id),
    )
