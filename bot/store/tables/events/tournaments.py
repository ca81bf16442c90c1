"""Tournaments, each read and written whole: with its entrants and its fixtures."""

import json
from dataclasses import replace

from bot.model.homes import Server
from bot.model.results import sharper_of
from bot.model.terms import Terms, Venue
from bot.model.tournaments import Entrant, Heading, Pairing, Stage, Tournament
from bot.store.codec import read_snapshot
from bot.store.database import Reader, Row, Transaction, Value
from bot.store.shards import Shards
from bot.store.tables.players import player_columns, read_player
from bot.store.tables.ratings import results
from engine.clock import Pace
from engine.events.catalogue import FORMATS, title_of
from engine.events.field import Fixture
from engine.text import Words

_ACTIVE = "stage IN ('sign-up', 'running')"
_PAIRING = "round, slot, first_seed, second_seed, decided, winner_seed, match_id, ruled, former_id"
_IS_FOLLOWED = """EXISTS (SELECT 1 FROM tournaments later WHERE later.home_id = tournaments.home_id
    AND later.follows_id = tournaments.id AND later.stage IN ('running', 'finished'))"""
_IS_REPORTED = """(f.decided = 0 AND EXISTS (
    SELECT 1 FROM reports r WHERE r.tournament_id = f.tournament_id AND r.is_replaced = 0
    AND coalesce(r.round, f.round) = f.round AND 2 = (
        SELECT count(*) FROM entrants e WHERE e.tournament_id = r.tournament_id
            AND e.player_id IN (r.winner_id, r.loser_id) AND e.seed IN (f.first_seed, f.second_seed))))"""


async def insert(tx: Transaction, new: Tournament) -> int:
    cells = _changing(new) | {"home_id": new.venue.home_id, "follows_id": new.follows_id}
    tournament_id: int = await tx.value(
        f"""INSERT INTO tournaments ({", ".join(cells)}, version, posted_version, failures, retry_at)
            VALUES ({", ".join("?" * len(cells))}, 1, 0, 0, 0) RETURNING id""",
        *cells.values(),
    )
    return tournament_id


async def save(tx: Transaction, tournament: Tournament) -> None:
    """Write back a tournament that was read in this same transaction. Its message becomes owed."""
    key, home_id, cells = tournament.id, tournament.venue.home_id, _changing(tournament)
    await tx.execute(
        f"""UPDATE tournaments SET {" = ?, ".join(cells)} = ?, version = version + 1, failures = 0, retry_at = 0
            WHERE id = ?""",
        *cells.values(),
        key,
    )
    for table in ("entrants", "fixtures"):
        await tx.execute(f"DELETE FROM {table} WHERE tournament_id = ?", key)
    await tx.execute_many(
        """INSERT INTO entrants (tournament_id, home_id, player_id, seed, withdrawn, seen_at, division)
           VALUES (?, ?, ?, ?, ?, ?, ?)""",
        (
            (key, home_id, each.player.id, seeding, int(each.withdrawn), each.seen_at, each.division)
            for seeding, each in enumerate(tournament.entrants, 1)
        ),
    )
    await tx.execute_many(
        f"INSERT INTO fixtures (tournament_id, home_id, {_PAIRING}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        ((key, home_id, *_pairing_cells(each)) for each in tournament.pairings),
    )


async def set_reminder(tx: Transaction, tournament_id: int, remind_at: float | None) -> None:
    await tx.execute("UPDATE tournaments SET remind_at = ? WHERE id = ?", remind_at, tournament_id)


