"""What those who manage a server can do to its matches and ratings."""

import asyncio

from bot.club import matches, skill, tournaments
from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.results import rated
from bot.store import results, standings
from bot.store.matches import MatchRecord
from bot.store.results import Result
from bot.store.standings import Season, Standing
from engine.actions import Annul, Cause


async def abort(club: Club, record: MatchRecord) -> None:
    async with club.db.transaction() as tx:
        record = await matches.load(tx, record.id)
        if record.state.is_over:
            advice = " `/admin void` strikes out its result." if record.state.winner else ""
            raise Refusal(f"That match is already over.{advice}")
        await matches.advance(tx, club, record, Annul(Cause.ADMIN))


async def void(club: Club, record: MatchRecord) -> bool:
    """Strike a result out, and rate its season again without it. True if a tournament will replay the match."""
    async with club.db.transaction() as tx:
        if not await results.void(tx, record.id):
            raise Refusal("That match has no result to void: it is unfinished, was called off, or is void already.")
        if record.terms.rated:
            pair = await results.of_match(tx, record.id)
            season = Season(record.guild_id, pair[0].season)
            table, changed = await asyncio.to_thread(_rate_again, await results.rated_in(tx, season))
            await results.set_ratings(tx, changed)
            await standings.replace_all(tx, season, table)
            for result in pair:
                await skill.refresh(tx, result)
        return await tournaments.replay_voided(tx, club, record)


async def next_season(club: Club, guild_id: int) -> int:
    return (await standings.current_season(club.db, guild_id)).number + 1


async def start_season(club: Club, guild_id: int, number: int) -> None:
    """Everyone starts again from 1500. A match in progress counts in the season in which it ends."""
    async with club.db.transaction() as tx:
        if (await standings.current_season(tx, guild_id)).number + 1 != number:
            raise Refusal(f"Season {number} has already begun.")
        await standings.start_season(tx, Season(guild_id, number), club.now())


def _rate_again(history: list[Result]) -> tuple[dict[int, Standing], list[Result]]:
    table: dict[int, Standing] = {}
    again = [each for pair in zip(history[::2], history[1::2], strict=True) for each in rated(*pair, table)]
    return table, [new for old, new in zip(history, again, strict=True) if new != old]
