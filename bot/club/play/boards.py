"""Which boards a match still owes its channel. Commit first, post second, then record what was posted."""

from dataclasses import dataclass, replace
from itertools import pairwise

from bot.club.context import Club
from bot.club.fixtures.outcomes import PairingOutcome, pairing_outcome_of
from bot.club.play import turn_alerts
from bot.club.play.matches import advance, load
from bot.model.matches import Entry, MatchRecord, OldBoard
from bot.model.notices import News, Notice
from bot.model.results import Result
from bot.store.database import Transaction
from bot.store.tables import absences, due, log, matches, notices, old_boards
from bot.store.tables.events import tournaments
from bot.store.tables.ratings import results
from engine.actions import Annul, Cause, Move, Open, Roll
from engine.clock import Clock
from engine.color import Color
from engine.match import Match, Phase

_LOOK_BACK = 10
"""Enough of the log to reach the last play, past a double, its answer and a blocked turn or two."""
_USUAL_LOOK_BACK = 2
"""The last play, and the roll after it."""


@dataclass(frozen=True, slots=True)
class Frame:
    """One board: a state, and the end of the log that led to it."""

    record: MatchRecord
    history: tuple[Entry, ...]
    now: float
    results: tuple[Result, ...] = ()
    tally: tuple[int, int] | None = None
    """At the end, against the computer or where there are no ratings: White's wins and losses against Red."""
    pairing_outcome: PairingOutcome | None = None
    """At the end of a tournament's match."""
    newcomers: tuple[Color, ...] = ()
    """Until both have played: the sides for whom this is the first match against a member."""
    has_coach: bool = True
    told_from: int | None = None
    """Where one board stands for several: the first action that it tells of."""

    @property
    def seq(self) -> int:
        return self.history[-1].seq

    @property
    def state(self) -> Match:
        return self.history[-1].state

    @property
    def is_latest(self) -> bool:
        return self.seq == self.record.seq

    @property
    def is_reminder(self) -> bool:
        return self.is_latest and _held_clock(self.record, self.now).is_reminder_due(self.now)

    @property
    def deadline(self) -> float | None:
        """As it will stand once this board is posted; None if the board shows no clock."""
        return _clock_once_posted(self.record, self, self.now).deadline if self.record.is_timed else None

    @property
    def nudge_at(self) -> float | None:
        """As it will stand once this board is posted."""
        if not (self.is_latest and self.record.terms.pace.is_slow):
            return None
        return replace(self.record, clock=_clock_once_posted(self.record, self, self.now)).nudge_at(self.now)

    @property
    def news(self) -> tuple[Entry, ...]:
        """The last thing that someone did, the rolls and blocked turns since, and whatever no other board tells of."""
        for index, entry in reversed(list(enumerate(self.history))):
            is_deed = not _is_blocked(entry) and not isinstance(entry.action, Roll)
            if (is_deed and not self.told_from) or (self.told_from and entry.seq <= self.told_from):
                return self.history[index:]
        return self.history

    @property
    def forced(self) -> set[int]:
        """The plays in its news that made themselves, and had no board to say so."""
        pairs = pairwise(self.history) if self.told_from else ()
        return {entry.seq for before, entry in pairs if entry.had_no_choice(before) and not entry.is_delegated}

    @property
    def last_play(self) -> Move | None:
        for entry in reversed(self.history):
            if isinstance(entry.action, Open):
                break
            if isinstance(entry.action, Move) and entry.action.steps:
                return entry.action
        return None


