"""Each player's rating and record in a season's rated matches."""

from collections.abc import Collection, Mapping

from bot.model.players import Player
from bot.model.standings import PROVISIONAL_MATCHES, PROVISIONAL_OPPONENTS, Order, Season, Standing
from bot.store.database import Reader, Row, Transaction, Value
from bot.store.tables.players import PLAYER_WIDTH, player_columns, read_player
from bot.store.tables.ratings.results import OPPONENT
from engine.rating import Rating

_COLUMNS = "rating, experience, wins, losses, pr, ranked"
_SORTS = {Order.RATING: "ranked DESC, rating DESC", Order.WINS: "wins DESC", Order.SKILL: "pr"}
_IN_SEASON = "FROM standings WHERE home_id = ? AND season = ?"
_COUNTED = """FROM results r WHERE player_id = ? AND season = ? AND void = 0 AND rating_after IS NOT NULL
              AND (early = 0 OR (SELECT rating_after > rating_before FROM results
                                 WHERE match_id = r.match_id AND won = 1))"""


async def get(db: Reader, season: Season, player_id: int) -> Standing | None:
    row = await db.row(f"SELECT {_COLUMNS} FROM standings WHERE player_id = ? AND season = ?", player_id, season.number)
    return _read(row) if row else None


async def save(tx: Transaction, season: Season, table: Mapping[int, Standing]) -> None:
    """`table` is by player id. A stored PR is left as it is."""
    await tx.execute_many(
        """INSERT INTO standings (player_id, home_id, season, rating, experience, wins, losses)
           VALUES (?, ?, ?, ?, ?, ?, ?)
           ON CONFLICT (player_id, season) DO UPDATE
           SET rating = excluded.rating, experience = excluded.experience,
               wins = excluded.wins, losses = excluded.losses""",
        (
            (key, season.home_id, season.number, each.rating.points, each.rating.experience, each.wins, each.losses)
            for key, each in table.items()
        ),
    )


async def player_ids(db: Reader, season: Season) -> list[int]:
    query = "SELECT player_id FROM standings WHERE home_id = ? AND season = ?"
    return [row[0] for row in await db.rows(query, season.home_id, season.number)]


async def restate(tx: Transaction, season: Season, keys: Collection[int], table: Mapping[int, Standing]) -> None:
    """Make these players stand as in `table`. Those who are not in it, unlisted or forgotten stand nowhere."""
    marks = ", ".join("?" * len(keys)) or "NULL"
    rows = await tx.rows(
        f"""SELECT id FROM players WHERE id IN ({marks}) AND (user_id IS NOT NULL OR is_guest = 1)
            AND NOT EXISTS (SELECT 1 FROM unlisted WHERE player_id = players.id AND season = ?)""",
        *(*keys, season.number),
    )
    kept = {row[0]: table[row[0]] for row in rows if row[0] in table}
    await save(tx, season, kept)
    await tx.execute_many(
        "DELETE FROM standings WHERE player_id = ? AND season = ?",
        ((key, season.number) for key in keys if key not in kept),
    )
    await qualify(tx, season, kept)


async def unlist(tx: Transaction, season: Season, player_id: int) -> None:
    await tx.execute(
        "INSERT INTO unlisted (player_id, season, home_id) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
        *(player_id, season.number, season.home_id),
    )
    await restate(tx, season, [player_id], {})


async def unlisted(db: Reader, season: Season) -> set[int]:
    query = "SELECT player_id FROM unlisted WHERE home_id = ? AND season = ?"
    return {row[0] for row in await db.rows(query, season.home_id, season.number)}


async def relist(tx: Transaction, season: Season, player_id: int) -> None:
    await tx.execute("DELETE FROM unlisted WHERE player_id = ? AND season = ?", player_id, season.number)


async def keep_place(tx: Transaction, season: Season, player_id: int) -> None:
    """Give the player a blank line if they have none and may have one, for the season's next rating to fill in."""
    if not await get(tx, season, player_id):
        await restate(tx, season, [player_id], {player_id: Standing()})


