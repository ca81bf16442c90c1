"""Making a match, for a challenge, the computer or a tournament."""

import secrets
from dataclasses import replace

from bot.club.context import Club
from bot.model.matches import NEITHER, MatchRecord
from bot.model.players import Player
from bot.model.terms import Terms, Venue
from bot.store.database import Transaction
from bot.store.tables import matches
from engine.clock import Clock
from engine.color import ByColor
from engine.dice import SEED_BYTES
from engine.match import Match


async def create(
    tx: Transaction,
    club: Club,
    players: ByColor[Player],
    terms: Terms,
    venue: Venue,
    *,
    thread: bool,
    tournament_id: int | None = None,
    series: ByColor[int] = NEITHER,
    break_until: float = 0,
) -> MatchRecord:
    """Store a match and its seed. With `thread`, it has no channel until the publisher opens one."""
    record = MatchRecord(
        id=0,
        players=players,
        terms=terms,
        origin=venue,
        seed=secrets.token_bytes(SEED_BYTES),
        started_at=club.now(),
        state=Match(terms.length),
        clock=Clock.full(terms.pace, terms.length),
        channel_id=None if thread else venue.channel_id,
        tournament_id=tournament_id,
        series=series,
        break_until=break_until,
    )
    record = record.with_unheld_clock(club.now())
    return replace(record, id=await matches.insert(tx, record))
