"""Imports, and the rows that they make. Those are written and removed a batch at a time."""

import json
from collections.abc import AsyncIterator, Sequence
from functools import cache

from bot.model.imports import Import, ImportedResult, KnownPlayer
from bot.store.codec import write_snapshot
from bot.store.database import Reader, Row, Transaction, Value
from bot.store.shards import Shards
from bot.store.tables.players import read_name
from engine.match import Match
from engine.rating import RatingRules

_PAGE = 200
_UNUSED = """import_id NOT IN (SELECT id FROM imports WHERE is_whole = 1) AND linked_entries = '[]'
    AND NOT EXISTS (SELECT 1 FROM results WHERE player_id = p.id)
    AND NOT EXISTS (SELECT 1 FROM results WHERE entered_as = p.id)
    AND NOT EXISTS (SELECT 1 FROM entrants WHERE player_id = p.id)
    AND NOT EXISTS (SELECT 1 FROM players WHERE linked_to = p.id)
    AND NOT EXISTS (SELECT 1 FROM reports WHERE p.id IN (winner_id, loser_id))
    AND NOT EXISTS (SELECT 1 FROM seasons WHERE home_id = p.home_id AND champion_id = p.id)"""


async def insert(tx: Transaction, new: Import) -> int:
    import_id: int = await tx.value(
        "INSERT INTO imports (home_id, made_at, size, seasons, is_whole) VALUES (?, ?, ?, ?, 0) RETURNING id",
        *(new.home_id, new.made_at, new.size, json.dumps(new.seasons)),
    )
    return import_id


async def set_whole(tx: Transaction, import_id: int, *, is_whole: bool) -> None:
    await tx.execute("UPDATE imports SET is_whole = ? WHERE id = ?", int(is_whole), import_id)


async def get(db: Reader, import_id: int) -> Import | None:
    return next(iter(await _select(db, "id = ?", import_id)), None)


async def of_server(db: Reader, home_id: int) -> list[Import]:
    """The newest first."""
    return await _select(db, "home_id = ? ORDER BY id DESC", home_id)


async def in_part(db: Reader, shards: Shards) -> list[int]:
    return [each.id for each in await _select(db, f"is_whole = 0 AND {shards.condition()}")]


async def is_any_in_part(db: Reader, home_id: int) -> bool:
    return bool(await _select(db, "home_id = ? AND is_whole = 0", home_id))


async def state_of(db: Reader, home_id: int) -> object:
    """It differs after any import or link, and after the undoing of either."""
    linked = await db.rows("SELECT id, linked_to FROM players WHERE linked_to IS NOT NULL AND home_id = ?", home_id)
    return await of_server(db, home_id), set(map(tuple, linked))


async def known_players(db: Reader, home_id: int) -> AsyncIterator[KnownPlayer]:
    last = 0
    while rows := await db.rows(
        """SELECT id, name, username, user_id, is_guest, is_excluded, linked_to FROM players
           WHERE home_id = ? AND level IS NULL AND id > ? ORDER BY id LIMIT ?""",
        *(home_id, last, 5 * _PAGE),
    ):
        for last, name, username, user_id, is_guest, is_excluded, linked_to in rows:
            flags = bool(user_id), bool(is_guest), bool(is_excluded)
            yield KnownPlayer(last, read_name(name), username, *flags, linked_to)


async def aliases(db: Reader, home_id: int) -> dict[str, int]:
    return {row[0]: row[1] for row in await db.rows("SELECT alias, player_id FROM aliases WHERE home_id = ?", home_id)}


async def has_own_seasons(db: Reader, home_id: int) -> bool:
    """Whether the server has a rated result, a second season or a season's end that no import gave it."""
    return bool(
        await db.row(
            """SELECT 1 FROM seasons WHERE home_id = ?
                   AND (channel_id IS NOT NULL OR (number > 1 AND import_id IS NULL))
               UNION ALL SELECT 1 FROM results WHERE home_id = ? AND import_id IS NULL AND rating_after IS NOT NULL
               LIMIT 1""",
            *(home_id, home_id),
        )
    )


