"""Finished matches, as each of their players saw them."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass, fields

from bot.store.database import Reader, Transaction


@dataclass(frozen=True, slots=True)
class Result:
    match_id: int
    player_id: int
    guild_id: int
    opponent_id: int
    won: int
    length: int
    finished_at: float
    rating_before: float | None = None
    rating_after: float | None = None


_COLUMNS = ", ".join(field.name for field in fields(Result))


async def insert(tx: Transaction, results: Iterable[Result]) -> None:
    places = ", ".join("?" for _ in fields(Result))
    await tx.execute_many(f"INSERT INTO results ({_COLUMNS}) VALUES ({places})", map(astuple, results))


async def of_match(db: Reader, match_id: int) -> list[Result]:
    """The winner's first; empty if the match has no result."""
    rows = await db.rows(f"SELECT {_COLUMNS} FROM results WHERE match_id = ? ORDER BY won DESC", match_id)
    return [Result(*row) for row in rows]


async def latest_of(db: Reader, player_id: int, limit: int) -> list[Result]:
    """The newest first."""
    rows = await db.rows(
        f"""SELECT {_COLUMNS} FROM results WHERE player_id = ? AND void = 0
            ORDER BY finished_at DESC, match_id DESC LIMIT ?""",
        player_id,
        limit,
    )
    return [Result(*row) for row in rows]


async def tally(db: Reader, player_id: int, opponent_id: int) -> tuple[int, int]:
    """The player's wins and losses against one opponent."""
    [(played, wins)] = await db.rows(
        "SELECT count(*), coalesce(sum(won), 0) FROM results WHERE player_id = ? AND opponent_id = ? AND void = 0",
        player_id,
        opponent_id,
    )
    return wins, played - wins


async def void(tx: Transaction, match_id: int) -> bool:
    """False if the match has no result that still counts."""
    return bool(await tx.rows("UPDATE results SET void = 1 WHERE match_id = ? AND void = 0 RETURNING won", match_id))


async def rated_in(db: Reader, guild_id: int) -> list[Result]:
    """In the order that they were rated, each winner before their loser."""
    rows = await db.rows(
        f"""SELECT {_COLUMNS} FROM results WHERE guild_id = ? AND void = 0 AND rating_after IS NOT NULL
            ORDER BY finished_at, match_id, won DESC""",
        guild_id,
    )
    return [Result(*row) for row in rows]


async def set_ratings(tx: Transaction, results: Iterable[Result]) -> None:
    await tx.execute_many(
        "UPDATE results SET rating_before = ?, rating_after = ? WHERE match_id = ? AND player_id = ?",
        ((each.rating_before, each.rating_after, each.match_id, each.player_id) for each in results),
    )