async def frames_since(club: Club, record: MatchRecord, seq: int) -> list[Frame]:
    """The boards from the one at `seq` to the present."""
    first = min(seq, record.told_from or seq)
    entries = await log.entries(club.db, record, after=first - _USUAL_LOOK_BACK)
    if first > _USUAL_LOOK_BACK and not any(_is_play(entry) for entry in entries if entry.seq <= seq):
        entries = await log.entries(club.db, record, after=first - _LOOK_BACK)
    frames = [
        Frame(
            record,
            history := tuple(entries[: index + 1]),
            club.now(),
            has_coach=not club.coach.unavailable,
            told_from=_told_from(record, history),
        )
        for index, entry in enumerate(entries)
        if entry.seq >= seq and _is_shown(record, entry, entries[index + 1 : index + 2])
    ]
    if record.place.posts_an_answer:  # There may be more boards than posts, so the last stands for all that are owed.
        frames = [each for each in frames if each.seq <= record.posted_seq or each.is_latest]
    if record.state.winner and frames:
        white, red = record.players.both
        is_tallied = record.against_computer or not record.home.has_ratings
        tally = await results.tally(club.db, white.id, red.id) if is_tallied else None
        frames[-1] = replace(frames[-1], results=tuple(await results.of_match(club.db, record.id)), tally=tally)
    if record.state.is_over and frames:
        frames[-1] = replace(frames[-1], pairing_outcome=await pairing_outcome_of(club.db, record))
    elif frames and not record.against_computer and not all(map(record.state.has_played, Color)):
        newcomers = [each for each in Color if not await results.has_met_a_member(club.db, record.players[each].id)]
        frames[-1] = replace(frames[-1], newcomers=tuple(newcomers))
    return frames


async def frame_at(club: Club, record: MatchRecord, seq: int) -> Frame:
    return Frame(
        record, tuple(await log.entries(club.db, replace(record, seq=seq), after=seq - _LOOK_BACK)), club.now()
    )


async def latest_frame(club: Club, record: MatchRecord) -> Frame:
    return (await frames_since(club, record, record.seq))[-1]


async def owed(club: Club) -> list[tuple[int, int]]:
    """Match and server ids."""
    return await due.posts(club.db, club.shards, club.now())


async def is_posted(club: Club, match_id: int) -> bool:
    record = await load(club.db, match_id)
    return not record.is_owed


async def posted(
    club: Club,
    frame: Frame,
    message_id: int | None,
    *,
    replacing: OldBoard | None = None,
    inspect_at: float | None = None,
    ping_at: float | None = None,
) -> None:
    """Only now does the clock start, or run again after being held."""
    seen = frame.record
    async with club.writing(seen.home) as tx:
        if seen.pause or seen.clock.deadline is not None or await _absence_matters(tx, seen, club.now()):
            record, now, color = await load(tx, seen.id), club.now(), seen.state.to_act
            if record.excused_until(color, now) != seen.excused_until(color, now) and not record.state.is_over:
                record = replace(record, is_outdated=True)
            await matches.save(
                tx,
                replace(
                    record,
                    clock=_clock_once_posted(record, frame, now),
                    pause=None,
                    owed_since=now,
                    told_from=frame.told_from,
                ),
            )
        else:  # The usual case, which is much cheaper for reading nothing.
            await matches.start_clock(tx, seen.id, frame.seq, _clock_once_posted(seen, frame, club.now()))
        await matches.set_posted(tx, seen.id, frame.seq, message_id)
        if not seen.place.takes_unprompted_posts:
            return  # All that follows is for the sweep to do later.
        if (ping_at := ping_at or frame.nudge_at) or seen.ping_at:
            await matches.set_ping(tx, seen.id, frame.seq, ping_at)
        if frame.is_latest:
            await turn_alerts.note_board(tx, seen, club.now())
        if replacing:
            await old_boards.add(tx, replacing)
        if inspect_at:
            await matches.set_inspection(tx, seen.id, inspect_at)
        if frame.results and frame.results != tuple(await results.of_match(tx, seen.id)):  # As by the analysis.
            await notices.add(tx, Notice(seen.home_id, News.RESULT_CHANGED, seen.id))
        if seen.tournament_id and (seen.pause or not seen.board_id):
            await tournaments.touch(tx, seen.tournament_id)


