"""Guests, and the aliases by which they are found. An alias goes on leading to a guest who is renamed or linked."""

import re

from bot.model.players import Guest
from bot.store.database import Reader, Transaction, Value
from bot.store.tables.players import PLAYER_WIDTH, player_columns, read_player

_SELECT = f"""SELECT {player_columns("p")}, {player_columns("holder")}
              FROM players p LEFT JOIN players holder ON holder.id = p.linked_to"""


async def insert(tx: Transaction, home_id: int, name: str, import_id: int | None = None) -> int:
    player_id: int = await tx.value(
        "INSERT INTO players (home_id, name, is_guest, import_id) VALUES (?, ?, 1, ?) RETURNING id",
        *(home_id, name, import_id),
    )
    return player_id


async def rename(tx: Transaction, player_id: int, name: str) -> None:
    """Their old names are kept only if a file has used them, and so may again."""
    await tx.execute("UPDATE players SET name = ? WHERE id = ?", name, player_id)
    await tx.execute("DELETE FROM aliases WHERE player_id = ? AND is_filed = 0", player_id)


async def add_alias(tx: Transaction, home_id: int, alias: str, player_id: int, *, is_filed: bool = False) -> None:
    """Unless it leads to someone else already."""
    await tx.execute(
        """INSERT INTO aliases (home_id, alias, player_id, is_filed) VALUES (?, ?, ?, ?)
           ON CONFLICT (home_id, alias) DO UPDATE SET is_filed = 1
           WHERE aliases.player_id = excluded.player_id AND excluded.is_filed = 1""",
        *(home_id, alias, player_id, int(is_filed)),
    )


async def get(db: Reader, home_id: int, player_id: int) -> Guest | None:
    return next(iter(await _select(db, "p.id = ? AND p.home_id = ?", player_id, home_id)), None)


async def by_alias(db: Reader, home_id: int, alias: str) -> Guest | None:
    condition = "p.id = (SELECT player_id FROM aliases WHERE home_id = ? AND alias = ?)"
    return next(iter(await _select(db, condition, home_id, alias)), None)


async def like(db: Reader, home_id: int, part: str, limit: int) -> list[Guest]:
    """Those with that in an alias: the unlinked first, and then the shortest names."""
    pattern = "%" + re.sub(r"[!%_]", r"!\g<0>", part) + "%"
    return await _select(
        db,
        "p.id IN (SELECT player_id FROM aliases WHERE home_id = ? AND alias LIKE ? ESCAPE '!')",
        *(home_id, pattern, limit),
        ending="ORDER BY p.is_guest DESC, length(p.name), p.id LIMIT ?",
    )


async def linked_to(db: Reader, player_id: int) -> list[Guest]:
    """Directly, or through others."""
    direct = await _select(db, "p.linked_to = ?", player_id)
    return [*direct, *[below for each in direct for below in await linked_to(db, each.player.id)]]


async def count(db: Reader, home_id: int) -> int:
    return int(await db.value("SELECT count(DISTINCT player_id) FROM aliases WHERE home_id = ?", home_id))


async def _select(db: Reader, condition: str, *values: Value, ending: str = "") -> list[Guest]:
    rows = await db.rows(
        f"{_SELECT} WHERE (p.is_guest = 1 OR p.linked_to IS NOT NULL) AND {condition} {ending}", *values
    )
    return [Guest(read_player(row), read_player(row[PLAYER_WIDTH:]) if row[PLAYER_WIDTH] else None) for row in rows]
