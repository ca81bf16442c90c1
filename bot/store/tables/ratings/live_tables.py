"""The leaderboard that stands in one of a server's channels, and whether it is up to date."""

from bot.model.standings import LiveTable
from bot.store.database import Reader, Transaction
from bot.store.shards import Shards


async def get(db: Reader, guild_id: int) -> LiveTable | None:
    query = "SELECT guild_id, channel_id, placed_id, message_id, version FROM leaderboards WHERE guild_id = ?"
    row = await db.row(query, guild_id)
    return LiveTable(*row) if row else None


async def place(tx: Transaction, guild_id: int, channel_id: int, placed_id: int) -> None:
    await tx.execute(
        """INSERT INTO leaderboards (guild_id, channel_id, placed_id, version, posted_version, posted_at)
           VALUES (?, ?, ?, 1, 0, 0)""",
        *(guild_id, channel_id, placed_id),
    )


async def remove(tx: Transaction, guild_id: int) -> None:
    await tx.execute("DELETE FROM leaderboards WHERE guild_id = ?", guild_id)


async def touch(tx: Transaction, guild_id: int) -> None:
    await tx.execute("UPDATE leaderboards SET version = version + 1 WHERE guild_id = ?", guild_id)


async def owed(db: Reader, shards: Shards, posted_by: float) -> list[int]:
    query = (
        f"SELECT guild_id FROM leaderboards WHERE posted_version < version AND posted_at <= ? AND {shards.condition()}"
    )
    return [row[0] for row in await db.rows(query, posted_by)]


async def set_posted(tx: Transaction, live_table: LiveTable, now: float) -> None:
    """Unless it has been placed afresh meanwhile."""
    await tx.execute(
        """UPDATE leaderboards SET message_id = ?, posted_version = ?, posted_at = ?
           WHERE guild_id = ? AND placed_id = ?""",
        *(live_table.message_id, live_table.version, now, live_table.guild_id, live_table.placed_id),
    )
