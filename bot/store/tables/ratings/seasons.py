"""Each server's seasons: their names, their ends and their champions."""

from bot.model.standings import Season, SeasonPlan, SeasonRecord
from bot.store.database import Reader, Transaction
from bot.store.shards import Shards
from bot.store.tables.players import PLAYER_WIDTH, player_columns, read_player
from engine.rating import RatingRules


async def current(db: Reader, home_id: int) -> Season:
    return Season(home_id, await db.value("SELECT max(number) FROM seasons WHERE home_id = ?", home_id) or 1)


async def get(db: Reader, season: Season) -> SeasonRecord:
    row = await db.row(
        f"""SELECT {player_columns("p")}, s.name, ends_at, channel_id, ended_in, start_rating, has_ramp
            FROM seasons s LEFT JOIN players p ON p.id = s.champion_id WHERE s.home_id = ? AND number = ?""",
        *(season.home_id, season.number),
    )
    if not row:
        return SeasonRecord(season.number)
    name, ends_at, channel_id, ended_in, start, has_ramp = row[PLAYER_WIDTH:]
    champion = read_player(row) if row[0] else None
    rules = RatingRules(start, bool(has_ramp))
    return SeasonRecord(season.number, SeasonPlan(name, ends_at), channel_id, champion, ended_in, rules)


async def is_stored(db: Reader, home_id: int) -> bool:
    """False while the server is in its first season, and nothing has been said of that."""
    return bool(await db.row("SELECT 1 FROM seasons WHERE home_id = ? LIMIT 1", home_id))


async def starts(db: Reader, home_id: int) -> list[float]:
    """Of each season from the second. The first reaches back without end."""
    rows = await db.rows("SELECT started_at FROM seasons WHERE home_id = ? AND number > 1 ORDER BY number", home_id)
    return [row[0] for row in rows]


async def save(tx: Transaction, home_id: int, record: SeasonRecord, now: float) -> None:
    await tx.execute(
        """INSERT INTO seasons
               (home_id, number, started_at, name, ends_at, channel_id, ended_in, champion_id, start_rating, has_ramp)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (home_id, number) DO UPDATE
           SET name = excluded.name, ends_at = excluded.ends_at, channel_id = excluded.channel_id,
               ended_in = excluded.ended_in, champion_id = excluded.champion_id,
               start_rating = excluded.start_rating, has_ramp = excluded.has_ramp, import_id = NULL""",
        *(home_id, record.number, now, record.plan.name, record.plan.ends_at, record.channel_id, record.ended_in),
        *(record.champion.id if record.champion else None, record.rules.start, int(record.rules.has_ramp)),
    )


async def ending(db: Reader, shards: Shards, now: float) -> list[Season]:
    """Those whose date has come, until that has been announced."""
    query = (
        f"SELECT home_id, number FROM seasons WHERE ends_at <= ? AND channel_id IS NOT NULL AND {shards.condition()}"
    )
    return [Season(*row) for row in await db.rows(query, now)]


async def propose(tx: Transaction, home_id: int, plan_id: int, plan: SeasonPlan) -> None:
    await tx.execute(
        """INSERT INTO servers (home_id, plan_id, plan_name, plan_ends_at) VALUES (?, ?, ?, ?)
           ON CONFLICT (home_id) DO UPDATE
           SET plan_id = excluded.plan_id, plan_name = excluded.plan_name, plan_ends_at = excluded.plan_ends_at""",
        *(home_id, plan_id, plan.name, plan.ends_at),
    )


async def proposed(db: Reader, home_id: int, plan_id: int) -> SeasonPlan | None:
    row = await db.row(
        "SELECT plan_name, plan_ends_at FROM servers WHERE home_id = ? AND plan_id = ?", home_id, plan_id
    )
    return SeasonPlan(*row) if row else None
