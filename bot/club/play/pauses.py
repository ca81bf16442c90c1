"""Matches that cannot be posted. They wait, with the clock held, and are never forfeited."""

import logging
from dataclasses import replace

from bot.club import house_rules
from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.play import matches, seats
from bot.club.questions import Answers, WhichMatch
from bot.model.backoff import Backoff
from bot.model.matches import MatchRecord, Meeting, OldBoard, Pause
from bot.model.players import Member
from bot.model.terms import Venue
from bot.store.database import Transaction
from bot.store.tables import due, old_boards
from bot.store.tables import matches as stored
from bot.store.tables import servers as stored_servers
from bot.store.tables.events import tournaments
from engine.actions import Annul, Cause
from engine.text import say

logger = logging.getLogger(__name__)

LONGEST_PAUSE_SECONDS = 14 * 24 * 3600
_BACKOFF = Backoff(first_seconds=5, retries=14)
"""The tries span about a day."""


async def post_failed(club: Club, match_id: int, *, may_retry: bool) -> None:
    async with club.db.transaction() as tx:
        await _pause(tx, club, await matches.load(tx, match_id), may_retry=may_retry)


async def queue_for_thread(club: Club, match_id: int, wait_seconds: float) -> None:
    """Discord allows no more threads for so long. That is no failure, and the match keeps its place in the queue."""
    async with club.db.transaction() as tx:
        record, now = await matches.load(tx, match_id), club.now()
        since = record.pause.since if record.pause else now
        await stored.save(tx, replace(record, pause=Pause(since, now + wait_seconds, is_queued=True)))
        if record.tournament_id:
            await tournaments.touch(tx, record.tournament_id)


async def discord_returned(club: Club) -> None:
    """Whatever had backed off during an outage is tried at once."""
    async with club.db.transaction() as tx:
        await due.hasten_retries(tx, club.shards, club.now())


async def channel_lost(club: Club, channel_id: int) -> None:
    if await stored.live_in(club.db, channel_id):
        async with club.db.transaction() as tx:
            if record := await stored.live_in(tx, channel_id):
                await _pause(tx, club, record, may_retry=False)


async def server_lost(club: Club, home_id: int) -> None:
    async with club.db.transaction() as tx:
        await stored_servers.set_left(tx, home_id, club.now())
        for record in await stored.live_in_server(tx, home_id):
            await _pause(tx, club, record, may_retry=False)


async def server_regained(club: Club, home_id: int) -> None:
    """Its paused matches are tried again, without waiting for a `/resume`."""
    async with club.db.transaction() as tx:
        await stored_servers.set_left(tx, home_id, None)
        for record in await stored.live_in_server(tx, home_id):
            if record.pause:
                await stored.save(tx, replace(record, pause=Pause(record.pause.since, retry_at=club.now())))


async def find(club: Club, member: Member, channel_id: int, match_id: int | None, answers: Answers) -> seats.Seat:
    """The paused match that the member means: by number, or the one in this channel, or whichever they pick."""
    paused = await seats.paused_of(club, member)
    if not match_id and paused:
        paused = [seat for seat in paused if seat.record.channel_id == channel_id] or paused
        meetings = [Meeting.of(seat.record) for seat in paused]
        match_id = answers.among(WhichMatch(meetings), [each.match_id for each in meetings])
    if seat := next((each for each in paused if each.record.id == match_id), None):
        return seat
    raise Refusal(say("You have no such paused match. A match pauses only when I cannot post in its channel."))


async def move(club: Club, match_id: int, venue: Venue) -> None:
    """Give a paused match a new channel. Its clock runs again once a board is posted there."""
    async with club.db.transaction() as tx:
        record = await matches.load(tx, match_id)
        if not record.pause or record.state.is_over:
            raise Refusal(say("That match is no longer paused."))
        record = replace(record, pause=replace(record.pause, retry_at=club.now(), failures=0))
        if record.channel_id != venue.channel_id:
            thread = await house_rules.needs_thread(tx, venue, asked=False)
            if record.board_id:
                await old_boards.add(tx, OldBoard.of(record, record.board_id, record.posted_seq))
            record = replace(record, origin=venue, channel_id=None if thread else venue.channel_id, board_id=None)
        await stored.save(tx, record)


async def overlong(club: Club) -> list[int]:
    return await due.paused_since(club.db, club.shards, club.now() - LONGEST_PAUSE_SECONDS)


async def call_off(club: Club, match_id: int) -> None:
    """Unless it has been resumed meanwhile."""
    async with club.db.transaction() as tx:
        record = await matches.load(tx, match_id)
        if record.pause and record.pause.since <= club.now() - LONGEST_PAUSE_SECONDS and not record.state.is_over:
            await matches.advance(tx, club, record, Annul(Cause.PAUSED))


async def _pause(tx: Transaction, club: Club, record: MatchRecord, *, may_retry: bool) -> None:
    if not record.place.takes_unprompted_posts:
        return  # Its board waits for the next tap in any case.
    now, pause = club.now(), record.pause or Pause(club.now())
    retry_at = _BACKOFF.retry_at(now, pause.failures) if may_retry else None
    if record.tournament_id and not record.pause:
        await tournaments.touch(tx, record.tournament_id)
    if retry_at is None and record.state.is_over:
        logger.warning("match %d seq %d: its last message will not be posted", record.id, record.seq)
        await stored.save(tx, replace(record, posted_seq=record.seq, pause=None))
    else:
        await stored.save(tx, replace(record, pause=Pause(pause.since, retry_at, pause.failures + 1)))
