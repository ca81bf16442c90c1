"""Results of matches played over the board or elsewhere. Each needs a second person's word, or an organiser's."""

from dataclasses import dataclass, replace

from bot.club import house_rules
from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.standings import results
from bot.club.tournaments import organising, rounds, rulings
from bot.model.matches import MatchRecord
from bot.model.players import Member, Player
from bot.model.results import Report, Result
from bot.model.terms import Terms, Venue
from bot.model.tournaments import Tournament
from bot.store.database import Reader, Transaction
from bot.store.tables import matches, players, servers
from bot.store.tables.events import reports, tournaments
from bot.store.tables.ratings import results as stored_results
from engine.actions import Cause
from engine.clock import Clock
from engine.color import ByColor, Color
from engine.match import Ending, Match, Outcome, Phase

MOST_WAITING, KEPT_DAYS = 10, 7


@dataclass(frozen=True, slots=True)
class Claim:
    """What a member says was played."""

    winner: Member
    loser: Member
    length: int | None = None
    """By default the fixture's, or else 1."""
    loser_score: int | None = None
    tournament_id: int | None = None
    """By default the one in which they have a fixture of that length."""
    is_friendly: bool = False
    """It settles no fixture."""


@dataclass(frozen=True, slots=True)
class Recorded:
    report: Report
    results: list[Result]
    """The winner's first."""


async def make(club: Club, venue: Venue, member: Member, claim: Claim, *, is_organiser: bool) -> Report | Recorded:
    """It is recorded at once if the opponent has reported the same, or if it is an organiser's word about others."""
    if claim.winner.user_id == claim.loser.user_id:
        raise Refusal("The winner and the loser must be two different members.")
    is_player = member.user_id in (claim.winner.user_id, claim.loser.user_id)
    if not (is_player or is_organiser):
        raise Refusal("Only one of its two players, or an organiser, can report a match.")
    async with club.db.transaction() as tx:
        now, rules = club.now(), await house_rules.check_allowed(tx, venue)
        reporter, winner, loser = [await players.enrol(tx, each) for each in (member, claim.winner, claim.loser)]
        event, length = await _event_and_length(tx, claim, winner, loser)
        if (claim.loser_score or 0) >= length:
            raise Refusal(f"The loser of a {length}-point match has fewer points than that. Is `length` right?")
        rated = rules.rates_reports and (not event or event.terms.rated)
        terms = length, claim.loser_score, rated, event.id if event else None
        report = Report(0, venue.guild_id, reporter.id, winner, loser, *terms, expires_at=now + KEPT_DAYS * 24 * 3600)
        others = [report.opponent] if is_player else [winner, loser]
        twins = [
            each for other in others for each in await reports.made_by(tx, other.id, now) if _is_same(each, report)
        ]
        if twins:
            score = twins[0].loser_score if claim.loser_score is None else claim.loser_score
            await reports.set_replaced(tx, twins[0].id)
            return await _record(tx, club, replace(report, loser_score=score), venue)
        if not is_player:
            return await _record(tx, club, report, venue)
        waiting = await reports.made_by(tx, reporter.id, now)
        if twin := next((each for each in waiting if _is_same(each, report)), None):
            waiting.remove(twin)
            await reports.set_replaced(tx, twin.id)
        if len(waiting) >= MOST_WAITING:
            raise Refusal(f"You have {MOST_WAITING} results waiting to be confirmed, which is the limit.")
        return replace(report, id=await reports.insert(tx, report))


async def confirm(club: Club, venue: Venue, report_id: int, member: Member, *, is_organiser: bool) -> Recorded:
    async with club.db.transaction() as tx:
        report = await _waiting(tx, club, report_id, member, is_organiser=is_organiser)
        if member.user_id != report.opponent.user_id and _plays_in(report, member):
            raise Refusal("You reported this. It waits for your opponent, or an organiser, to confirm it.")
        rated = report.rated and (await servers.rules(tx, report.guild_id)).rates_reports
        await reports.delete(tx, report.id)
        return await _record(tx, club, replace(report, rated=rated), venue)


async def reject(club: Club, report_id: int, member: Member, *, is_organiser: bool) -> Report:
    async with club.db.transaction() as tx:
        report = await _waiting(tx, club, report_id, member, is_organiser=is_organiser)
        await reports.delete(tx, report.id)
    return report


