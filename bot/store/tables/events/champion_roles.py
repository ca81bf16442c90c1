"""Each server's champion's role, and who wears it."""

from bot.model.tournaments import ChampionRole
from bot.store.database import Reader, Transaction
from bot.store.shards import Shards


async def get(db: Reader, home_id: int) -> ChampionRole | None:
    row = await db.row(
        "SELECT role_id, chooser_id, is_told, holder_id, owed_for FROM champion_roles WHERE home_id = ?", home_id
    )
    return ChampionRole(home_id, row[0], row[1], bool(row[2]), row[3], row[4]) if row else None


async def save(tx: Transaction, role: ChampionRole) -> None:
    await delete(tx, role.home_id)
    await tx.execute(
        """INSERT INTO champion_roles (home_id, role_id, chooser_id, is_told, holder_id, owed_for)
           VALUES (?, ?, ?, ?, ?, ?)""",
        *(role.home_id, role.role_id, role.chooser_id, int(role.is_told), role.holder_id, role.owed_for),
    )


async def delete(tx: Transaction, home_id: int) -> None:
    await tx.execute("DELETE FROM champion_roles WHERE home_id = ?", home_id)


async def owe(tx: Transaction, home_id: int, tournament_id: int) -> None:
    await tx.execute("UPDATE champion_roles SET owed_for = ? WHERE home_id = ?", tournament_id, home_id)


async def owed(db: Reader, shards: Shards) -> list[int]:
    rows = await db.rows(f"SELECT home_id FROM champion_roles WHERE owed_for IS NOT NULL AND {shards.condition()}")
    return [row[0] for row in rows]
