"""The homes that are no servers, and erasing a home of any kind."""

from bot.model.homes import BotDm, Home, PrivateChat, Server
from bot.store.database import Reader, Row, Transaction
from bot.store.tables import people

HOME_COLUMNS = "h.kind, h.guild_id"
"""With the home's id, what `read_home` takes. They come from `join_home`."""
_KINDS = {"chat": PrivateChat, "dm": BotDm}
_KIND_NAMES: dict[type[Home], str] = {kind: name for name, kind in _KINDS.items()}
_ERASED_MATCHES = 200
_TABLES = (
    "absences",
    "aliases",
    "imports",
    "call_offs",
    "calls",
    "challenges",
    "notices",
    "unlisted",
    "champion_roles",
    "reports",
    "leaderboards",
    "old_boards",
    "reratings",
    "standings",
    "rolls",
    "uploads",
    "seasons",
    "tournaments",
    "cards",
    "dailies",
    "allowed_channels",
    "players",
    "servers",
)


def join_home(table: str) -> str:
    return f"LEFT JOIN private_homes h ON h.id = {table}.home_id"


def read_home(home_id: int, row: Row) -> Home:
    kind, guild_id = row[:2]
    return _KINDS[kind](home_id, guild_id) if home_id < 0 else Server(home_id)


async def hold(tx: Transaction, home: Home, now: float) -> None:
    """Note that a private home is in use. Until `tx` ends, any other process that does so waits."""
    await tx.execute(
        """INSERT INTO private_homes (id, kind, guild_id, used_at) VALUES (?, ?, ?, ?)
           ON CONFLICT (id) DO UPDATE SET used_at = excluded.used_at""",
        *(home.id, _KIND_NAMES[type(home)], home.guild_id, now),
    )


async def unused_since(db: Reader, moment: float) -> list[int]:
    return [row[0] for row in await db.rows("SELECT id FROM private_homes WHERE used_at <= ?", moment)]


async def hold_if_unused_since(tx: Transaction, home_id: int, moment: float) -> bool:
    query = "UPDATE private_homes SET used_at = used_at WHERE id = ? AND used_at <= ? RETURNING id"
    return bool(await tx.rows(query, home_id, moment))


async def is_deserted(db: Reader, home_id: int) -> bool:
    """Whether it is a private home whose people have all been forgotten."""
    query = """SELECT 1 FROM private_homes h WHERE id = ?
               AND NOT EXISTS (SELECT 1 FROM players WHERE home_id = h.id AND user_id IS NOT NULL)"""
    return bool(await db.row(query, home_id))


async def erase_some(tx: Transaction, home_id: int) -> bool:
    """Delete a batch of a home's matches, or once those are gone, the rest of its rows. True if nothing is left."""
    erased = await tx.rows(
        "DELETE FROM matches WHERE id IN (SELECT id FROM matches WHERE home_id = ? LIMIT ?) RETURNING id",
        *(home_id, _ERASED_MATCHES),
    )
    if len(erased) == _ERASED_MATCHES:
        return False
    await people.delete_known_only_in(tx, home_id)
    for table in _TABLES:
        await tx.execute(f"DELETE FROM {table} WHERE home_id = ?", home_id)
    await tx.execute("DELETE FROM private_homes WHERE id = ?", home_id)
    return True
