"""What each server's admins have chosen, and whether the bot is still in it."""

from bot.model.servers import Rules
from bot.store.database import Reader, Transaction
from bot.store.shards import Shards


async def rules(db: Reader, home_id: int) -> Rules:
    query = "SELECT always_threads, time_zone, rates_reports, language FROM servers WHERE home_id = ?"
    if not (chosen := await db.row(query, home_id)):
        return Rules()
    channels = await db.rows("SELECT channel_id FROM allowed_channels WHERE home_id = ?", home_id)
    return Rules(bool(chosen[0]), frozenset(row[0] for row in channels), chosen[1], bool(chosen[2]), chosen[3])


async def save_rules(tx: Transaction, home_id: int, chosen: Rules) -> None:
    await tx.execute(
        """INSERT INTO servers (home_id, always_threads, time_zone, rates_reports, language) VALUES (?, ?, ?, ?, ?)
           ON CONFLICT (home_id) DO UPDATE SET always_threads = excluded.always_threads,
               time_zone = excluded.time_zone, rates_reports = excluded.rates_reports, language = excluded.language""",
        home_id,
        int(chosen.always_threads),
        chosen.time_zone,
        int(chosen.rates_reports),
        chosen.language,
    )
    await tx.execute("DELETE FROM allowed_channels WHERE home_id = ?", home_id)
    await tx.execute_many(
        "INSERT INTO allowed_channels (home_id, channel_id) VALUES (?, ?)",
        ((home_id, channel_id) for channel_id in chosen.channels),
    )


async def set_left(tx: Transaction, home_id: int, left_at: float | None) -> None:
    await tx.execute(
        """INSERT INTO servers (home_id, left_at) VALUES (?, ?)
           ON CONFLICT (home_id) DO UPDATE SET left_at = excluded.left_at""",
        home_id,
        left_at,
    )


async def known(db: Reader, shards: Shards) -> set[int]:
    rows = await db.rows(
        f"""SELECT home_id FROM players WHERE {shards.condition()}
            UNION SELECT home_id FROM servers WHERE {shards.condition()}"""
    )
    return {row[0] for row in rows}


async def left(db: Reader, shards: Shards, before: float) -> set[int]:
    rows = await db.rows(f"SELECT home_id FROM servers WHERE left_at <= ? AND {shards.condition()}", before)
    return {row[0] for row in rows}
