"""Rating a season again after a void. It goes in short transactions, so that no move waits for it.

Matches that end meanwhile are rated from standings that are about to change. They come last, and are rated again too.
"""

from collections import defaultdict

from bot.club.context import Club
from bot.club.standings import seasons
from bot.club.standings.results import rated
from bot.model.results import Result
from bot.model.standings import Season, Standing
from bot.store.database import Transaction
from bot.store.tables.ratings import placards, reratings, results, standings

BATCH = 200
"""Matches, or players, in one transaction."""

Gains = defaultdict[tuple[int, int], float]
"""What each winner has had from each opponent's early losses."""


async def owed(club: Club) -> list[Season]:
    return await reratings.every(club.db, club.shards)


async def rate_again(club: Club, season: Season) -> None:
    """One call at a time for a season. If it is cut short, the season stays owed."""
    while voids := await reratings.voids(club.db, season):
        table: dict[int, Standing] = {}
        gains: Gains = defaultdict(float)
        last = None
        while batch := await results.rated_in(club.db, season, last, BATCH):
            async with club.db.transaction() as tx:
                last = await _rate(tx, batch, table, gains)
            if len(batch) < 2 * BATCH:  # It has caught up, however fast results go on arriving.
                break
        listed = await standings.player_ids(club.db, season)
        for start in range(0, len(listed), BATCH):
            async with club.db.transaction() as tx:
                await standings.restate(tx, season, listed[start : start + BATCH], table)
        async with club.db.transaction() as tx:
            while batch := await results.rated_in(tx, season, last, BATCH):
                last = await _rate(tx, batch, table, gains)
                await standings.restate(tx, season, {each.player_id for each in batch}, table)
            await seasons.crown_again(tx, club, season)
            await placards.touch(tx, season.guild_id)
            await reratings.finish(tx, season, voids)


async def _rate(tx: Transaction, batch: list[Result], table: dict[int, Standing], gains: Gains) -> Result:
    again: list[Result] = []
    for win, loss in zip(batch[::2], batch[1::2], strict=True):
        rivals = win.player_id, win.opponent_id
        again += rated(win, loss, table, gains.get(rivals, 0))
        if win.early:
            gains[rivals] += again[-2].change
    await results.set_ratings(tx, (new for old, new in zip(batch, again, strict=True) if new != old))
    return batch[-1]
