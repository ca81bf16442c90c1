"""Whether results and standings are what rating each finished match once, in order, gives."""

import math
from collections import Counter, defaultdict
from collections.abc import AsyncIterator
from dataclasses import replace

from bot.club.standings.early import MOST_GAIN
from bot.model.matches import MatchRecord
from bot.store.database import Reader
from bot.store.tables.ratings import results
from engine.rating import Rating, rate
from harness.audit.kinds import MISRATED, Problem


async def check(db: Reader, records: list[MatchRecord]) -> AsyncIterator[Problem]:
    ratings: defaultdict[int, Rating] = defaultdict(Rating)
    wins, losses = Counter[int](), Counter[int]()
    early_gains: defaultdict[tuple[int, ...], float] = defaultdict(float)
    for record in sorted(records, key=lambda record: record.finished_at or 0):
        stored, winner = await results.of_match(db, record.id), record.state.winner
        ids = [record.players[color].id for color in (winner, winner.opponent)] if winner else []
        if [(result.player_id, result.won) for result in stored] != list(zip(ids, (1, 0), strict=False)):
            yield MISRATED, f"match {record.id} has the results {stored}"
        elif ids and record.terms.rated:
            before = ratings[ids[0]], ratings[ids[1]]
            after = rate(*before, record.terms.length)
            if stored[0].early:
                allowed = max(math.floor(100 * (MOST_GAIN - early_gains[tuple(ids)])) / 100, 0)
                after = replace(after[0], points=min(after[0].points, before[0].points + allowed)), after[1]
                early_gains[tuple(ids)] += after[0].points - before[0].points
            ratings.update(zip(ids, after, strict=True))
            wins[ids[0]] += 1
            losses[ids[1]] += 1
            changes = [(old.points, new.points) for old, new in zip(before, after, strict=True)]
            if [(result.rating_before, result.rating_after) for result in stored] != changes:
                yield MISRATED, f"match {record.id} was rated {stored}"
    for row in await db.rows("SELECT DISTINCT match_id FROM results WHERE void <> 0"):
        yield MISRATED, f"match {row[0]} is void, which nobody asked for"
    for player_id in {player.id for record in records for player in record.players.both}:
        rows = await db.rows("SELECT rating, experience, wins, losses FROM standings WHERE player_id = ?", player_id)
        rating = ratings[player_id]
        expected = [(rating.points, rating.experience, wins[player_id], losses[player_id])]
        standing = [tuple(row) for row in rows] or [(Rating().points, 0, 0, 0)]
        if standing != expected:
            yield MISRATED, f"player {player_id} stands at {standing}, not {expected}"
