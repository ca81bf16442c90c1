"""Seasons whose ratings must be worked out again."""

from bot.model.standings import Season
from bot.store.database import Reader, Transaction
from bot.store.shards import Shards


async def ask(tx: Transaction, season: Season) -> None:
    await tx.execute(
        """INSERT INTO reratings (home_id, season, voids) VALUES (?, ?, 1)
           ON CONFLICT (home_id, season) DO UPDATE SET voids = reratings.voids + 1""",
        season.home_id,
        season.number,
    )


async def voids(db: Reader, season: Season) -> int:
    """How many are not yet reflected in the season's ratings."""
    query = "SELECT voids FROM reratings WHERE home_id = ? AND season = ?"
    return await db.value(query, season.home_id, season.number) or 0


async def finish(tx: Transaction, season: Season, reflected: int) -> None:
    """Unless there have been more voids meanwhile."""
    await tx.execute(
        "DELETE FROM reratings WHERE home_id = ? AND season = ? AND voids = ?",
        season.home_id,
        season.number,
        reflected,
    )


async def every(db: Reader, shards: Shards) -> list[Season]:
    return [Season(*row) for row in await db.rows(f"SELECT home_id, season FROM reratings WHERE {shards.condition()}")]