async def set_pr(tx: Transaction, season: Season, player_id: int, pr: float | None) -> None:
    await tx.execute("UPDATE standings SET pr = ? WHERE player_id = ? AND season = ?", pr, player_id, season.number)


async def delete(tx: Transaction, player_id: int) -> list[Season]:
    """Gives the seasons that the player stood in."""
    return [
        Season(*row)
        for row in await tx.rows("DELETE FROM standings WHERE player_id = ? RETURNING home_id, season", player_id)
    ]


async def of_player(db: Reader, player_id: int) -> dict[int, Standing]:
    """By season, the newest first."""
    rows = await db.rows(
        f"SELECT season, {_COLUMNS} FROM standings WHERE player_id = ? ORDER BY season DESC", player_id
    )
    return {row[0]: _read(row[1:]) for row in rows}


async def qualify(tx: Transaction, season: Season, keys: Collection[int]) -> None:
    """Work out again whether these players are provisional. In a small season, a newcomer changes that for all."""
    await tx.execute_many(
        f"""UPDATE standings SET reach = CASE
                WHEN (SELECT count(*) FROM (SELECT 1 {_COUNTED} LIMIT {PROVISIONAL_MATCHES}) AS few)
                    < {PROVISIONAL_MATCHES} THEN 0
                ELSE (SELECT count(*)
                      FROM (SELECT DISTINCT {OPPONENT} {_COUNTED} LIMIT {PROVISIONAL_OPPONENTS}) AS met)
            END WHERE player_id = ? AND season = ?""",
        ((key, season.number) * 3 for key in keys),
    )
    some = await tx.rows(
        f"SELECT player_id {_IN_SEASON} LIMIT ?", season.home_id, season.number, PROVISIONAL_OPPONENTS + 2
    )
    needed = max(1, min(PROVISIONAL_OPPONENTS, len(some) - 1))
    await tx.execute_many(
        "UPDATE standings SET ranked = CASE WHEN reach < ? THEN 0 ELSE 1 END WHERE player_id = ? AND season = ?",
        ((needed, key, season.number) for key in {*keys, *(row[0] for row in some)}),
    )


async def page(db: Reader, season: Season, order: Order, offset: int, limit: int) -> list[tuple[Player, Standing]]:
    rows = await db.rows(
        f"""SELECT {player_columns("p")}, {_COLUMNS} FROM standings s JOIN players p ON p.id = s.player_id
            WHERE s.home_id = ? AND season = ? {"AND pr IS NOT NULL" if order is Order.SKILL else ""}
            ORDER BY {_SORTS[order]}, player_id LIMIT ? OFFSET ?""",
        *(season.home_id, season.number, limit, offset),
    )
    return [(read_player(row), _read(row[PLAYER_WIDTH:])) for row in rows]


async def rank(db: Reader, season: Season, order: Order, standing: Standing) -> int | None:
    """Equals share one, and ratings are equal if they round alike. None if the player is not on that table."""
    ranked = int(standing.is_ranked)
    ahead: list[tuple[str, tuple[Value, ...]]] = []
    if order is Order.RATING:
        ahead = [("ranked > ?", (ranked,)), ("ranked = ? AND rating >= ?", (ranked, standing.shown_points + 0.5))]
    elif order is Order.WINS:
        ahead = [("wins > ?", (standing.wins,))]
    elif standing.pr is not None:
        ahead = [("pr < ?", (standing.pr,))]
    if not ahead:
        return None
    counts = " + ".join(f"(SELECT count(*) {_IN_SEASON} AND {condition})" for condition, _ in ahead)
    values = [value for _, own in ahead for value in (season.home_id, season.number, *own)]
    return int(await db.value(f"SELECT {counts}", *values)) + 1


def _read(row: Row) -> Standing:
    points, experience, wins, losses, pr, ranked = row
    return Standing(Rating(points, experience), wins, losses, pr, bool(ranked))
