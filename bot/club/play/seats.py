"""Finding the match that a member means, and their side in it."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from math import inf

from bot.club.context import Club
from bot.club.errors import Refusal, Stale
from bot.club.play.matches import load
from bot.model.matches import Entry, MatchRecord
from bot.model.players import Member
from bot.store.tables import log, matches, players
from engine.actions import Move, Roll
from engine.color import Color
from engine.dice import Dice
from engine.match import Match, Phase
from engine.plays import legal_plays
from engine.rules import expect

_LOOK_BACK = 30


@dataclass(frozen=True, slots=True)
class Seat:
    record: MatchRecord
    color: Color

    @property
    def state(self) -> Match:
        return self.record.state

    def dice(self) -> Dice:
        """The seat's roll, or a refusal if it has none to play."""
        expect(self.state, self.color, Phase.PLAY)
        assert self.state.dice
        return self.state.dice

    def would_lose_by(self, points: int) -> bool:
        """Whether giving up that many loses the match."""
        return points >= self.state.away(self.color.opponent)

    @property
    def is_asked(self) -> bool:
        """Whether a double or an offer to resign waits for this side's yes or no."""
        return self.state.awaited is self.color and (bool(self.state.offer) or self.state.phase is Phase.DOUBLED)

    @property
    def is_awaited(self) -> bool:
        return self.state.waits_for(self.color) and not self.record.pause

    @property
    def user_id(self) -> int:
        user_id = self.record.players[self.color].user_id
        assert user_id
        return user_id


async def match_in(club: Club, channel_id: int) -> MatchRecord:
    if record := await matches.live_in(club.db, channel_id):
        return record
    raise Refusal("There is no match in this channel. `/challenge` starts one, and `/games` lists yours.")


async def match_of_server(club: Club, guild_id: int, match_id: int) -> MatchRecord:
    record = await load(club.db, match_id)
    if record.guild_id != guild_id:
        raise Refusal("I have no record of that match.")
    return record


async def in_channel(club: Club, member: Member, channel_id: int) -> Seat:
    return of(await match_in(club, channel_id), member)


async def in_channel_if_any(club: Club, member: Member, channel_id: int) -> Seat | None:
    record = await matches.live_in(club.db, channel_id)
    return of(record, member) if record and record.color_of(member.user_id) else None


def at(record: MatchRecord, member: Member, seq: int) -> Seat:
    """The seat for a button that was drawn when the match stood at `seq`."""
    seat = of(record, member)
    if seat.state.is_over:
        raise Refusal("That match is over.")
    if record.seq != seq:
        raise Stale
    return seat


async def all_of(club: Club, member: Member) -> list[Seat]:
    """The most urgent first."""
    player = await players.find(club.db, member.guild_id, member.user_id)
    return _by_urgency(of(record, member) for record in await matches.live_of(club.db, player.id)) if player else []


async def paused_of(club: Club, member: Member) -> list[Seat]:
    return [seat for seat in await all_of(club, member) if seat.record.pause]


async def next_after(club: Club, seat: Seat, member: Member) -> Seat | None:
    """The most urgent of the member's other matches that wait for them."""
    others = await matches.live_of(club.db, seat.record.players[seat.color].id, except_id=seat.record.id)
    return next((each for each in _by_urgency(of(record, member) for record in others) if each.is_awaited), None)


async def has_missed_an_offer(club: Club, seat: Seat) -> bool:
    """Whether an offer to resign has lapsed, unanswered, since the member last chose anything."""
    entries = await log.entries(club.db, seat.record, after=seat.record.seq - _LOOK_BACK)
    for before, entry in reversed(list(pairwise(entries))):
        action = entry.action
        if getattr(action, "by", None) is seat.color and not isinstance(action, Roll) and not _is_forced(before, entry):
            return False
        if before.state.offer and before.state.offer.by is not seat.color and not entry.state.offer:
            return True
    return False


def of(record: MatchRecord, member: Member) -> Seat:
    if color := record.color_of(member.user_id):
        return Seat(record, color)
    raise Refusal("You are not playing in this match. `/challenge` starts one of your own.")


def _by_urgency(seats: Iterable[Seat]) -> list[Seat]:
    """A match against the computer has no deadline that matters."""
    return sorted(
        seats, key=lambda seat: (not seat.is_awaited, seat.record.against_computer, seat.record.clock.deadline or inf)
    )


def _is_forced(before: Entry, entry: Entry) -> bool:
    state = before.state
    if not (isinstance(entry.action, Move) and state.dice):
        return False
    return entry.is_delegated or len(legal_plays(state.position, state.dice)) <= 1
