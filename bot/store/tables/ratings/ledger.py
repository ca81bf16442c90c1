"""All of a server's results, a line for each match."""

from collections.abc import AsyncIterator
from datetime import date
from functools import lru_cache

from bot.model.results import LedgerLine
from bot.store.codec import read_snapshot
from bot.store.database import Reader, Row
from bot.store.tables.players import read_name
from engine.events.catalogue import title_of

_BATCH = 200


async def lines(db: Reader, home_id: int) -> AsyncIterator[LedgerLine]:
    """The oldest first, read a batch at a time."""
    moment, match_id = 0.0, 0
    while rows := await db.rows(
        """SELECT w.match_id, w.finished_at, w.season, w.length, winner.name, loser.name,
                  w.rating_before, w.rating_after, l.rating_before, l.rating_after, m.tournament_id, w.void, w.reported,
                  CASE WHEN winner.level IS NULL THEN winner.id END, CASE WHEN loser.level IS NULL THEN loser.id END,
                  coalesce(w.entered_as, winner.id), coalesce(l.entered_as, loser.id),
                  w.import_id, coalesce(t.name, w.event), t.format,
                  m.snapshot, w.has_score + 1 - w.reported, w.played_on, winner.level, loser.level
           FROM results w JOIN results l ON l.match_id = w.match_id AND l.won = 0 JOIN matches m ON m.id = w.match_id
               JOIN players winner ON winner.id = w.player_id JOIN players loser ON loser.id = l.player_id
               LEFT JOIN tournaments t ON t.id = m.tournament_id
           WHERE w.home_id = ? AND w.won = 1 AND w.finished_at >= ? AND (w.finished_at > ? OR w.match_id > ?)
           ORDER BY w.finished_at, w.match_id LIMIT ?""",
        *(home_id, moment, moment, match_id, _BATCH),
    ):
        for row in rows:
            yield _read(row)
        match_id, moment = rows[-1][0], rows[-1][1]


def _read(row: Row) -> LedgerLine:
    *cells, winner_id, loser_id, import_id, event, format_name, snapshot, has_score, played_on = row[:-2]
    cells[4:6] = map(read_name, cells[4:6], row[-2:])
    event = str(title_of(event, format_name)) if format_name else event
    points, day = _final_points(snapshot), played_on and date.fromisoformat(played_on)
    cells += (winner_id, loser_id), import_id, event, points if has_score or (points and points[1]) else None, day
    return LedgerLine(*cells)


@lru_cache(maxsize=512)
def _final_points(snapshot: str) -> tuple[int, int] | None:
    """Reported matches have few different ones."""
    return read_snapshot(snapshot).final_points
