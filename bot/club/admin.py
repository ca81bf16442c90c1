"""Putting right what has gone wrong with a match."""

import asyncio
from dataclasses import replace

from bot.club import matches
from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.results import after_match
from bot.store import results, standings
from bot.store.matches import MatchRecord
from bot.store.results import Result
from bot.store.standings import Standing
from engine.actions import Annul, Cause


async def abort(club: Club, record: MatchRecord) -> None:
    async with club.db.transaction() as tx:
        record = await matches.load(tx, record.id)
        if record.state.is_over:
            raise Refusal("That match is already over. `/admin void` strikes out its result.")
        await matches.advance(tx, club, record, Annul(Cause.ADMIN))


async def void(club: Club, record: MatchRecord) -> None:
    """Strike a result out, and rate the server's matches again as if it had never been played."""
    async with club.db.transaction() as tx:
        if not await results.void(tx, record.id):
            raise Refusal("That match has no result to void: it is unfinished, was called off, or is void already.")
        if record.terms.rated:
            table, changed = await asyncio.to_thread(_rate_again, await results.rated_in(tx, record.guild_id))
            await results.set_ratings(tx, changed)
            await standings.replace_all(tx, record.guild_id, table)


def _rate_again(rated: list[Result]) -> tuple[dict[int, Standing], list[Result]]:
    table: dict[int, Standing] = {}
    changed = []
    for pair in zip(rated[::2], rated[1::2], strict=True):
        before = [table.get(each.player_id) or Standing() for each in pair]
        for result, old, new in zip(pair, before, after_match(before[0], before[1], pair[0].length), strict=True):
            table[result.player_id] = new
            if (result.rating_before, result.rating_after) != (old.rating.points, new.rating.points):
                changed.append(replace(result, rating_before=old.rating.points, rating_after=new.rating.points))
    return table, changed
