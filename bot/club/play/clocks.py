"""Judging deadlines, and putting them off: for an outage, or as an opponent's gift."""

import logging
from collections.abc import Set as AbstractSet
from dataclasses import dataclass, replace

from bot.club.context import Club
from bot.club.errors import Refusal, Stale
from bot.club.play import call_offs, matches
from bot.club.play.seats import Seat
from bot.model.heartbeats import Heartbeat
from bot.model.matches import MatchRecord, OldBoard
from bot.store.shards import Shards
from bot.store.tables import due, heartbeats, old_boards
from bot.store.tables import matches as stored
from engine.actions import Annul, Cause, TimeOut
from engine.text import say

logger = logging.getLogger(__name__)

MOST_GIFTS_AHEAD = 10
"""So that a stuck finger cannot put a deadline off for years."""
_SHORT_SECONDS = 3600


@dataclass(frozen=True, slots=True)
class Service:
    """How one shard has served since it was last settled."""

    shard_id: int
    heard_at: float | None
    """When Discord last spoke to it; None if it is not connected."""
    interrupted: bool
    """Whether, for any of that time, a move might not have got through."""
    unavailable: AbstractSet[int] = frozenset()
    """Servers that Discord itself has had an outage in."""


async def settle(club: Club, service: Service) -> float:
    """Give back lost time, and return the moment up to which this shard's deadlines can be judged.

    A connection can be dead for a minute before anyone notices, so that moment is the last word from Discord.
    """
    shard = Shards(club.shards.count, (service.shard_id,))
    async with club.db.transaction() as tx:
        now, beats = club.now(), await heartbeats.every(tx)
        own = next((each for each in beats if (each.shard_count, each.shard_id) == (shard.count, *shard.ids)), None)
        served = not service.interrupted and own is not None and service.heard_at is not None
        settled_at = max(own.settled_at, service.heard_at) if served and own and service.heard_at else now
        if not served or service.unavailable:
            credits = [
                (settled_at - _last_settled(beats, home_id, settled_at), match_id)
                for match_id, home_id in await due.running_clocks(tx, shard)
                if not served or home_id in service.unavailable
            ]
            await due.postpone(tx, (credit for credit in credits if credit[0] > 0))
        heard_at = service.heard_at or (own.heard_at if own else 0)
        await heartbeats.save(tx, Heartbeat(shard.count, service.shard_id, settled_at, heard_at))
    return settled_at


async def overdue(club: Club, shard_id: int, by: float) -> list[int]:
    """The shard's matches whose time had run out by then."""
    return await due.timeouts(club.db, Shards(club.shards.count, (shard_id,)), by)


async def any_is_short(club: Club) -> bool:
    """Whether some player has so little time that a brief outage could decide their match."""
    return await due.any_deadline(club.db, club.shards, club.now() + _SHORT_SECONDS)


async def give_time(club: Club, seat: Seat) -> MatchRecord:
    """From the waiting player to the one who is to act."""
    async with club.writing(seat.record.home) as tx:
        record, now = await matches.load(tx, seat.record.id), club.now()
        pace, deadline = record.terms.pace, record.clock.deadline
        if record.seq != seat.record.seq:
            raise Stale(record)
        if record.state.to_act is seat.color:
            raise Refusal(say("That button is for your opponent, who can give you more time while it is your turn."))
        if not record.terms.allows_more_time:
            raise Refusal(say("The settings of this tournament do not allow giving more time."))
        if not (record.is_timed and deadline) or record.is_held:
            raise Refusal(say("No clock is running in that match just now."))
        if deadline - record.reserve_seconds > now + MOST_GIFTS_AHEAD * pace.gift_seconds:
            raise Refusal(say("Your opponent has plenty of time already. You can give more when some of it has gone."))
        record = record.rescheduled(record.clock.with_gift(pace, now), now)
        await stored.save(tx, record)
    return record


async def time_out(club: Club, seen: MatchRecord, by: float) -> MatchRecord | None:
    """End the match on time. None if a move, or a pause, got in first."""
    async with club.writing(seen.home) as tx:
        record = await matches.load(tx, seen.id)
        if record.is_held or not record.clock.has_run_out(by):
            return None
        if record.is_timed:
            action = await call_offs.as_allowed(tx, record, TimeOut(record.state.to_act), club.now())
            record = await matches.advance(tx, club, record, action)
        else:
            if record.board_id and record.place.takes_unprompted_posts:
                # Marked as posted, because an idle match is closed by editing its board, with no new message.
                await old_boards.add(tx, OldBoard.of(record, record.board_id, record.seq))
                record = replace(record, posted_seq=record.seq + 1)
            record = await matches.advance(tx, club, record, Annul(Cause.IDLE))
    logger.info("match %d seq %d: out of time", record.id, record.seq)
    return record


def _last_settled(beats: list[Heartbeat], home_id: int, default: float) -> float:
    """Whichever shard served the server last, under whichever shard count."""
    serving = (each for each in beats if Shards(each.shard_count).shard_of(home_id) == each.shard_id)
    return max((each.settled_at for each in serving), default=default)
