"""What those who manage a server can do to its matches and ratings."""

from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.play import matches
from bot.club.standings import results
from bot.club.tournaments import rulings
from bot.model.matches import MatchRecord
from engine.actions import Annul, Cause


async def abort(club: Club, record: MatchRecord) -> None:
    async with club.db.transaction() as tx:
        record = await matches.load(tx, record.id)
        if record.state.is_over:
            advice = " `/admin void` strikes out its result." if record.state.winner else ""
            raise Refusal(f"That match is already over.{advice}")
        await matches.advance(tx, club, record, Annul(Cause.ADMIN))


async def void(club: Club, record: MatchRecord) -> bool:
    """Strike a result out, so that its season is due to be rated again. True if a tournament will replay the match."""
    async with club.db.transaction() as tx:
        if not await results.strike_out(tx, record):
            raise Refusal("That match has no result to void: it is unfinished, was called off, or is void already.")
        return await rulings.replay_voided(tx, club, record)
