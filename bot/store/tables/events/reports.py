"""Reported results that wait to be confirmed. Ids are never reused, so an old button confirms no other."""

from bot.model.results import Report
from bot.store.database import Reader, Transaction, Value
from bot.store.shards import Shards
from bot.store.tables.players import PLAYER_WIDTH, player_columns, read_player


async def insert(tx: Transaction, new: Report) -> int:
    report_id: int = await tx.value(
        """INSERT INTO reports
               (guild_id, reporter_id, winner_id, loser_id, length, loser_score, rated, tournament_id, expires_at)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id""",
        *(new.guild_id, new.reporter_id, new.winner.id, new.loser.id, new.length, new.loser_score),
        *(int(new.rated), new.tournament_id, new.expires_at),
    )
    return report_id


async def get(db: Reader, report_id: int, now: float) -> Report | None:
    return next(iter(await _select(db, now, "r.id = ?", report_id)), None)


async def made_by(db: Reader, player_id: int, now: float) -> list[Report]:
    return await _select(db, now, "r.reporter_id = ?", player_id)


async def delete(tx: Transaction, report_id: int) -> None:
    await tx.execute("DELETE FROM reports WHERE id = ?", report_id)


async def delete_involving(tx: Transaction, player_id: int) -> None:
    await tx.execute("DELETE FROM reports WHERE ? IN (winner_id, loser_id)", player_id)


async def expired(db: Reader, shards: Shards, now: float) -> list[int]:
    return [
        row[0] for row in await db.rows(f"SELECT id FROM reports WHERE expires_at <= ? AND {shards.condition()}", now)
    ]


async def _select(db: Reader, now: float, condition: str, *values: Value) -> list[Report]:
    rows = await db.rows(
        f"""SELECT {player_columns("w")}, {player_columns("l")},
                   r.id, r.guild_id, r.reporter_id, r.length, r.loser_score, r.rated, r.tournament_id, r.expires_at
            FROM reports r JOIN players w ON w.id = r.winner_id JOIN players l ON l.id = r.loser_id
            WHERE r.expires_at > ? AND {condition} ORDER BY r.id""",
        now,
        *values,
    )
    found = []
    for row in rows:
        key, guild_id, reporter_id, length, score, rated, tournament_id, expires_at = row[2 * PLAYER_WIDTH :]
        winner, loser = read_player(row), read_player(row[PLAYER_WIDTH:])
        found.append(
            Report(key, guild_id, reporter_id, winner, loser, length, score, bool(rated), tournament_id, expires_at)
        )
    return found
