"""Guests, and the aliases by which they are found. An alias goes on leading to a guest who is renamed or linked."""

import re

from bot.model.players import Guest
from bot.store.database import Reader, Transaction, Value
from bot.store.tables.players import PLAYER_WIDTH, player_columns, read_player

ID_MARK = "\t"
"""It begins an alias that is an id. No name has one."""
_SELECT = f"""SELECT {player_columns("p")}, {player_columns("holder")}
              FROM players p LEFT JOIN players holder ON holder.id = p.linked_to"""


async def insert(tx: Transaction, guild_id: int, name: str, import_id: int | None = None) -> int:
    player_id: int = await tx.value(
        "INSERT INTO players (guild_id, name, is_guest, import_id) VALUES (?, ?, 1, ?) RETURNING id",
        *(guild_id, name, import_id),
    )
    return player_id


async def rename(tx: Transaction, player_id: int, name: str) -> None:
    """Their old names are kept only if a file has used them, and so may again."""
    await tx.execute("UPDATE players SET name = ? WHERE id = ?", name, player_id)
    await tx.execute(
        """DELETE FROM aliases WHERE player_id = ?
           AND NOT EXISTS (SELECT 1 FROM results WHERE player_id = ? AND import_id IS NOT NULL)""",
        *(player_id, player_id),
    )


async def add_alias(tx: Transaction, guild_id: int, alias: str, player_id: int) -> None:
    """Unless it leads to someone already."""
    await tx.execute(
        "INSERT INTO aliases (guild_id, alias, player_id) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
        *(guild_id, alias, player_id),
    )


async def get(db: Reader, guild_id: int, player_id: int) -> Guest | None:
    return next(iter(await _select(db, "p.id = ? AND p.guild_id = ?", player_id, guild_id)), None)


async def by_alias(db: Reader, guild_id: int, alias: str) -> Guest | None:
    condition = "p.id = (SELECT player_id FROM aliases WHERE guild_id = ? AND alias = ?)"
    return next(iter(await _select(db, condition, guild_id, alias)), None)


async def like(db: Reader, guild_id: int, part: str, limit: int) -> list[Guest]:
    """Those with that in an alias: the unlinked first, and then the shortest names."""
    pattern = "%" + re.sub(r"[!%_]", r"!\g<0>", part) + "%"
    return await _select(
        db,
        "p.id IN (SELECT player_id FROM aliases WHERE guild_id = ? AND alias LIKE ? ESCAPE '!' AND alias NOT LIKE ?)",
        *(guild_id, pattern, f"{ID_MARK}%", limit),
        ending="ORDER BY p.is_guest DESC, length(p.name), p.id LIMIT ?",
    )


async def linked_to(db: Reader, player_id: int) -> list[Guest]:
    """Directly, or through others."""
    found = await _select(db, "p.linked_to = ?", player_id)
    for each in found:
        found += await _select(db, "p.linked_to = ?", each.player.id)
    return found


async def count(db: Reader, guild_id: int) -> int:
    return int(await db.value("SELECT count(DISTINCT player_id) FROM aliases WHERE guild_id = ?", guild_id))


async def _select(db: Reader, condition: str, *values: Value, ending: str = "") -> list[Guest]:
    rows = await db.rows(
        f"{_SELECT} WHERE (p.is_guest = 1 OR p.linked_to IS NOT NULL) AND {condition} {ending}", *values
    )
    return [Guest(read_player(row), read_player(row[PLAYER_WIDTH:]) if row[PLAYER_WIDTH] else None) for row in rows]
