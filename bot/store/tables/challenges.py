"""Challenges. One that has met its fate is closed once its message says so, and a while later deleted."""

from dataclasses import replace

from bot.model.challenges import Challenge, Fate
from bot.model.terms import Terms, Venue
from bot.store.database import Reader, Row, Transaction, Value
from bot.store.shards import Shards
from bot.store.tables.homes import HOME_COLUMNS, join_home, read_home
from bot.store.tables.players import PLAYER_WIDTH, player_columns, read_player
from engine.clock import Pace
from engine.color import ByColor


async def insert(tx: Transaction, challenge: Challenge) -> int:
    challenge_id: int = await tx.value(
        """INSERT INTO challenges
               (home_id, channel_id, parent_id, challenger_id, opponent_id, length, rated, pace, thread, expires_at,
                challenger_series, opponent_series, suggest_at, tournament_id)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id""",
        challenge.venue.home_id,
        challenge.venue.channel_id,
        challenge.venue.threads_in,
        challenge.challenger.id,
        challenge.opponent.id if challenge.opponent else None,
        challenge.terms.length,
        int(challenge.terms.rated),
        challenge.terms.pace.value,
        int(challenge.thread),
        challenge.expires_at,
        *challenge.series.both,
        challenge.suggest_at,
        challenge.tournament_id,
    )
    return challenge_id


async def set_shown(tx: Transaction, challenge_id: int, message_id: int | None) -> None:
    """Its message has just been given buttons. If it ended meanwhile, they must come off again."""
    await tx.execute("UPDATE challenges SET message_id = ?, is_closed = 0 WHERE id = ?", message_id, challenge_id)


async def set_expiry(tx: Transaction, challenge: Challenge) -> None:
    await tx.execute("UPDATE challenges SET expires_at = ? WHERE id = ?", challenge.expires_at, challenge.id)


async def end_suggesting(tx: Transaction, challenge_id: int) -> None:
    await tx.execute("UPDATE challenges SET suggest_at = NULL WHERE id = ?", challenge_id)


async def set_fate(tx: Transaction, challenge: Challenge, fate: Fate, match_id: int | None = None) -> Challenge:
    await tx.execute("UPDATE challenges SET fate = ?, match_id = ? WHERE id = ?", fate.value, match_id, challenge.id)
    return replace(challenge, fate=fate, match_id=match_id)


async def get(db: Reader, challenge_id: int) -> Challenge | None:
    return next(iter(await _select(db, "c.id = ?", challenge_id)), None)


async def open_in(db: Reader, channel_id: int, now: float) -> list[Challenge]:
    return await _select(db, "c.channel_id = ? AND c.expires_at > ? AND c.fate IS NULL", channel_id, now)


async def open_to(db: Reader, home_id: int, user_id: int, now: float) -> list[Challenge]:
    """Those in the server that the user has made, or may accept."""
    condition = (
        "c.home_id = ? AND c.expires_at > ? AND c.fate IS NULL AND (b.id IS NULL OR ? IN (a.user_id, b.user_id))"
    )
    return await _select(db, condition, home_id, now, user_id)


async def open_by(db: Reader, player_id: int, now: float) -> list[Challenge]:
    return await _select(db, "c.challenger_id = ? AND c.expires_at > ? AND c.fate IS NULL", player_id, now)


async def expire_involving(tx: Transaction, player_id: int) -> None:
    """Not deleted at once, so that the sweep closes their messages."""
    await tx.execute(
        "UPDATE challenges SET expires_at = 0 WHERE challenger_id = ? OR opponent_id = ?", player_id, player_id
    )


async def lapsed_in(db: Reader, channel_id: int) -> list[Challenge]:
    return await _select(db, "c.channel_id = ? AND c.fate IS NOT NULL", channel_id)


async def due(db: Reader, shards: Shards, now: float) -> list[int]:
    """To be closed, to be deleted, or to suggest the computer."""
    rows = await db.rows(
        f"""SELECT id FROM challenges WHERE {shards.condition()}
                AND ((fate IS NOT NULL AND is_closed = 0) OR expires_at <= ? OR (fate IS NULL AND suggest_at <= ?))
            ORDER BY id""",
        *(now, now),
    )
    return [row[0] for row in rows]


async def close(tx: Transaction, challenge: Challenge, fate: Fate, kept_until: float) -> None:
    """Unless it has been found to have another message."""
    await tx.execute(
        """UPDATE challenges SET is_closed = 1, fate = ?, expires_at = ?
           WHERE id = ? AND (message_id IS NULL OR message_id = ?)""",
        *(fate.value, kept_until, challenge.id, challenge.message_id),
    )


async def delete_if_past(tx: Transaction, challenge_id: int, now: float) -> None:
    await tx.execute("DELETE FROM challenges WHERE id = ? AND is_closed = 1 AND expires_at <= ?", challenge_id, now)


async def expired_in_private(db: Reader, now: float) -> list[int]:
    """One that was accepted stays while its match does, since its buttons may still be on show."""
    rows = await db.rows(
        """SELECT id FROM challenges c WHERE +home_id < 0 AND expires_at <= ?
               AND NOT EXISTS (SELECT 1 FROM matches WHERE id = c.match_id AND finished_at IS NULL)""",
        now,
    )
    return [row[0] for row in rows]


async def delete(tx: Transaction, challenge_id: int) -> None:
    await tx.execute("DELETE FROM challenges WHERE id = ?", challenge_id)


async def _select(db: Reader, condition: str, *values: Value) -> list[Challenge]:
    rows = await db.rows(
        f"""SELECT {player_columns("a")}, {player_columns("b")}, c.id, c.home_id, c.channel_id, c.parent_id,
                   c.message_id, c.length, c.rated, c.pace, c.thread, c.expires_at, c.fate, c.match_id,
                   c.challenger_series, c.opponent_series, c.suggest_at, c.tournament_id, coalesce(t.allows_away, 1),
                   {HOME_COLUMNS}
            FROM challenges c {join_home("c")}
            JOIN players a ON a.id = c.challenger_id
            LEFT JOIN players b ON b.id = c.opponent_id
            LEFT JOIN tournaments t ON t.id = c.tournament_id
            WHERE {condition}""",
        *values,
    )
    return sorted(map(_read, rows), key=lambda challenge: challenge.id)


def _read(row: Row) -> Challenge:
    key, home_id, channel, parent, message, length, rated, pace, thread, expires_at, fate, match_id = row[
        2 * PLAYER_WIDTH : -7
    ]
    *series, suggest_at, tournament_id, allows_away = row[-7:-2]
    opponent = None if row[PLAYER_WIDTH] is None else read_player(row[PLAYER_WIDTH:])
    terms = Terms(length, bool(rated), Pace(pace), allows_away=bool(allows_away))
    return Challenge(
        key,
        Venue(read_home(home_id, row[-2:]), channel, parent),
        message,
        read_player(row),
        opponent,
        terms,
        bool(thread),
        expires_at,
        fate and Fate(fate),
        match_id,
        ByColor(*series),
        suggest_at,
        tournament_id,
    )