async def add_season(tx: Transaction, made: Import, number: int, started_at: float, rules: RatingRules) -> None:
    """Unless it is stored already."""
    await tx.execute(
        """INSERT INTO seasons (home_id, number, started_at, start_rating, has_ramp, import_id)
           VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING""",
        *(made.home_id, number, started_at, rules.start, int(rules.has_ramp), made.id),
    )


async def add_results(tx: Transaction, made: Import, channel_id: int, batch: Sequence[ImportedResult]) -> None:
    """Each is a reported match. A rated one has a rating of nothing, until its season is rated again."""
    match_ids = await tx.rows(
        f"""INSERT INTO matches (home_id, origin_id, white_id, red_id, rated, snapshot, started_at, finished_at,
                                 seed, posted_seq)
            VALUES {", ".join(["(?, ?, ?, ?, ?, ?, ?, ?, '', 0)"] * len(batch))} RETURNING id""",
        *(value for each in batch for value in (made.home_id, channel_id, *_match_cells(each))),
    )
    await tx.execute_many(
        """INSERT INTO results (match_id, home_id, import_id, player_id, opponent_id, won, entered_as, season, length,
               finished_at, rating_before, rating_after, played_on, event, has_score, reported)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 1)""",
        (
            (match_id, made.home_id, made.id, *_result_cells(each, won=won))
            for match_id, each in zip(sorted(row[0] for row in match_ids), batch, strict=True)
            for won in (True, False)
        ),
    )


async def remove_some(tx: Transaction, made: Import) -> bool:
    """A batch of its results, or once those are gone, of the guests whom nothing else needs. False if none is left."""
    if await tx.rows(
        """DELETE FROM matches WHERE id IN (SELECT match_id FROM results WHERE import_id = ? LIMIT ?) RETURNING id""",
        *(made.id, 2 * _PAGE),
    ):
        return True
    unused = await tx.rows(
        f"SELECT id FROM players p WHERE home_id = ? AND import_id IS NOT NULL AND {_UNUSED} LIMIT ?",
        *(made.home_id, _PAGE),
    )
    for table, key in (("aliases", "player_id"), ("standings", "player_id"), ("players", "id")):
        await tx.execute_many(f"DELETE FROM {table} WHERE {key} = ?", unused)
    return bool(unused)


async def delete(tx: Transaction, made: Import) -> None:
    """With the seasons that it began, unless anything has happened in them or after them."""
    await tx.execute(
        """DELETE FROM seasons WHERE home_id = ? AND import_id = ?
           AND number > coalesce((SELECT max(season) FROM results WHERE home_id = ?), 0)
           AND NOT EXISTS (SELECT 1 FROM seasons later WHERE later.home_id = seasons.home_id
               AND later.number > seasons.number AND coalesce(later.import_id, 0) <> seasons.import_id)""",
        *(made.home_id, made.id, made.home_id),
    )
    await tx.execute("DELETE FROM imports WHERE id = ?", made.id)


def _match_cells(result: ImportedResult) -> tuple[Value, ...]:
    players, snapshot = (result.winner.player_id, result.loser.player_id), _snapshot(result.length, result.loser_score)
    return *players, int(result.is_rated), snapshot, result.moment, result.moment


def _result_cells(result: ImportedResult, *, won: bool) -> tuple[Value, ...]:
    own, other = (result.winner, result.loser) if won else (result.loser, result.winner)
    rating = 0.0 if result.is_rated else None
    return (
        *(own.player_id, other.player_id, int(won), None if own.named_id == own.player_id else own.named_id),
        *(result.season, result.length, result.moment, rating, rating),
        *(result.day.isoformat(), result.event, int(result.loser_score is not None)),
    )


@cache
def _snapshot(length: int, loser_score: int | None) -> str:
    return write_snapshot(Match.reported(length, loser_score or 0))


async def _select(db: Reader, condition: str, *values: Value) -> list[Import]:
    rows = await db.rows(
        f"SELECT id, home_id, made_at, size, seasons, is_whole FROM imports WHERE {condition}", *values
    )
    return list(map(_read, rows))


def _read(row: Row) -> Import:
    key, home_id, made_at, size, seasons, is_whole = row
    return Import(key, home_id, made_at, size, tuple(json.loads(seasons)), bool(is_whole))
