"""Reports, until they are answered. Each needs a second person's word, or an organiser's."""

from dataclasses import dataclass, replace

from bot.club import house_rules
from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.guests import register
from bot.club.questions import Answers
from bot.club.reporting import claims, recording
from bot.club.reporting.claims import Claim
from bot.club.reporting.recording import Recorded, Submission
from bot.club.standings import calendars
from bot.model.players import Member
from bot.model.results import Reading, Report
from bot.model.terms import Venue
from bot.store.database import Reader, Transaction
from bot.store.tables import matches, servers
from bot.store.tables.events import reports
from engine.text import Typed, plural, say

MOST_WAITING, KEPT_DAYS = 10, 7
_KEPT_SECONDS = KEPT_DAYS * 24 * 3600


@dataclass(frozen=True, slots=True)
class Waiting:
    submission: Submission
    disputed: Report | None
    """The opponent's own report of the match, if that differs."""


async def make(
    club: Club, venue: Venue, member: Member, claim: Claim, answers: Answers, *, is_organiser: bool
) -> Waiting | Recorded:
    """It is recorded at once if the opponent has reported the same, or on an organiser's word.

    About their own match, that is enough only against a guest, who cannot confirm it.
    """
    is_player = member.user_id in (claim.winner.user_id, claim.loser.user_id)
    if not (is_player or is_organiser):
        raise Refusal(say("Only one of its two players, or an organiser, can report a match."))
    async with club.db.transaction() as tx:
        now, rules = club.now(), await house_rules.check_allowed(tx, venue)
        reporter, winner, loser = [await register.player_of(tx, each) for each in (member, claim.winner, claim.loser)]
        if winner == loser:
            raise Refusal(say("The winner and the loser must be two different players."))
        report = Report(
            0, venue.home_id, reporter.id, winner, loser, 1, claim.loser_score, False, None, now + _KEPT_SECONDS
        )
        report = replace(report, by_organiser=is_organiser, played_on=claim.played_on)
        earlier = await _alongside(tx, report, now)
        others = [each for each in earlier if each.reporter_id != reporter.id]
        report = _read_as(report, await claims.read(tx, claim, report, others, answers, now))
        twins = [each for each in earlier if _is_same_match(each, report)]
        theirs = next((each for each in twins if each.reporter_id != reporter.id), None)
        agreeing = theirs if theirs and _agree(theirs, report) else None
        submission = await _submission(
            tx, _merged(report, agreeing) if agreeing else report, now, may_count=rules.rates_reports
        )
        is_final = not is_player or (is_organiser and report.opponent.is_guest)
        if is_final or (agreeing and not submission.needs_organiser):
            return await _record(tx, club, submission, venue, answers)
        if is_organiser:
            await recording.agree_to_undoing(tx, submission, answers)
        return Waiting(await _keep(tx, submission, twins, now), None if agreeing else theirs)


async def confirm(
    club: Club, venue: Venue, report_id: int, member: Member, answers: Answers, *, is_organiser: bool
) -> Recorded:
    async with club.db.transaction() as tx:
        report = await _waiting(tx, club, report_id, member, is_organiser=is_organiser)
        if member.user_id != report.opponent.user_id and _plays_in(report, member):
            raise Refusal(say("You reported this. It waits for your opponent, or an organiser, to confirm it."))
        rules = await servers.rules(tx, report.home_id)
        submission = await _submission(tx, report, club.now(), may_count=report.rated and rules.rates_reports)
        if submission.needs_organiser and not is_organiser:
            raise Refusal(
                say("Only an organiser can confirm that, since it changes what a tournament or a season has settled.")
            )
        await reports.delete(tx, report.id)
        return await _record(tx, club, submission, venue, answers)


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


async def _alongside(db: Reader, report: Report, now: float) -> list[Report]:
    """Those of its two players that wait, except friendlies that a date shows to be of another day."""
    pair, calendar = {report.winner, report.loser}, await calendars.of_server(db, report.home_id)

    def may_be_same(other: Report) -> bool:
        days = {each.played_on or calendar.day_at(each.expires_at - _KEPT_SECONDS) for each in (report, other)}
        return bool(other.tournament_id) or not (report.played_on or other.played_on) or len(days) == 1

    waiting = [each for player in (report.winner, report.loser) for each in await reports.made_by(db, player.id, now)]
    return [each for each in waiting if {each.winner, each.loser} == pair and may_be_same(each)]


