"""Tournaments, each read and written whole: with its entrants and its fixtures."""

import json

from bot.model.terms import Terms, Venue
from bot.model.tournaments import Entrant, Pairing, Stage, Tournament
from bot.store.database import Reader, Row, Transaction, Value
from bot.store.shards import Shards
from bot.store.tables.players import player_columns, read_player
from engine.clock import Pace
from engine.events.catalogue import FORMATS
from engine.events.field import Fixture

_ACTIVE = "stage IN ('sign-up', 'running')"
_PAIRING = "round, slot, first_seed, second_seed, decided, winner_seed, match_id, ruled"


async def insert(tx: Transaction, new: Tournament) -> int:
    cells = _changing(new) | {
        "guild_id": new.venue.guild_id,
        "name": new.name,
        "format": new.format.name,
        "choices": json.dumps(vars(new.format)),
        "length": new.terms.length,
        "pace": new.terms.pace.value,
        "allows_away": int(new.terms.allows_away),
        "rated": int(new.terms.rated),
        "checks_in": int(new.checks_in),
        "follows_id": new.follows_id,
    }
    tournament_id: int = await tx.value(
        f"""INSERT INTO tournaments ({", ".join(cells)}, version, posted_version, failures, retry_at)
            VALUES ({", ".join("?" * len(cells))}, 1, 0, 0, 0) RETURNING id""",
        *cells.values(),
    )
    return tournament_id


async def save(tx: Transaction, tournament: Tournament) -> None:
    """Write back a tournament that was read in this same transaction. Its message becomes owed."""
    key, guild_id, cells = tournament.id, tournament.venue.guild_id, _changing(tournament)
    await tx.execute(
        f"""UPDATE tournaments SET {" = ?, ".join(cells)} = ?, version = version + 1, failures = 0, retry_at = 0
            WHERE id = ?""",
        *cells.values(),
        key,
    )
    for table in ("entrants", "fixtures"):
        await tx.execute(f"DELETE FROM {table} WHERE tournament_id = ?", key)
    await tx.execute_many(
        "INSERT INTO entrants (tournament_id, guild_id, player_id, seed, withdrawn, seen_at) VALUES (?, ?, ?, ?, ?, ?)",
        (
            (key, guild_id, each.player.id, seeding, int(each.withdrawn), each.seen_at)
            for seeding, each in enumerate(tournament.entrants, 1)
        ),
    )
    await tx.execute_many(
        f"INSERT INTO fixtures (tournament_id, guild_id, {_PAIRING}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        ((key, guild_id, *_pairing_cells(each)) for each in tournament.pairings),
    )


async def set_reminder(tx: Transaction, tournament_id: int, remind_at: float | None) -> None:
    await tx.execute("UPDATE tournaments SET remind_at = ? WHERE id = ?", remind_at, tournament_id)


async def touch(tx: Transaction, tournament_id: int) -> None:
    """Something that its message shows has changed elsewhere."""
    await tx.execute("UPDATE tournaments SET version = version + 1 WHERE id = ? AND stage = 'running'", tournament_id)


async def set_posted(tx: Transaction, tournament_id: int, version: int, message_id: int | None) -> None:
    await tx.execute(
        "UPDATE tournaments SET posted_version = ?, message_id = ? WHERE id = ?", version, message_id, tournament_id
    )


async def set_retry(tx: Transaction, tournament: Tournament, retry_at: float) -> None:
    await tx.execute(
        "UPDATE tournaments SET failures = failures + 1, retry_at = ?, message_id = ? WHERE id = ?",
        retry_at,
        tournament.message_id,
        tournament.id,
    )


async def get(db: Reader, tournament_id: int) -> Tournament | None:
    row = await db.row(
        """SELECT name, format, length, pace, guild_id, channel_id, parent_id, due_at, starts_itself, stage,
                  champion_id, version, message_id, failures, allows_away, rated, choices,
                  checks_in, ends_at, follows_id, remind_at
           FROM tournaments WHERE id = ?""",
        tournament_id,
    )
    if not row:
        return None
    entrants = await db.rows(
        f"""SELECT {player_columns("p")}, withdrawn, seen_at FROM entrants e JOIN players p ON p.id = e.player_id
            WHERE tournament_id = ? ORDER BY seed""",
        tournament_id,
    )
    pairings = await db.rows(
        f"SELECT {_PAIRING} FROM fixtures WHERE tournament_id = ? ORDER BY round, slot", tournament_id
    )
    return Tournament(
        tournament_id,
        row[0],
        FORMATS[row[1]](**json.loads(row[16])),
        Terms(row[2], bool(row[15]), pace=Pace(row[3]), allows_away=bool(row[14])),
        Venue(*row[4:7]),
        row[7],
        bool(row[8]),
        Stage(row[9]),
        tuple(Entrant(read_player(each), bool(each[-2]), each[-1]) for each in entrants),
        tuple(map(_read_pairing, pairings)),
        champion_id=row[10],
        version=row[11],
        message_id=row[12],
        failures=row[13],
        checks_in=bool(row[17]),
        ends_at=row[18],
        follows_id=row[19],
        remind_at=row[20],
    )


