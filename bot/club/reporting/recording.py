"""Making a report count. It is stored as a match with no moves, so it has a number, and is voided like any other."""

from dataclasses import dataclass, replace

from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.fixtures import rounds
from bot.club.questions import Answers
from bot.club.standings import calendars, results
from bot.club.tournaments import corrections, organising
from bot.club.tournaments.corrections import Revision
from bot.model.matches import MatchRecord
from bot.model.results import Report, Result
from bot.model.terms import Terms, Venue
from bot.model.tournaments import Pairing, Stage, Tournament
from bot.store.database import Reader, Transaction
from bot.store.tables import matches
from bot.store.tables.ratings import results as stored_results
from engine.actions import Cause
from engine.clock import Clock
from engine.color import ByColor
from engine.match import Match
from engine.text import say

_CHANGED = say("That fixture or result has been settled or changed meanwhile. To replace it, report the match again.")


@dataclass(frozen=True, slots=True)
class Submission:
    """A report, with the fixture that it is for as that stands now."""

    report: Report
    fixture: tuple[Tournament, Pairing] | None
    needs_organiser: bool
    """Two players may correct only their own report, and only while nothing else rests on it.

    Nor may they change a season that has ended.
    """

    @property
    def event(self) -> Tournament | None:
        return self.fixture[0] if self.fixture else None


@dataclass(frozen=True, slots=True)
class Recorded:
    report: Report
    results: list[Result]
    """The winner's first."""
    former_id: int | None
    """The match whose place it takes."""
    revision: Revision | None


async def submission_of(db: Reader, report: Report, now: float) -> Submission:
    old = await stored_results.of_match(db, report.replaces_id) if report.replaces_id else []
    is_theirs = bool(old and old[0].reported)
    day = report.played_on
    is_too_old = bool(day and (await calendars.of_server(db, report.home_id)).is_in_ended_season(day))
    is_too_old = is_too_old and not report.by_organiser
    if not report.tournament_id:
        if report.replaces_id and (not old or old[0].void):
            raise Refusal(_CHANGED)
        return Submission(report, None, is_too_old)
    event = await organising.load(db, report.home_id, report.tournament_id)
    pair = report.winner.id, report.loser.id
    if report.is_correction:
        await organising.check_correctable(db, event)
        fitting = [each for each in rounds.settled_between(event, pair) if each.result_id == report.replaces_id]
    else:
        fitting = rounds.open_between(event, pair)
    if not (pairing := next((each for each in fitting if report.round in (None, each.fixture.round)), None)):
        raise Refusal(_CHANGED)
    later = event.format.following(event.field, pairing.fixture)
    is_theirs = is_theirs and event.stage is Stage.RUNNING and not event.is_closed(now) and not later
    is_beyond_them = report.is_correction and not (is_theirs or report.by_organiser)
    return Submission(report, (event, pairing), is_beyond_them or is_too_old)


async def agree_to_undoing(db: Reader, submission: Submission, answers: Answers) -> None:
    if submission.fixture:
        event, pairing = submission.fixture
        await corrections.agree(db, event, [pairing.won_by(event.seeding_of(submission.report.winner.id))], answers)


async def record(tx: Transaction, club: Club, submission: Submission, venue: Venue, answers: Answers) -> Recorded:
    await agree_to_undoing(tx, submission, answers)
    report, now = submission.report, club.now()
    match = _as_match(report, venue, now)
    match = replace(match, id=await matches.insert(tx, match))
    former_id = report.replaces_id or await _voided_report(tx, submission)
    await results.record_reported(tx, match, report, former_id)
    revision = None
    if submission.fixture:
        event, pairing = submission.fixture
        won = pairing.won_by(event.seeding_of(report.winner.id), match.state.final_points)
        revision = await corrections.revise(tx, club, event, [replace(won, match_id=match.id)], Cause.REPORTED)
    return Recorded(report, await stored_results.of_match(tx, match.id), former_id, revision)


async def _voided_report(db: Reader, submission: Submission) -> int | None:
    """Of the same fixture, so that voiding a result and entering it again is the same as replacing it."""
    former_id = submission.fixture[1].former_id if submission.fixture else None
    old = await stored_results.of_match(db, former_id) if former_id else []
    return former_id if old and old[0].reported else None


def _as_match(report: Report, venue: Venue, now: float) -> MatchRecord:
    terms = Terms(report.length, report.rated)
    return MatchRecord(
        id=0,
        players=ByColor(report.winner, report.loser),
        terms=terms,
        origin=venue,
        seed=b"",
        started_at=now,
        state=Match.reported(report.length, report.loser_score or 0),
        clock=Clock.full(terms.pace, terms.length),
        channel_id=venue.channel_id,
        finished_at=now,
        posted_seq=0,
        tournament_id=report.tournament_id,
    )
