"""What each server's admins have chosen, and whether the bot is still in it."""

from bot.model.servers import Rules
from bot.store.database import Reader, Transaction
from bot.store.shards import Shards

_ERASED_MATCHES = 200
_SERVER_TABLES = (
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


async def rules(db: Reader, guild_id: int) -> Rules:
    chosen = await db.row("SELECT always_threads, time_zone, rates_reports FROM servers WHERE guild_id = ?", guild_id)
    channels = await db.rows("SELECT channel_id FROM allowed_channels WHERE guild_id = ?", guild_id)
    return (
        Rules(bool(chosen[0]), frozenset(row[0] for row in channels), chosen[1], bool(chosen[2])) if chosen else Rules()
    )


async def save_rules(tx: Transaction, guild_id: int, chosen: Rules) -> None:
    await tx.execute(
        """INSERT INTO servers (guild_id, always_threads, time_zone, rates_reports) VALUES (?, ?, ?, ?)
           ON CONFLICT (guild_id) DO UPDATE SET always_threads = excluded.always_threads,
               time_zone = excluded.time_zone, rates_reports = excluded.rates_reports""",
        guild_id,
        int(chosen.always_threads),
        chosen.time_zone,
        int(chosen.rates_reports),
    )
    await tx.execute("DELETE FROM allowed_channels WHERE guild_id = ?", guild_id)
    await tx.execute_many(
        "INSERT INTO allowed_channels (guild_id, channel_id) VALUES (?, ?)",
        ((guild_id, channel_id) for channel_id in chosen.channels),
    )


async def set_left(tx: Transaction, guild_id: int, left_at: float | None) -> None:
    await tx.execute(
        """INSERT INTO servers (guild_id, left_at) VALUES (?, ?)
           ON CONFLICT (guild_id) DO UPDATE SET left_at = excluded.left_at""",
        guild_id,
        left_at,
    )


async def known(db: Reader, shards: Shards) -> set[int]:
    rows = await db.rows(
        f"""SELECT guild_id FROM players WHERE {shards.condition()}
            UNION SELECT guild_id FROM servers WHERE {shards.condition()}"""
    )
    return {row[0] for row in rows}


async def left(db: Reader, shards: Shards, before: float) -> set[int]:
    rows = await db.rows(f"SELECT guild_id FROM servers WHERE left_at <= ? AND {shards.condition()}", before)
    return {row[0] for row in rows}


async def erase_some(tx: Transaction, guild_id: int) -> None:
    """Delete a batch of a server's matches, or once those are gone, the rest of its rows."""
    erased = await tx.rows(
        "DELETE FROM matches WHERE id IN (SELECT id FROM matches WHERE guild_id = ? LIMIT ?) RETURNING id",
        guild_id,
        _ERASED_MATCHES,
    )
    if len(erased) < _ERASED_MATCHES:
        for table in _SERVER_TABLES:
            await tx.execute(f"DELETE FROM {table} WHERE guild_id = ?", guild_id)