async def touch(tx: Transaction, tournament_id: int) -> None:
    """Something that its message shows has changed elsewhere."""
    await tx.execute(f"UPDATE tournaments SET version = version + 1 WHERE id = ? AND {_ACTIVE}", tournament_id)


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
        """SELECT name, format, length, pace, home_id, channel_id, parent_id, due_at, starts_itself, stage,
                  champion_id, version, message_id, failures, allows_away, rated, choices,
                  checks_in, ends_at, follows_id, remind_at, ended_at, break_until, over_the_board, called_round,
                  allows_more_time
           FROM tournaments WHERE id = ?""",
        tournament_id,
    )
    if not row:
        return None
    entrants = await db.rows(
        f"""SELECT {player_columns("p")}, withdrawn, seen_at, division
            FROM entrants e JOIN players p ON p.id = e.player_id WHERE tournament_id = ? ORDER BY seed""",
        tournament_id,
    )
    pairings = await db.rows(
        f"""SELECT {_PAIRING}, {_IS_REPORTED}, m.snapshot
            FROM fixtures f LEFT JOIN matches m ON m.id = f.match_id AND f.winner_seed IS NOT NULL
            WHERE f.tournament_id = ? ORDER BY round, slot""",
        tournament_id,
    )
    tournament = Tournament(
        tournament_id,
        row[0],
        FORMATS[row[1]](**json.loads(row[16])),
        Terms(row[2], bool(row[15]), pace=Pace(row[3]), allows_away=bool(row[14]), allows_more_time=bool(row[25])),
        Venue(Server(row[4]), *row[5:7]),
        row[7],
        bool(row[8]),
        Stage(row[9]),
        tuple(Entrant(read_player(each), bool(each[-3]), *each[-2:]) for each in entrants),
        tuple(map(_read_pairing, pairings)),
        champion_id=row[10],
        version=row[11],
        message_id=row[12],
        failures=row[13],
        checks_in=bool(row[17]),
        ends_at=row[18],
        follows_id=row[19],
        remind_at=row[20],
        ended_at=row[21],
        break_until=row[22],
        is_over_the_board=bool(row[23]),
        called_round=row[24],
    )
    return await with_skill(db, tournament)


async def with_skill(db: Reader, tournament: Tournament) -> Tournament:
    """Where skill is counted: with what the analysis says of each match that was played here."""
    if not tournament.format.counts_skill:
        return tournament
    played = await results.played_here(db, [each.result_id for each in tournament.pairings if each.result_id])

    def graded(pairing: Pairing) -> Pairing:
        if not (pairing.result_id and (pair := played.get(pairing.result_id))):
            return pairing
        sharper = tournament.seeding_of(player_id) if (player_id := sharper_of(*pair)) else None
        fixture = replace(pairing.fixture, sharper=sharper, awaits_analysis=pair[0].decisions is None)
        return replace(pairing, fixture=fixture)

    return replace(tournament, pairings=tuple(map(graded, tournament.pairings)))


async def active_in(db: Reader, home_id: int) -> list[int]:
    return await _ids(db, f"home_id = ? AND {_ACTIVE}", home_id)


async def all_in(db: Reader, home_id: int) -> list[int]:
    return await _ids(db, "home_id = ?", home_id)


async def headings(db: Reader, home_id: int) -> list[Heading]:
    """The newest first."""
    rows = await db.rows(
        "SELECT id, name, format, stage, channel_id, ended_at FROM tournaments WHERE home_id = ? ORDER BY id DESC",
        home_id,
    )
    return [Heading(row[0], title_of(row[1], row[2]), Stage(row[3]), row[4], row[5]) for row in rows]


async def entered_by(db: Reader, player_id: int) -> set[int]:
    return {row[0] for row in await db.rows("SELECT tournament_id FROM entrants WHERE player_id = ?", player_id)}


async def recent_of_both(db: Reader, player_ids: tuple[int, int], ended_since: float) -> list[int]:
    """Those of both players that run or have lately ended, and any league that no season has followed."""
    return await _ids(
        db,
        f"""id IN (SELECT tournament_id FROM entrants WHERE player_id = ?)
            AND id IN (SELECT tournament_id FROM entrants WHERE player_id = ?)
            AND (stage = 'running'
                OR (stage = 'finished' AND (ended_at >= ? OR ends_at IS NOT NULL) AND NOT {_IS_FOLLOWED}))""",
        *(*player_ids, ended_since),
    )


async def is_followed(db: Reader, tournament_id: int) -> bool:
    """By a season that has started."""
    return bool(await _ids(db, f"id = ? AND {_IS_FOLLOWED}", tournament_id))


async def reigning_champion_id(db: Reader, home_id: int) -> int | None:
    player_id: int | None = await db.value(
        """SELECT champion_id FROM tournaments WHERE home_id = ? AND champion_id IS NOT NULL
           ORDER BY ended_at DESC, id DESC LIMIT 1""",
        home_id,
    )
    return player_id


async def active_with(db: Reader, player_id: int) -> list[Tournament]:
    keys = await _ids(db, f"id IN (SELECT tournament_id FROM entrants WHERE player_id = ?) AND {_ACTIVE}", player_id)
    return [tournament for key in keys if (tournament := await get(db, key))]


