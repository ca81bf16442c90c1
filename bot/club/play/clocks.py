"""Judging deadlines, and giving back the time that an outage took."""

import logging
from collections.abc import Set as AbstractSet
from dataclasses import dataclass, replace

from bot.club.context import Club
from bot.club.play import call_offs, matches
from bot.model.heartbeats import Heartbeat
from bot.model.matches import MatchRecord, OldBoard
from bot.store.shards import Shards
from bot.store.tables import due, heartbeats, old_boards
from engine.actions import Annul, Cause, TimeOut

logger = logging.getLogger(__name__)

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
                (settled_at - _last_settled(beats, guild_id, settled_at), match_id)
                for match_id, guild_id in await due.running_clocks(tx, shard)
                if not served or guild_id in service.unavailable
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


async def time_out(club: Club, match_id: int, by: float) -> MatchRecord | None:
    """End the match on time. None if a move, or a pause, got in first."""
    async with club.db.transaction() as tx:
        record = await matches.load(tx, match_id)
        if record.pause or record.is_owed or not record.clock.has_run_out(by):
            return None
        if record.against_computer:
            # Marked as posted, because an idle match is closed by editing its board, with no new message.
            if record.board_id:
                await old_boards.add(tx, OldBoard.of(record, record.board_id, record.seq))
            record = await matches.advance(tx, club, replace(record, posted_seq=record.seq + 1), Annul(Cause.IDLE))
        else:
            action = await call_offs.as_allowed(tx, record, TimeOut(record.state.to_act), club.now())
            record = await matches.advance(tx, club, record, action)
    logger.info("match %d seq %d: out of time", record.id, record.seq)
    return record


def _last_settled(beats: list[Heartbeat], guild_id: int, default: float) -> float:
    """Whichever shard served the server last, under whichever shard count."""
    serving = (each for each in beats if Shards(each.shard_count).shard_of(guild_id) == each.shard_id)
    return max((each.settled_at for each in serving), default=default)
