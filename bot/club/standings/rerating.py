"""Rating a season again after its record or its rules have changed.

It goes in short transactions, so that no move waits for it. Matches that end meanwhile are rated from standings that
are about to change. They come last, and are rated again too.
"""

from collections import defaultdict
from dataclasses import dataclass, field

from bot.club.context import Club
from bot.club.standings import seasons
from bot.club.standings.results import rated
from bot.model.results import Result
from bot.model.standings import Season, Standing
from bot.store.database import Transaction
from bot.store.tables.ratings import live_tables, reratings, results, standings
from bot.store.tables.ratings import seasons as stored_seasons
from engine.rating import RatingRules

BATCH = 100
"""Matches, or players, in one transaction."""


@dataclass(slots=True)
class Replay:
    """A season's table, as its results are gone through in order."""

    rules: RatingRules
    table: dict[int, Standing] = field(default_factory=dict)
    _gains: defaultdict[tuple[int, int], float] = field(default_factory=lambda: defaultdict(float))
    """What each winner has had from each opponent's early losses."""

    def rate(self, win: Result, loss: Result) -> list[Result]:
        rivals = win.player_id, win.opponent_id
        pair = rated(win, loss, self.table, self.rules, self._gains.get(rivals, 0))
        if win.early:
            self._gains[rivals] += pair[0].change
        return pair


async def owed(club: Club) -> list[Season]:
    return await reratings.every(club.db, club.shards)


async def rate_again(club: Club, season: Season) -> None:
    """One call at a time for a season. If it is cut short, the season stays owed."""
    while voids := await reratings.voids(club.db, season):
        replay = Replay((await stored_seasons.get(club.db, season)).rules)
        table, last = replay.table, None
        while batch := await results.rated_in(club.db, season, last, BATCH):
            async with club.db.transaction() as tx:
                last = await _rate(tx, batch, replay)
            if len(batch) < 2 * BATCH:  # It has caught up, however fast results go on arriving.
                break
        listed = sorted({*await standings.player_ids(club.db, season), *table})
        for start in range(0, len(listed), BATCH):
            async with club.db.transaction() as tx:
                await standings.restate(tx, season, listed[start : start + BATCH], table)
        async with club.db.transaction() as tx:
            while batch := await results.rated_in(tx, season, last, BATCH):
                last = await _rate(tx, batch, replay)
                await standings.restate(tx, season, {each.player_id for each in batch}, table)
            await seasons.crown_again(tx, club, season)
            await live_tables.touch(tx, season.home_id)
            await reratings.finish(tx, season, voids)


async def _rate(tx: Transaction, batch: list[Result], replay: Replay) -> Result:
    again = [each for pair in zip(batch[::2], batch[1::2], strict=True) for each in replay.rate(*pair)]
    await results.set_ratings(tx, (new for old, new in zip(batch, again, strict=True) if new != old))
    return batch[-1]