async def active_in(db: Reader, guild_id: int) -> list[int]:
    return await _ids(db, f"guild_id = ? AND {_ACTIVE}", guild_id)


async def all_in(db: Reader, guild_id: int) -> list[int]:
    return await _ids(db, "guild_id = ?", guild_id)


async def last_in(db: Reader, guild_id: int) -> int | None:
    return max(await all_in(db, guild_id), default=None)


async def active_with(db: Reader, player_id: int) -> list[int]:
    return await _ids(db, f"id IN (SELECT tournament_id FROM entrants WHERE player_id = ?) AND {_ACTIVE}", player_id)


async def sign_up_over(db: Reader, shards: Shards, now: float) -> list[int]:
    return await _ids(db, f"stage = 'sign-up' AND due_at <= ? AND {shards.condition()}", now)


async def past_their_end(db: Reader, shards: Shards, now: float) -> list[int]:
    return await _ids(db, f"has_unstarted = 1 AND ends_at <= ? AND {shards.condition()}", now)


async def to_remind(db: Reader, shards: Shards, now: float) -> list[int]:
    return await _ids(db, f"remind_at <= ? AND {shards.condition()}", now)


async def next_season_of(db: Reader, tournament: Tournament) -> int | None:
    condition = "guild_id = ? AND follows_id = ? AND stage <> 'cancelled'"
    return next(iter(await _ids(db, condition, tournament.venue.guild_id, tournament.id)), None)


async def awaiting_draw(db: Reader, shards: Shards) -> list[int]:
    return await _ids(db, f"awaits_draw = 1 AND {shards.condition()}")


async def unposted(db: Reader, shards: Shards, now: float) -> list[int]:
    return await _ids(db, f"posted_version < version AND retry_at <= ? AND {shards.condition()}", now)


async def is_owed(db: Reader, tournament_id: int) -> bool:
    return bool(await _ids(db, "id = ? AND posted_version < version", tournament_id))


async def titles(db: Reader, guild_id: int, player_id: int) -> list[str]:
    """The newest first."""
    rows = await db.rows(
        "SELECT name FROM tournaments WHERE guild_id = ? AND champion_id = ? ORDER BY id DESC", guild_id, player_id
    )
    return [row[0] for row in rows]


async def _ids(db: Reader, condition: str, *values: Value) -> list[int]:
    return sorted(row[0] for row in await db.rows(f"SELECT id FROM tournaments WHERE {condition}", *values))


def _changing(tournament: Tournament) -> dict[str, Value]:
    is_running = tournament.stage is Stage.RUNNING
    return {
        "channel_id": tournament.venue.channel_id,
        "parent_id": tournament.venue.thread_home_id,
        "stage": tournament.stage.value,
        "champion_id": tournament.champion_id,
        "message_id": tournament.message_id,
        "due_at": tournament.due_at,
        "starts_itself": int(tournament.starts_itself),
        "ends_at": tournament.ends_at,
        "remind_at": tournament.remind_at,
        "awaits_draw": int(tournament.awaits_draw),
        "has_unstarted": int(is_running and any(each.is_unstarted for each in tournament.pairings)),
    }


def _pairing_cells(pairing: Pairing) -> tuple[Value, ...]:
    fixture = pairing.fixture
    return (
        *fixture.place,
        *fixture.sides,
        int(fixture.is_decided),
        fixture.winner,
        pairing.match_id,
        int(pairing.is_ruled),
    )


def _read_pairing(row: Row) -> Pairing:
    number, slot, first, second, decided, winner, match_id, ruled = row
    return Pairing(Fixture(number, slot, (first, second), bool(decided), winner), match_id, bool(ruled))
