"""A tournament's overview, the one message that follows it: what it shows, and when it is owed."""

from dataclasses import dataclass

from bot.club.context import Club
from bot.model.backoff import Backoff
from bot.model.matches import MatchRecord
from bot.model.tournaments import PRESENT_SECONDS, Stage, Tournament
from bot.store.tables import matches, servers
from bot.store.tables.events import tournaments

_BACKOFF = Backoff(first_seconds=10, retries=12)


@dataclass(frozen=True, slots=True)
class Overview:
    tournament: Tournament
    live: list[MatchRecord]
    now: float
    rates_reports: bool

    @property
    def is_check_in_open(self) -> bool:
        return self.tournament.is_checking_in and self.now >= self.tournament.due_at - PRESENT_SECONDS


async def owed(club: Club) -> list[int]:
    return await tournaments.unposted(club.db, club.shards, club.now())


async def if_owed(club: Club, tournament_id: int) -> Overview | None:
    if not await tournaments.is_owed(club.db, tournament_id):
        return None
    # In a transaction, so that the tournament, its entrants and its fixtures are from one moment.
    async with club.db.transaction() as tx:
        tournament = await tournaments.get(tx, tournament_id)
    return await of(club, tournament) if tournament else None


async def of(club: Club, tournament: Tournament) -> Overview:
    match_ids = tournament.live_match_ids if tournament.stage is Stage.RUNNING else []
    records = [await matches.get(club.db, each) for each in match_ids]
    rules = await servers.rules(club.db, tournament.venue.home_id)
    return Overview(tournament, [record for record in records if record], club.now(), rules.rates_reports)


async def posted(club: Club, tournament: Tournament) -> None:
    async with club.db.transaction() as tx:
        await tournaments.set_posted(tx, tournament.id, tournament.version, tournament.message_id)


async def post_failed(club: Club, tournament: Tournament, *, may_retry: bool) -> None:
    """The tournament goes on regardless, and its next change tries again."""
    retry_at = _BACKOFF.retry_at(club.now(), tournament.failures)
    if not may_retry or retry_at is None:
        await posted(club, tournament)
        return
    async with club.db.transaction() as tx:
        await tournaments.set_retry(tx, tournament, retry_at)