def _read_as(report: Report, reading: Reading) -> Report:
    if (report.loser_score or 0) >= reading.length:
        raise Refusal(
            # Translators: {option} is the name of the command's option for the length.
            plural(
                "The loser of a {count}-point match has fewer points than that. Check the score and {option}.",
                "The loser of a {count}-point match has fewer points than that. Check the score and {option}.",
                reading.length,
                option=Typed("length"),
            )
        )
    return replace(
        report,
        length=reading.length,
        tournament_id=reading.tournament_id,
        is_correction=reading.is_settled,
        round=reading.round,
        replaces_id=reading.settled_by.match_id if reading.settled_by else None,
    )


def _is_same_match(one: Report, other: Report) -> bool:
    """Of two between the same players. Friendlies with different winners are different matches."""
    if (one.tournament_id, one.replaces_id) != (other.tournament_id, other.replaces_id):
        return False
    if one.tournament_id:
        return len({one.round, other.round} - {None}) < 2
    return (one.winner, one.length) == (other.winner, other.length)


def _agree(one: Report, other: Report) -> bool:
    return one.winner.id == other.winner.id and len({one.loser_score, other.loser_score} - {None}) < 2


def _merged(report: Report, agreeing: Report) -> Report:
    score = agreeing.loser_score if report.loser_score is None else report.loser_score
    day, by_organiser = report.played_on or agreeing.played_on, report.by_organiser or agreeing.by_organiser
    return replace(report, loser_score=score, played_on=day, by_organiser=by_organiser)


async def _submission(db: Reader, report: Report, now: float, *, may_count: bool) -> Submission:
    submission = await recording.submission_of(db, report, now)
    may_count = may_count and report.winner.may_compete and report.loser.may_compete
    return replace(
        submission, report=replace(report, rated=may_count and (not submission.event or submission.event.terms.rated))
    )


async def _keep(tx: Transaction, submission: Submission, twins: list[Report], now: float) -> Submission:
    """It replaces the reporter's own earlier one. Reporting afresh keeps a league waiting no longer."""
    report, since = submission.report, now
    for each in twins:
        if each.reporter_id == report.reporter_id:
            await reports.set_replaced(tx, each.id)
    if len(await reports.made_by(tx, report.reporter_id, now)) >= MOST_WAITING:
        raise Refusal(
            plural(
                "You have {count} result waiting to be confirmed, which is the limit.",
                "You have {count} results waiting to be confirmed, which is the limit.",
                MOST_WAITING,
            )
        )
    if submission.fixture and submission.fixture[1].is_unstarted:
        since = min(now, submission.fixture[0].ends_at or now)
    report = replace(report, expires_at=since + _KEPT_SECONDS)
    return replace(submission, report=replace(report, id=await reports.insert(tx, report)))


async def _record(tx: Transaction, club: Club, submission: Submission, venue: Venue, answers: Answers) -> Recorded:
    for each in await _alongside(tx, submission.report, club.now()):
        if _is_same_match(each, submission.report):
            await reports.set_replaced(tx, each.id)
    return await recording.record(tx, club, submission, venue, answers)


def _plays_in(report: Report, member: Member) -> bool:
    return member.user_id in (report.winner.user_id, report.loser.user_id)


async def _waiting(db: Reader, club: Club, report_id: int, member: Member, *, is_organiser: bool) -> Report:
    report = await reports.get(db, report_id)
    if not report or report.is_replaced or report.expires_at <= club.now() or report.home_id != member.home_id:
        raise Refusal(
            plural(
                "That report has been answered or replaced, or is over {count} day old.",
                "That report has been answered or replaced, or is over {count} days old.",
                KEPT_DAYS,
            )
        )
    if not (is_organiser or _plays_in(report, member)):
        raise Refusal(say("That is for its two players, or an organiser."))
    return report
