"""Telling a person by DM of the daily and relaxed matches that wait for them, if they have asked for that."""

from dataclasses import dataclass

from bot.club.context import Club
from bot.club.play import seats
from bot.club.play.seats import Seat
from bot.model.matches import MatchRecord
from bot.store.database import Transaction
from bot.store.tables import people, players

GAP_SECONDS = 3600
_QUIET_SECONDS = 120
"""After the latest board. Someone who is there and playing will have moved by then."""


@dataclass(frozen=True, slots=True)
class Alert:
    user_id: int
    waiting: list[Seat]

    @property
    def languages(self) -> tuple[str, ...]:
        """As of their newest match."""
        seat = max(self.waiting, key=lambda each: each.record.id)
        return seat.record.players[seat.color].languages


async def choose(tx: Transaction, user_id: int, now: float, *, wanted: bool) -> None:
    """Whatever waits already is worth a first one."""
    await people.choose(tx, user_id, {"turn_alerts": wanted})
    await people.set_alert_refused(tx, user_id, is_refused=False)
    if wanted:
        await people.owe_alert(tx, user_id, now, GAP_SECONDS)


async def note_board(tx: Transaction, record: MatchRecord, now: float) -> None:
    """For a match whose latest board has just been posted."""
    player = record.players[record.state.awaited]
    if player.user_id and _is_wanted(Seat(record, record.state.awaited)):
        await people.owe_alert(tx, player.user_id, now + _QUIET_SECONDS, GAP_SECONDS)


async def due(club: Club) -> list[int]:
    return await people.alerts_due(club.db, club.now()) if club.shards.has_first and club.plays_anywhere else []


async def take(club: Club, person_id: int) -> Alert | None:
    """None if nothing waits any more. It is recorded before it is sent, so a crash cannot make two in an hour."""
    async with club.db.transaction() as tx:
        if not (user_id := await people.claim_alert(tx, person_id, now := club.now())):
            return None
        held = await seats.held_by(tx, (await players.everywhere(tx, user_id)).values())
        excuses = [
            (each, each.record.excused_until(each.color, now)) for each in held if each.is_awaited and _is_wanted(each)
        ]
        if waiting := [seat for seat, until in excuses if not until]:
            await people.set_alerted(tx, user_id, now)
        if ends := [until for _, until in excuses if until]:
            await people.owe_alert(tx, user_id, min(ends), GAP_SECONDS)
    return Alert(user_id, waiting) if waiting else None


async def failed(club: Club, alert: Alert) -> None:
    """It may have arrived all the same, so the next try keeps the hour's distance."""
    async with club.db.transaction() as tx:
        await people.owe_alert(tx, alert.user_id, club.now(), GAP_SECONDS)


async def refused(club: Club, alert: Alert) -> None:
    async with club.db.transaction() as tx:
        await people.choose(tx, alert.user_id, {"turn_alerts": False})
        await people.set_alert_refused(tx, alert.user_id, is_refused=True)


async def is_refusal_untold(club: Club, user_id: int) -> bool:
    return await people.is_alert_refused(club.db, user_id)


async def refusal_told(club: Club, user_id: int) -> None:
    async with club.db.transaction() as tx:
        await people.set_alert_refused(tx, user_id, is_refused=False)


def _is_wanted(seat: Seat) -> bool:
    record = seat.record
    is_slow = record.is_timed and record.terms.pace.is_slow and not record.state.is_over
    return is_slow and record.players[seat.color].preferences.turn_alerts
