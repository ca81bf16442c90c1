"""A tournament's standing message: what it shows, and when it is owed."""

from dataclasses import dataclass

from bot.club.context import Club
from bot.store import matches, tournaments
from bot.store.matches import MatchRecord
from bot.store.tournaments import Stage, Tournament

_FIRST_RETRY_SECONDS = 10
_RETRIES = 12


@dataclass(frozen=True, slots=True)
class Notice:
    tournament: Tournament
    live: list[MatchRecord]


async def owed(club: Club) -> list[int]:
    return await tournaments.unposted(club.db, club.shards, club.now())


async def if_owed(club: Club, tournament_id: int) -> Notice | None:
    if not await tournaments.is_owed(club.db, tournament_id):
        return None
    # In a transaction, so that the tournament, its entrants and its fixtures are from one moment.
    async with club.db.transaction() as tx:
        tournament = await tournaments.get(tx, tournament_id)
    return await notice_of(club, tournament) if tournament else None


async def notice_of(club: Club, tournament: Tournament) -> Notice:
    pairings = tournament.pairings if tournament.stage is Stage.RUNNING else ()
    records = [await matches.get(club.db, each.match_id or 0) for each in pairings if not each.fixture.is_decided]
    return Notice(tournament, [record for record in records if record])


async def posted(club: Club, tournament: Tournament) -> None:
    async with club.db.transaction() as tx:
        await tournaments.set_posted(tx, tournament.id, tournament.version, tournament.message_id)


async def post_failed(club: Club, tournament: Tournament, *, may_retry: bool) -> None:
    """The tournament goes on regardless, and its next change tries again."""
    if not may_retry or tournament.failures >= _RETRIES:
        await posted(club, tournament)
        return
    async with club.db.transaction() as tx:
        await tournaments.set_retry(tx, tournament, club.now() + _FIRST_RETRY_SECONDS * 2**tournament.failures)
