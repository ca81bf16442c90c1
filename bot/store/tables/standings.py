"""Each player's rating and record in a season's rated matches."""

from collections.abc import Collection, Mapping

from bot.model.players import Player
from bot.model.standings import Order, Season, Standing
from bot.store.database import Reader, Row, Transaction
from bot.store.tables.players import PLAYER_WIDTH, player_columns, read_player
from engine.rating import Rating

_COLUMNS = "rating, experience, wins, losses, pr"
_SORTS = {Order.RATING: ("rating", "DESC", ">"), Order.WINS: ("wins", "DESC", ">"), Order.SKILL: ("pr", "ASC", "<")}


async def current_season(db: Reader, guild_id: int) -> Season:
    return Season(guild_id, await db.value("SELECT max(number) FROM seasons WHERE guild_id = ?", guild_id) or 1)


async def start_season(tx: Transaction, season: Season, now: float) -> None:
    await tx.execute(
        "INSERT INTO seasons (guild_id, number, started_at) VALUES (?, ?, ?)", season.guild_id, season.number, now
    )


async def get(db: Reader, season: Season, player_id: int) -> Standing | None:
    row = await db.row(f"SELECT {_COLUMNS} FROM standings WHERE player_id = ? AND season = ?", player_id, season.number)
    return _read(row) if row else None


async def save(tx: Transaction, season: Season, table: Mapping[int, Standing]) -> None:
    """`table` is by player id. A stored PR is left as it is."""
    await tx.execute_many(
        """INSERT INTO standings (player_id, guild_id, season, rating, experience, wins, losses)
           VALUES (?, ?, ?, ?, ?, ?, ?)
           ON CONFLICT (player_id, season) DO UPDATE
           SET rating = excluded.rating, experience = excluded.experience,
               wins = excluded.wins, losses = excluded.losses""",
        (
            (key, season.guild_id, season.number, each.rating.points, each.rating.experience, each.wins, each.losses)
            for key, each in table.items()
        ),
    )


async def player_ids(db: Reader, season: Season) -> list[int]:
    query = "SELECT player_id FROM standings WHERE guild_id = ? AND season = ?"
    return [row[0] for row in await db.rows(query, season.guild_id, season.number)]


async def restate(tx: Transaction, season: Season, keys: Collection[int], table: Mapping[int, Standing]) -> None:
    """Make these players stand as in `table`. Those who are not in it, or have been forgotten, stand nowhere."""
    marks = ", ".join("?" * len(keys)) or "NULL"
    rows = await tx.rows(f"SELECT id FROM players WHERE id IN ({marks}) AND user_id IS NOT NULL", *keys)
    kept = {row[0]: table[row[0]] for row in rows if row[0] in table}
    await save(tx, season, kept)
    await tx.execute_many(
        "DELETE FROM standings WHERE player_id = ? AND season = ?",
        ((key, season.number) for key in keys if key not in kept),
    )


async def set_pr(tx: Transaction, season: Season, player_id: int, pr: float | None) -> None:
    await tx.execute("UPDATE standings SET pr = ? WHERE player_id = ? AND season = ?", pr, player_id, season.number)


async def delete(tx: Transaction, player_id: int) -> None:
    await tx.execute("DELETE FROM standings WHERE player_id = ?", player_id)


async def page(db: Reader, season: Season, order: Order, offset: int, limit: int) -> list[tuple[Player, Standing]]:
    column, direction, _ = _SORTS[order]
    rows = await db.rows(
        f"""SELECT {player_columns("p")}, {_COLUMNS} FROM standings s JOIN players p ON p.id = s.player_id
            WHERE s.guild_id = ? AND season = ? AND {column} IS NOT NULL
            ORDER BY {column} {direction}, player_id LIMIT ? OFFSET ?""",
        *(season.guild_id, season.number, limit, offset),
    )
    return [(read_player(row), _read(row[PLAYER_WIDTH:])) for row in rows]


async def rank(db: Reader, season: Season, order: Order, player_id: int, standing: Standing) -> int | None:
    """None if the player is not on that table."""
    column, _, better = _SORTS[order]
    value = {Order.RATING: standing.rating.points, Order.WINS: standing.wins, Order.SKILL: standing.pr}[order]
    if value is None:
        return None
    count = "SELECT count(*) FROM standings WHERE guild_id = ? AND season = ?"
    ahead: int = await db.value(
        f"SELECT ({count} AND {column} {better} ?) + ({count} AND {column} = ? AND player_id < ?)",
        *(season.guild_id, season.number, value) * 2,
        player_id,
    )
    return ahead + 1


def _read(row: Row) -> Standing:
    return Standing(Rating(row[0], row[1]), *row[2:])
