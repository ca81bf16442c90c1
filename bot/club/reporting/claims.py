"""Which match a reported result is: a fixture, a correction or a friendly. Where that is unclear, it is asked."""

from dataclasses import dataclass, replace
from datetime import date
from math import inf

from bot.club.errors import Refusal
from bot.club.fixtures import rounds
from bot.club.play import matches
from bot.club.questions import MOST_OFFERED, Answers, IsAnother, WhichFixture
from bot.club.standings import calendars
from bot.club.tournaments import organising
from bot.model.matches import MatchRecord, Meeting
from bot.model.players import Someone
from bot.model.results import Reading, Report
from bot.model.tournaments import Tournament
from bot.store.database import Reader
from bot.store.tables.events import tournaments
from bot.store.tables.ratings import results
from engine.text import Typed, say

_FRESH_SECONDS = 24 * 3600
"""For so long, a result may well be entered again by mistake, or to put it right."""
_OFFERED_SECONDS = 14 * 24 * 3600
"""For so long after a tournament's end, its fixtures are thought of without its being named."""


@dataclass(frozen=True, slots=True)
class Claim:
    """What a member says was played."""

    winner: Someone
    loser: Someone
    length: int | None = None
    """By default the fixture's, or else 1."""
    loser_score: int | None = None
    tournament_id: int | None = None
    is_friendly: bool = False
    """It settles no fixture."""
    played_on: date | None = None
    round: int | None = None
    """Of the open fixture that was tapped, which leaves nothing to ask."""


async def read(db: Reader, claim: Claim, draft: Report, waiting: list[Report], answers: Answers, now: float) -> Reading:
    """`waiting` is what others have reported of these two, unconfirmed."""
    player_ids = draft.winner.id, draft.loser.id
    events = await _events(db, claim, draft.home_id, player_ids, now)
    fixtures = [each for event in events for each in await _fixtures(db, event, player_ids, claim.round, now)]
    if claim.round:
        if not fixtures or fixtures[0].is_settled:
            # Translators: a table is where two players sit at a club night.
            raise Refusal(
                say(
                    "That table has its result already, or has changed. To correct a result, use {result}.",
                    result=Typed("/result"),
                )
            )
        return fixtures[0]
    if friendly := _waiting_friendly(claim, [each for each in waiting if each.winner == draft.winner], fixtures):
        return friendly
    if not (twin := await _just_recorded(db, claim, draft, now)):
        return _among(fixtures, claim, claim.length, answers)
    recorded, length = Meeting.of(twin), twin.terms.length
    own = next((each for each in fixtures if each.settled_by == recorded), None)
    correction = own if twin.tournament_id else Reading(length, is_settled=True, settled_by=recorded)
    differs = claim.loser_score not in (None, twin.state.score.red)
    if not answers.to(IsAnother(recorded, differs and correction is not None)) and correction:
        return correction
    return _among([each for each in fixtures if each is not own], claim, length, answers)


def _waiting_friendly(claim: Claim, waiting: list[Report], fixtures: list[Reading]) -> Reading | None:
    """Its reporter has been asked already, and has given its length. A fixture that is still open comes first."""
    if claim.tournament_id or any(not each.is_settled and claim.length in (None, each.length) for each in fixtures):
        return None
    alike = (each for each in waiting if claim.length in (None, each.length))
    return next((Reading(each.length) for each in alike if not (each.tournament_id or each.is_correction)), None)


def _among(fixtures: list[Reading], claim: Claim, friendly_length: int | None, answers: Answers) -> Reading:
    """Only an open fixture of the right length is taken without asking, and only if no other is as likely."""
    fitting = [each for each in fixtures if claim.length in (None, each.length)]
    if any(not each.is_settled for each in fitting):
        likely = [each for each in fitting if not each.is_settled or each.is_fresh]
        if len(likely) == 1:
            return likely[0]
    else:
        likely = [each for each in fixtures if not each.is_settled or each in fitting or claim.tournament_id]
    if claim.tournament_id and not likely:
        raise Refusal(say("In that tournament they have no fixture left to play, or to correct."))
    if not likely:
        return Reading(friendly_length or 1)
    friendly = [] if claim.tournament_id else [Reading(friendly_length or likely[0].length)]
    return answers.to(WhichFixture([*likely[: MOST_OFFERED - 1], *friendly]))


async def _events(db: Reader, claim: Claim, home_id: int, player_ids: tuple[int, int], now: float) -> list[Tournament]:
    """The newest first."""
    if claim.is_friendly and claim.tournament_id:
        raise Refusal(say("A friendly match belongs to no tournament. Give one of the two options."))
    if claim.is_friendly:
        return []
    if claim.tournament_id:
        event = await organising.load(db, home_id, claim.tournament_id)
        await organising.check_correctable(db, event)
        return [event]
    keys = await tournaments.recent_of_both(db, player_ids, now - _OFFERED_SECONDS)
    return [await organising.load(db, home_id, key) for key in reversed(keys)]


async def _fixtures(
    db: Reader, event: Tournament, player_ids: tuple[int, int], number: int | None, now: float
) -> list[Reading]:
    """That of one round, or else all. Of two open ones that nobody has begun, the first stands for both."""
    theirs = [each for each in rounds.all_between(event, player_ids) if number in (None, each.fixture.round)]
    later = [each for each in theirs if each.is_unstarted and not each.is_reported][1:]
    found = []
    for pairing in (each for each in theirs if each not in later):
        fixture = pairing.fixture
        reading = Reading(event.length_of(fixture), event.id, event.called, fixture.is_decided)
        reading = replace(reading, round=fixture.round, is_reported=pairing.is_reported, is_in_play=pairing.is_in_play)
        if pairing.result_id:
            record = await matches.load(db, pairing.result_id)
            reading = replace(reading, settled_by=Meeting.of(record), is_fresh=_is_fresh(record, now))
        found.append(reading)
    return found


async def _just_recorded(db: Reader, claim: Claim, draft: Report, now: float) -> MatchRecord | None:
    """A result that this one may only repeat: of its day if it has a date, and otherwise a fresh one."""
    span = (await calendars.of_server(db, draft.home_id)).span_of(claim.played_on) if claim.played_on else (0, inf)
    if not (match_id := await results.last_reported_win(db, draft.winner.id, draft.loser.id, *span)):
        return None
    record = await matches.load(db, match_id)
    is_elsewhere = (claim.is_friendly or claim.tournament_id) and claim.tournament_id != record.tournament_id
    is_then = claim.played_on or _is_fresh(record, now)
    return record if is_then and claim.length in (None, record.terms.length) and not is_elsewhere else None


def _is_fresh(record: MatchRecord, now: float) -> bool:
    return record.finished_at is not None and now < record.finished_at + _FRESH_SECONDS
