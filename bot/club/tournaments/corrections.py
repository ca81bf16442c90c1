"""Giving a fixture another result, or none. The table, the title and the role then follow as from any result."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.club.context import Club
from bot.club.fixtures import rounds
from bot.club.play import matches
from bot.club.questions import Answers, UndoLater
from bot.club.standings import results
from bot.model.matches import Meeting
from bot.model.tournaments import Pairing, Tournament
from bot.store.database import Reader, Transaction
from engine.actions import Annul, Cause
from engine.events.field import Fixture


@dataclass(frozen=True, slots=True)
class Revision:
    event: Tournament
    """As it stands afterwards."""
    undone: list[int]
    """The later matches that no longer count."""
    is_redrawn: bool


def matches_undone_by(event: Tournament, revised: Sequence[Pairing]) -> list[int]:
    return _match_ids(_undone_by(event, revised))


async def agree(
    db: Reader, event: Tournament, revised: Sequence[Pairing], answers: Answers, *, may_stay: bool = False
) -> bool:
    """Whether to go ahead. It asks if later matches would be undone."""
    later = [Meeting.of(await matches.load(db, each)) for each in matches_undone_by(event, revised)]
    return not later or answers.to(UndoLater(later, may_stay))


async def revise(
    tx: Transaction, club: Club, event: Tournament, revised: Sequence[Pairing], cause: Cause = Cause.ADMIN
) -> Revision:
    """Put these in their fixtures' places. Each match that then stands for none is voided, or called off."""
    undone, redrawn = _undone_by(event, revised), await _redrawn(tx, event, revised)
    dropped = {each.fixture.place for each in (*undone, *redrawn)}
    before = {each.fixture.place: each for each in event.pairings}
    displaced = []
    for new in revised:
        if (old := before.get(new.fixture.place)) and old.match_id and old.match_id != new.match_id:
            displaced.append(old.match_id)
            new = replace(new, former_id=old.match_id, is_ruled=False)
        event = rounds.replacing(event, new)
    event = replace(event, pairings=tuple(each for each in event.pairings if each.fixture.place not in dropped))
    await results.strike_out(tx, [*displaced, *_match_ids(undone)])
    event = await rounds.progress(tx, club, event)
    for match_id in displaced:
        await call_off(tx, club, match_id, cause)
    for match_id in _match_ids([*undone, *redrawn]):
        await call_off(tx, club, match_id, Cause.CORRECTED)
    return Revision(event, _match_ids(undone), bool(redrawn))


async def call_off(tx: Transaction, club: Club, match_id: int, cause: Cause = Cause.ADMIN) -> None:
    """Unless it is over. Its tournament must have been saved without it."""
    if not (record := await matches.load(tx, match_id)).state.is_over:
        await matches.advance(tx, club, record, Annul(cause))


def _match_ids(pairings: Sequence[Pairing]) -> list[int]:
    return [each.match_id for each in pairings if each.match_id]


def _undone_by(event: Tournament, revised: Sequence[Pairing]) -> list[Pairing]:
    sequels = {each.place for old in _overturned(event, revised) for each in event.format.sequels(event.field, old)}
    return [each for each in event.pairings if each.fixture.place in sequels]


def _overturned(event: Tournament, revised: Sequence[Pairing]) -> list[Fixture]:
    """As they were: those that were decided, and are to have another winner or none yet."""
    before = event.field.by_place()
    pairs = ((before.get(each.fixture.place), each.fixture) for each in revised)
    return [old for old, new in pairs if old and old.is_decided and not (new.is_decided and new.winner == old.winner)]


async def _redrawn(db: Reader, event: Tournament, revised: Sequence[Pairing]) -> list[Pairing]:
    """The rounds after the last in which anyone has played. Over the board, one that has been called has begun."""
    if event.is_over_the_board:
        return []
    places = {each.place for old in _overturned(event, revised) for each in event.format.drawn_after(event.field, old)}
    later = [each for each in event.pairings if each.fixture.place in places]
    for each in reversed(later):
        has_begun = each.match_id and (await matches.load(db, each.match_id)).state.has_begun
        if has_begun or (each.fixture.is_decided and (each.match_id or each.former_id)):
            return [other for other in later if other.fixture.round > each.fixture.round]
    return later
