"""What those who manage a server can do to its matches and ratings."""

from dataclasses import dataclass, replace

from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.fixtures import rounds
from bot.club.play import matches
from bot.club.questions import Answers, Restore
from bot.club.standings import results
from bot.club.tournaments import corrections, organising
from bot.club.tournaments.corrections import Revision
from bot.model.matches import MatchRecord, Meeting
from bot.model.tournaments import Pairing, Tournament
from bot.store.database import Reader, Transaction
from bot.store.tables.guests import guests
from bot.store.tables.ratings import results as stored_results
from engine.actions import Annul, Cause
from engine.text import Typed, say


@dataclass(frozen=True, slots=True)
class Voiding:
    record: MatchRecord
    is_restored: bool
    is_too_late: bool = False
    """Its tournament can no longer be corrected."""
    revision: Revision | None = None
    pairing: Pairing | None = None
    """Its fixture as that stands afterwards, if it has changed."""


async def abort(club: Club, record: MatchRecord) -> None:
    async with club.db.transaction() as tx:
        record = await matches.load(tx, record.id)
        if record.state.is_over:
            raise Refusal(
                say("That match is already over. {void} strikes out its result.", void=Typed("/admin void"))
                if record.state.winner
                else say("That match is already over.")
            )
        await matches.advance(tx, club, record, Annul(Cause.ADMIN))


async def void(club: Club, record: MatchRecord, answers: Answers) -> Voiding:
    """Strike a result out, or restore one that is void. Its season is then due to be rated again."""
    async with club.db.transaction() as tx:
        if not (pair := await stored_results.of_match(tx, record.id)):
            raise Refusal(say("That match has no result to void: it is unfinished, or was called off."))
        is_restored = bool(pair[0].void)
        event = await organising.load(tx, record.home_id, record.tournament_id) if record.tournament_id else None
        if is_too_late := bool(event and not await rounds.is_correctable(tx, event)):
            event = None
        if is_restored:
            new = await _restore(tx, record, pair[0].replaced_by, event, answers)
        else:
            new = await _strike_out(tx, record, event)
        if not (event and new and await corrections.agree(tx, event, [new], answers, may_stay=True)):
            return Voiding(record, is_restored, is_too_late)
        revision = await corrections.revise(tx, club, event, [new])
    pairing = next(each for each in revision.event.pairings if each.fixture.place == new.fixture.place)
    return Voiding(record, is_restored, revision=revision, pairing=pairing)


async def _strike_out(tx: Transaction, record: MatchRecord, event: Tournament | None) -> Pairing | None:
    """Gives its fixture as that is to become, if it settles one."""
    await results.strike_out(tx, [record.id])
    if not event:
        return None
    return next((rounds.reopened(event, each) for each in event.pairings if each.result_id == record.id), None)


async def _restore(
    tx: Transaction, record: MatchRecord, replaced_by: int | None, event: Tournament | None, answers: Answers
) -> Pairing | None:
    await _check_unreplaced(tx, replaced_by)
    for player in record.players.both:
        if (guest := await guests.get(tx, record.home_id, player.id)) and guest.linked_to:
            raise Refusal(
                say(
                    "Its two players have been linked as one person since. Undo that with {guest} first.",
                    guest=Typed("/guest"),
                )
            )
    new = _restored(event, record) if event else None
    answers.to(Restore(Meeting.of(record)))
    await results.restore(tx, [record.id])
    return new


def _restored(event: Tournament, record: MatchRecord) -> Pairing | None:
    """None if their fixture is gone, or never lost this result."""
    meeting = Meeting.of(record)
    pair = meeting.players[0].id, meeting.players[1].id
    theirs = rounds.all_between(event, pair)
    if not theirs or any(each.result_id == record.id for each in theirs):
        return None
    theirs.sort(key=lambda each: (each.former_id != record.id, each.is_in_play))
    if not (free := next((each for each in theirs if not each.result_id), None)):
        raise _replaced_by(theirs[0].result_id or 0)
    return replace(free.won_by(event.seeding_of(pair[0]), meeting.points), match_id=record.id)


async def _check_unreplaced(db: Reader, match_id: int | None) -> None:
    while match_id:
        if not (later := (await stored_results.of_match(db, match_id))[0]).void:
            raise _replaced_by(match_id)
        match_id = later.replaced_by


def _replaced_by(match_id: int) -> Refusal:
    return Refusal(
        say(
            "That result is void already, and match {number} has taken its place. To restore it, void that one first.",
            number=match_id,
        )
    )
