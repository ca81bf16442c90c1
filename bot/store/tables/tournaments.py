"""Tournaments, each read and written whole: with its entrants and its fixtures."""

import json

from bot.model.terms import Terms, Venue
from bot.model.tournaments import Entrant, Pairing, Stage, Tournament
from bot.store.database import Reader, Transaction, Value
from bot.store.shards import Shards
from bot.store.tables.players import PLAYER_WIDTH, player_columns, read_player
from engine.clock import Pace
from engine.events.catalogue import FORMATS
from engine.events.field import Fixture

_ACTIVE = "stage IN ('sign-up', 'running')"


async def insert(tx: Transaction, new: Tournament) -> int:
    tournament_id: int = await tx.value(
        """INSERT INTO tournaments (guild_id, name, format, length, pace, channel_id, parent_id, stage, due_at,
                                    starts_itself, allows_away, rated, choices,
                                    version, posted_version, failures, retry_at)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 1, 0, 0, 0) RETURNING id""",
        *(new.venue.guild_id, new.name, new.format.name, new.terms.length, new.terms.pace.value),
        *(new.venue.channel_id, new.venue.thread_home_id, new.stage.value, new.due_at, int(new.starts_itself)),
        *(int(new.terms.allows_away), int(new.terms.rated), json.dumps(vars(new.format))),
    )
    return tournament_id


async def save(tx: Transaction, tournament: Tournament) -> None:
    """Write back a tournament that was read in this same transaction. Its message becomes owed."""
    key, venue = tournament.id, tournament.venue
    await tx.execute(
        """UPDATE tournaments SET channel_id = ?, parent_id = ?, stage = ?, champion_id = ?, message_id = ?,
                                  due_at = ?, starts_itself = ?, awaits_draw = ?,
                                  version = version + 1, failures = 0, retry_at = 0 WHERE id = ?""",
        *(
            venue.channel_id,
            venue.thread_home_id,
            tournament.stage.value,
            tournament.champion_id,
            tournament.message_id,
            tournament.due_at,
            int(tournament.starts_itself),
            int(tournament.awaits_draw),
            key,
        ),
    )
    for table in ("entrants", "fixtures"):
        await tx.execute(f"DELETE FROM {table} WHERE tournament_id = ?", key)
    await tx.execute_many(
        "INSERT INTO entrants (tournament_id, guild_id, player_id, seed, withdrawn) VALUES (?, ?, ?, ?, ?)",
        (
            (key, venue.guild_id, each.player.id, seeding, int(each.withdrawn))
            for seeding, each in enumerate(tournament.entrants, 1)
        ),
    )
    await tx.execute_many(
        """INSERT INTO fixtures
               (tournament_id, guild_id, round, slot, first_seed, second_seed, decided, winner_seed, match_id)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        (
            (
                key,
                venue.guild_id,
                each.round,
                each.slot,
                *each.sides,
                int(each.is_decided),
                each.winner,
                pairing.match_id,
            )
            for pairing, each in zip(tournament.pairings, tournament.fixtures, strict=True)
        ),
    )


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
                  champion_id, version, message_id, failures, allows_away, rated, choices
           FROM tournaments WHERE id = ?""",
        tournament_id,
    )
    if not row:
        return None
    entrants = await db.rows(
        f"""SELECT {player_columns("p")}, withdrawn FROM entrants e JOIN players p ON p.id = e.player_id
            WHERE tournament_id = ? ORDER BY seed""",
        tournament_id,
    )
    fixtures = await db.rows(
        """SELECT round, slot, first_seed, second_seed, decided, winner_seed, match_id FROM fixtures
           WHERE tournament_id = ? ORDER BY round, slot""",
        tournament_id,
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
        tuple(Entrant(read_player(each), bool(each[PLAYER_WIDTH])) for each in entrants),
        tuple(
            Pairing(Fixture(number, slot, (first, second), bool(decided), winner), match_id)
            for number, slot, first, second, decided, winner, match_id in fixtures
        ),
        *row[10:14],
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