async def sign_up_over(db: Reader, shards: Shards, now: float) -> list[int]:
    return await _ids(db, f"stage = 'sign-up' AND due_at <= ? AND {shards.condition()}", now)


async def past_their_end(db: Reader, shards: Shards, now: float) -> list[int]:
    """Those with a fixture that nobody has started or reported."""
    unplayed = f"f.tournament_id = tournaments.id AND f.decided = 0 AND f.match_id IS NULL AND NOT {_IS_REPORTED}"
    condition = f"has_unstarted = 1 AND ends_at <= ? AND EXISTS (SELECT 1 FROM fixtures f WHERE {unplayed})"
    return await _ids(db, f"{condition} AND {shards.condition()}", now)


async def played_out(db: Reader, shards: Shards, since: float) -> list[int]:
    """Running leagues with no fixture left to decide, and no unanalysed match that ended after `since`."""
    waiting = """SELECT 1 FROM fixtures f LEFT JOIN results r ON r.match_id = f.match_id
                 WHERE f.tournament_id = tournaments.id
                     AND (f.decided = 0 OR (r.reported = 0 AND r.decisions IS NULL AND r.finished_at > ?))"""
    condition = f"stage = 'running' AND has_unstarted = 0 AND ends_at IS NOT NULL AND NOT EXISTS ({waiting})"
    return await _ids(db, f"{condition} AND {shards.condition()}", since)


async def to_remind(db: Reader, shards: Shards, now: float) -> list[int]:
    return await _ids(db, f"remind_at <= ? AND {shards.condition()}", now)


async def next_season_of(db: Reader, tournament: Tournament) -> int | None:
    condition = "home_id = ? AND follows_id = ? AND stage <> 'cancelled'"
    return next(iter(await _ids(db, condition, tournament.venue.home_id, tournament.id)), None)


async def awaiting_draw(db: Reader, shards: Shards) -> list[int]:
    return await _ids(db, f"awaits_draw = 1 AND {shards.condition()}")


async def unposted(db: Reader, shards: Shards, now: float) -> list[int]:
    return await _ids(db, f"posted_version < version AND retry_at <= ? AND {shards.condition()}", now)


async def is_owed(db: Reader, tournament_id: int) -> bool:
    return bool(await _ids(db, "id = ? AND posted_version < version", tournament_id))


async def titles(db: Reader, home_id: int, player_id: int) -> list[Words]:
    """The newest first."""
    rows = await db.rows(
        "SELECT name, format FROM tournaments WHERE home_id = ? AND champion_id = ? ORDER BY id DESC",
        home_id,
        player_id,
    )
    return [title_of(*row) for row in rows]


async def _ids(db: Reader, condition: str, *values: Value) -> list[int]:
    return sorted(row[0] for row in await db.rows(f"SELECT id FROM tournaments WHERE {condition}", *values))


def _changing(tournament: Tournament) -> dict[str, Value]:
    is_running = tournament.stage is Stage.RUNNING
    return {
        "name": tournament.given_name,
        "format": tournament.format.name,
        "choices": json.dumps(vars(tournament.format)),
        "length": tournament.terms.length,
        "pace": tournament.terms.pace.value,
        "allows_away": int(tournament.terms.allows_away),
        "allows_more_time": int(tournament.terms.allows_more_time),
        "rated": int(tournament.terms.rated),
        "checks_in": int(tournament.checks_in),
        "ended_at": tournament.ended_at,
        "break_until": tournament.break_until,
        "channel_id": tournament.venue.channel_id,
        "parent_id": tournament.venue.threads_in,
        "stage": tournament.stage.value,
        "champion_id": tournament.champion_id,
        "message_id": tournament.message_id,
        "due_at": tournament.due_at,
        "starts_itself": int(tournament.starts_itself),
        "ends_at": tournament.ends_at,
        "remind_at": tournament.remind_at,
        "awaits_draw": int(tournament.is_draw_due),
        "over_the_board": int(tournament.is_over_the_board),
        "called_round": tournament.called_round,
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
        pairing.former_id,
    )


def _read_pairing(row: Row) -> Pairing:
    number, slot, first, second, decided, winner, match_id, ruled, former_id, is_reported, snapshot = row
    points = read_snapshot(snapshot).final_points if snapshot else None
    fixture = Fixture(number, slot, (first, second), bool(decided), winner, points)
    return Pairing(fixture, match_id, bool(ruled), former_id, bool(is_reported))
