"""Reported results that wait to be confirmed. Ids are never reused, so an old button confirms no other."""

from datetime import date

from bot.model.results import Report
from bot.store.database import Reader, Row, Transaction, Value
from bot.store.shards import Shards
from bot.store.tables.players import PLAYER_WIDTH, player_columns, read_player


async def insert(tx: Transaction, new: Report) -> int:
    report_id: int = await tx.value(
        """INSERT INTO reports
               (home_id, reporter_id, winner_id, loser_id, length, loser_score, rated, tournament_id, expires_at,
                is_correction, replaces_id, by_organiser, played_on, round)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id""",
        *(new.home_id, new.reporter_id, new.winner.id, new.loser.id, new.length, new.loser_score),
        *(int(new.rated), new.tournament_id, new.expires_at),
        *(int(new.is_correction), new.replaces_id, int(new.by_organiser)),
        *(new.played_on.isoformat() if new.played_on else None, new.round),
    )
    return report_id


async def get(db: Reader, report_id: int) -> Report | None:
    return next(iter(await _select(db, "r.id = ?", report_id)), None)


async def made_by(db: Reader, player_id: int, now: float) -> list[Report]:
    """Those that still wait."""
    return await _select(db, "r.reporter_id = ? AND r.is_replaced = 0 AND r.expires_at > ?", player_id, now)


async def set_shown(tx: Transaction, report_id: int, channel_id: int, message_id: int) -> None:
    await tx.execute(
        "UPDATE reports SET channel_id = ?, message_id = ? WHERE id = ?", channel_id, message_id, report_id
    )


async def set_replaced(tx: Transaction, report_id: int) -> None:
    await tx.execute("UPDATE reports SET is_replaced = 1 WHERE id = ?", report_id)


async def delete(tx: Transaction, report_id: int) -> None:
    await tx.execute("DELETE FROM reports WHERE id = ?", report_id)


async def expire_involving(tx: Transaction, player_id: int) -> None:
    """Not deleted at once, so that the sweep closes their messages."""
    await tx.execute("UPDATE reports SET expires_at = 0 WHERE ? IN (winner_id, loser_id)", player_id)


async def hand_over(tx: Transaction, guest_id: int, holder_id: int) -> None:
    """With a link. One between the two lapses."""
    for own, other in (("winner_id", "loser_id"), ("loser_id", "winner_id")):
        await tx.execute(
            f"UPDATE reports SET {own} = ? WHERE {own} = ? AND {other} <> ?", holder_id, guest_id, holder_id
        )
    await expire_involving(tx, guest_id)


async def ended(db: Reader, shards: Shards, now: float) -> list[int]:
    """One that was replaced while it was being posted is left until its message is known."""
    condition = "(expires_at <= ? OR (is_replaced = 1 AND message_id IS NOT NULL))"
    return [row[0] for row in await db.rows(f"SELECT id FROM reports WHERE {condition} AND {shards.condition()}", now)]


async def _select(db: Reader, condition: str, *values: Value) -> list[Report]:
    rows = await db.rows(
        f"""SELECT {player_columns("w")}, {player_columns("l")},
                   r.id, r.home_id, r.reporter_id, r.length, r.loser_score, r.rated, r.tournament_id, r.expires_at,
                   r.channel_id, r.message_id, r.is_replaced, r.is_correction, r.replaces_id, r.by_organiser,
                   r.played_on, r.round
            FROM reports r JOIN players w ON w.id = r.winner_id JOIN players l ON l.id = r.loser_id
            WHERE {condition} ORDER BY r.id""",
        *values,
    )
    return list(map(_read, rows))


def _read(row: Row) -> Report:
    winner, loser, own = read_player(row), read_player(row[PLAYER_WIDTH:]), row[2 * PLAYER_WIDTH :]
    key, home_id, reporter_id, length, score, rated, tournament_id, expires_at, channel_id, message_id = own[:10]
    is_replaced, is_correction, replaces_id, by_organiser, played_on, number = own[10:]
    terms, shown = (length, score, bool(rated), tournament_id), (channel_id, message_id, bool(is_replaced))
    correcting = bool(is_correction), replaces_id, bool(by_organiser)
    day = date.fromisoformat(played_on) if played_on else None
    return Report(key, home_id, reporter_id, winner, loser, *terms, expires_at, *shown, *correcting, day, number)