async def shown(club: Club, match_id: int, message_id: int) -> None:
    """So that lists of results can link to it."""
    async with club.db.transaction() as tx:
        await matches.set_posted(tx, match_id, 0, message_id)


async def asked(club: Club, report_id: int, channel_id: int, message_id: int) -> None:
    """So that its buttons can be taken off."""
    async with club.db.transaction() as tx:
        await reports.set_shown(tx, report_id, channel_id, message_id)


async def ended(club: Club) -> list[int]:
    """Those that were replaced or have lapsed, and whose messages do not say so yet."""
    return await reports.ended(club.db, club.shards, club.now())


async def latest(club: Club, report_id: int) -> Report | None:
    """The transaction waits for an answer that came just in time."""
    async with club.db.transaction() as tx:
        return await reports.get(tx, report_id)


async def closed(club: Club, report_id: int) -> None:
    """Its message says what became of it, or never can."""
    async with club.db.transaction() as tx:
        await reports.delete(tx, report_id)


def _is_same(one: Report, other: Report) -> bool:
    first, second = ((each.winner.id, each.loser.id, each.length, each.tournament_id) for each in (one, other))
    return first == second


def _plays_in(report: Report, member: Member) -> bool:
    return member.user_id in (report.winner.user_id, report.loser.user_id)


async def _waiting(db: Reader, club: Club, report_id: int, member: Member, *, is_organiser: bool) -> Report:
    report = await reports.get(db, report_id)
    if not report or report.is_replaced or report.expires_at <= club.now() or report.guild_id != member.guild_id:
        raise Refusal(f"That report has been answered or replaced, or is over {KEPT_DAYS} days old.")
    if not (is_organiser or _plays_in(report, member)):
        raise Refusal("That is for its two players, or an organiser.")
    return report


async def _event_and_length(db: Reader, claim: Claim, winner: Player, loser: Player) -> tuple[Tournament | None, int]:
    if claim.is_friendly and claim.tournament_id:
        raise Refusal("A friendly match belongs to no tournament. Give one of the two options.")
    keys = [claim.tournament_id] if claim.tournament_id else await tournaments.active_with(db, winner.id)
    found = []
    for key in () if claim.is_friendly else keys:
        event = await organising.load(db, claim.winner.guild_id, key)
        if pairing := rounds.between(event, (winner.id, loser.id)):
            length = event.format.length(event.field, pairing.fixture, event.terms.length)
            found += [(event, length)] * (claim.length in (None, length))
    if len(found) > 1:
        numbers = " and ".join(str(event.id) for event, _ in found)
        raise Refusal(f"They have a fixture in tournaments {numbers}. Say which with `tournament`, or `friendly:True`.")
    if claim.tournament_id and not found:
        raise Refusal("In that tournament they have no fixture left to play, or none of that length.")
    return found[0] if found else (None, claim.length or 1)


async def _record(tx: Transaction, club: Club, report: Report, venue: Venue) -> Recorded:
    """It is stored as a match with no moves, so that it has a number, and is voided like any other."""
    now, terms = club.now(), Terms(report.length, report.rated)
    outcome = Outcome(Ending.REPORTED, Color.WHITE, report.length)
    record = MatchRecord(
        id=0,
        players=ByColor(report.winner, report.loser),
        terms=terms,
        origin=venue,
        seed=b"",
        started_at=now,
        state=Match(terms.length, ByColor(terms.length, report.loser_score or 0), phase=Phase.OVER, outcome=outcome),
        clock=Clock.full(terms.pace, terms.length),
        channel_id=venue.channel_id,
        finished_at=now,
        posted_seq=0,
        tournament_id=report.tournament_id,
    )
    record = replace(record, id=await matches.insert(tx, record))
    await results.record(tx, record, Color.WHITE, now)
    if report.tournament_id:
        await _settle_fixture(tx, club, await organising.load(tx, report.guild_id, report.tournament_id), record)
    return Recorded(report, await stored_results.of_match(tx, record.id))


async def _settle_fixture(tx: Transaction, club: Club, event: Tournament, record: MatchRecord) -> None:
    if not (pairing := rounds.between(event, (record.players.white.id, record.players.red.id))):
        raise Refusal("That fixture has been settled or closed meanwhile. To record the match, add `friendly:True`.")
    winner = event.seeding_of(record.players.white.id)
    await rounds.carry_on(tx, club, rounds.decided(event, replace(pairing, match_id=record.id), winner))
    await rulings.call_off(tx, club, pairing, Cause.REPORTED)
