"""All of a server's results, a line for each match."""

from collections.abc import AsyncIterator

from bot.model.results import LedgerLine
from bot.store.database import Reader

_BATCH = 500


async def lines(db: Reader, guild_id: int) -> AsyncIterator[LedgerLine]:
    """The oldest first, read a batch at a time."""
    moment, match_id = 0.0, 0
    while rows := await db.rows(
        """SELECT w.match_id, w.finished_at, w.season, w.length, winner.name, loser.name,
                  w.rating_before, w.rating_after, l.rating_before, l.rating_after, m.tournament_id, w.void, w.reported
           FROM results w JOIN results l ON l.match_id = w.match_id AND l.won = 0 JOIN matches m ON m.id = w.match_id
               JOIN players winner ON winner.id = w.player_id JOIN players loser ON loser.id = l.player_id
           WHERE w.guild_id = ? AND w.won = 1 AND w.finished_at >= ? AND (w.finished_at > ? OR w.match_id > ?)
           ORDER BY w.finished_at, w.match_id LIMIT ?""",
        *(guild_id, moment, moment, match_id, _BATCH),
    ):
        for row in rows:
            yield LedgerLine(*row)
        match_id, moment = rows[-1][0], rows[-1][1]
