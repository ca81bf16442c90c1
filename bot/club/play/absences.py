"""Holding a member's slow clocks while they are away."""

from dataclasses import replace

from bot.club.context import Club
from bot.club.errors import Refusal
from bot.model.matches import MatchRecord
from bot.model.players import Member, Player
from bot.store.database import Reader, Transaction
from bot.store.tables import absences, matches, players
from engine.text import (
    plural,
)

DAYS_A_YEAR = 20
_DAY = 24 * 3600
_YEAR = 365 * _DAY


async def change(club: Club, member: Member, days: int | None) -> tuple[Player, float | None, int]:
    """Be away for `days` from now, or without them come back.

    Gives the player as they were, until when they are away, and their days left.
    """
    async with club.db.transaction() as tx:
        player, now, until = await players.enrol(tx, member), club.now(), None
        if player.away_until > now:
            await come_back(tx, player, now)
        if days:
            if days > (left := await _days_left(tx, player, now)):
                raise Refusal(
                    # Translators: of the days on which a member may be away. The total is 20.
                    plural(
                        "That is too long. You can use {count} more of your {total} days in these 12 months.",
                        "That is too long. You can use {count} more of your {total} days in these 12 months.",
                        left,
                        total=DAYS_A_YEAR,
                    )
                )
            await _move_deadlines(tx, player, until := now + days * _DAY, now)
            await absences.begin(tx, member.home_id, player.id, now, until)
        return player, until, await _days_left(tx, player, now)


async def come_back(tx: Transaction, player: Player, now: float) -> None:
    """Days that were not used are not spent."""
    await _move_deadlines(tx, player, now, now)
    await absences.end(tx, player.id, now)


async def reschedule(tx: Transaction, old: MatchRecord, new: MatchRecord, now: float) -> None:
    """Save `new`, whose clock waits until another moment than before.

    A clock that starts during an absence or a break is given the rest of it then, so every one that runs includes it.
    """
    before, after = (each.excused_until(old.state.to_act, now) or now for each in (old, new))
    if old.clock.deadline and after != before:
        new = new.rescheduled(new.clock.extended(after - before), now)
    await matches.save(tx, new)


async def _days_left(db: Reader, player: Player, now: float) -> int:
    return int((DAYS_A_YEAR * _DAY - await absences.seconds_since(db, player.id, now - _YEAR) + 60) // _DAY)


async def _move_deadlines(tx: Transaction, player: Player, away_until: float, now: float) -> None:
    """Before the change is stored."""
    for record in await matches.live_of(tx, player.id):
        if record.players[color := record.state.to_act].id == player.id:
            both = record.players.replacing(color, replace(player, away_until=away_until))
            await reschedule(tx, record, replace(record, players=both), now)