async def outdated(club: Club) -> list[int]:
    return await due.redraws(club.db, club.shards)


async def redrawn(club: Club, seen: MatchRecord) -> None:
    """Its board now shows `seen`. If the match changed meanwhile, that may have been drawn over something newer."""
    async with club.writing(seen.home) as tx:
        record = await load(tx, seen.id)
        is_outdated = (record.seq, record.clock) != (seen.seq, seen.clock) and not record.state.is_over
        if is_outdated != record.is_outdated:
            await matches.save(tx, replace(record, is_outdated=is_outdated))


async def pings_due(club: Club) -> list[int]:
    return await due.pings(club.db, club.shards, club.now())


async def set_ping(club: Club, record: MatchRecord, at: float | None) -> None:
    async with club.db.transaction() as tx:
        await matches.set_ping(tx, record.id, record.seq, at)


async def is_unused(club: Club, thread_id: int) -> bool:
    return not await matches.any_in(club.db, thread_id)


async def set_channel(club: Club, match_id: int, thread_id: int | None) -> MatchRecord:
    """Give a match its thread. Without one it plays where it was arranged, or is called off if that is taken.

    One that has started, or is a tournament's, is never called off for want of room: it stays without a channel.
    """
    async with club.db.transaction() as tx:
        record = await load(tx, match_id)
        channel_id = thread_id or record.origin.channel_id
        if not record.state.is_over and await matches.live_in(tx, channel_id):
            if record.tournament_id or record.start:
                return record
            record = await advance(tx, club, record, Annul(Cause.NO_ROOM))
        record = replace(record, channel_id=channel_id)
        await matches.save(tx, record)
    return record


async def _absence_matters(tx: Transaction, record: MatchRecord, now: float) -> bool:
    """The player may have gone away, or come back, while their board was being posted. So may a break."""
    if record.tournament_id and record.terms.pace.is_slow:
        return True
    player = record.players[record.state.to_act]
    return record.terms.waits_for_the_absent and (player.away_until > now or await absences.is_away(tx, player.id, now))


def _held_clock(record: MatchRecord, now: float) -> Clock:
    seconds = now - (record.held_since or now)
    return record.clock.resumed(record.terms.pace, seconds, now) if record.pause else record.clock.extended(seconds)


def _clock_once_posted(record: MatchRecord, frame: Frame, now: float) -> Clock:
    clock, pace = _held_clock(record, now), record.terms.pace
    if frame.seq != record.seq or record.state.is_over:
        return clock
    if frame.is_reminder:
        return clock.reminded(pace, now)
    if clock.deadline is not None:
        return clock
    return record.clock_from(record.excused_until(record.state.to_act, now) or now)


def _told_from(record: MatchRecord, history: tuple[Entry, ...]) -> int | None:
    """A roll alone is no news, so it leaves the story as it was."""
    if not record.place.posts_an_answer:
        return None
    untold = [each for each in history if each.seq > record.posted_seq and not isinstance(each.action, Roll)]
    return untold[0].seq if untold else record.told_from


def _is_shown(record: MatchRecord, entry: Entry, following: list[Entry]) -> bool:
    """A state gets a board unless the dice are about to be rolled, or were rolled to no effect."""
    if not following or entry.state.phase is Phase.OPENING:
        return True
    if isinstance(following[0].action, Roll):
        return _may_double(entry.state) and not following[0].is_delegated
    if isinstance(entry.action, Roll) and record.players[entry.action.by].level and _may_double(entry.state):
        return False  # The computer's turn had its board before this roll.
    return not _is_blocked(following[0])


def _may_double(state: Match) -> bool:
    return state.stakes.may_double(state.on_roll)


def _is_play(entry: Entry) -> bool:
    return isinstance(entry.action, Move) and bool(entry.action.steps)


def _is_blocked(entry: Entry) -> bool:
    return isinstance(entry.action, Move) and not entry.action.steps
