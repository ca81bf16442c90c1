"""Barring a member from rated play and events, and letting them back."""

from dataclasses import dataclass

from bot.club.context import Club
from bot.club.fixtures import rounds
from bot.club.play import matches
from bot.club.questions import Answers, Exclude, Readmit
from bot.club.standings import leaderboard, results
from bot.club.tournaments import corrections, organising, rulings
from bot.model.players import Member, Player
from bot.model.standings import Season
from bot.store.database import Transaction
from bot.store.tables import challenges, players
from bot.store.tables import matches as stored_matches
from bot.store.tables.events import reports, tournaments
from bot.store.tables.ratings import results as stored_results
from bot.store.tables.ratings import seasons
from engine.actions import Annul, Cause


@dataclass(frozen=True, slots=True)
class Verdict:
    is_excluded: bool
    voided: int = 0


async def decide(club: Club, member: Member, answers: Answers) -> Verdict:
    """Exclude the member, or if they are excluded already, readmit them."""
    async with club.db.transaction() as tx:
        season = await seasons.current(tx, member.home_id)
        player = await players.find(tx, member.home_id, member.user_id)
        count = len(await stored_results.against_members(tx, season, player.id)) if player else 0
        if not player or not player.is_excluded:
            voids = answers.to(Exclude(member, count))
            await _exclude(tx, club, season, player := await players.enrol(tx, member))
            return Verdict(True, await _void(tx, club, season, player) if voids else 0)
        if not answers.to(Readmit(member, count)):
            return Verdict(True, await _void(tx, club, season, player))
        await players.readmit(tx, player.id)
        await leaderboard.relist(tx, season, player.id)
        return Verdict(False)


async def _exclude(tx: Transaction, club: Club, season: Season, player: Player) -> None:
    await rulings.withdraw_everywhere(tx, club, player.id)
    for record in await stored_matches.live_of(tx, player.id):
        if record.terms.rated:
            await matches.advance(tx, club, record, Annul(Cause.ADMIN))
    await challenges.expire_involving(tx, player.id)
    await reports.expire_involving(tx, player.id)
    await players.exclude(tx, player.id)
    await leaderboard.unlist(tx, season, player.id)


async def _void(tx: Transaction, club: Club, season: Season, player: Player) -> int:
    """Their fixtures become walkovers, except where that would undo other players' later matches."""
    match_ids = set(await stored_results.against_members(tx, season, player.id))
    await results.strike_out(tx, match_ids)
    for key in sorted(await tournaments.entered_by(tx, player.id)):
        event = rounds.without(await organising.load(tx, season.home_id, key), player.id)
        voided = [rounds.reopened(event, each) for each in event.pairings if each.match_id in match_ids]
        if voided and await rounds.is_correctable(tx, event):
            alone = [each for each in voided if not corrections.matches_undone_by(event, [each])]
            await corrections.revise(tx, club, event, alone)
    return len(match_ids)
