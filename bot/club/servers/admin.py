"""What those who manage a server can do to its matches and ratings."""

import asyncio

from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.play import matches
from bot.club.standings import skill
from bot.club.standings.results import rated
from bot.club.tournaments import organising
from bot.model.matches import MatchRecord
from bot.model.results import Result
from bot.model.standings import Season, Standing
from bot.store.tables import results, standings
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
        return await organising.replay_voided(tx, club, record)


def _rate_again(history: list[Result]) -> tuple[dict[int, Standing], list[Result]]:
    table: dict[int, Standing] = {}
    again = [each for pair in zip(history[::2], history[1::2], strict=True) for each in rated(*pair, table)]
    return table, [new for old, new in zip(history, again, strict=True) if new != old]
