"""Finding the match that a member means, and their side in it."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from math import inf

from bot.club.context import Club
from bot.club.errors import NotYours, Refusal, Stale
from bot.club.play.matches import load
from bot.club.questions import Answers, WhichMatch
from bot.model.matches import MatchRecord, Meeting
from bot.model.players import Member, Player
from bot.store.database import Reader
from bot.store.tables import log, matches, players
from engine.actions import Roll
from engine.color import Color
from engine.dice import Dice
from engine.match import Match, Phase
from engine.rules import expect
from engine.text import (
    Typed,
    say,
)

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


async def numbered(club: Club, member: Member, channel_id: int, match_id: int) -> MatchRecord:
    record = await load(club.db, match_id)
    if not _belongs_here(record, member, channel_id):
        raise Refusal(say("I have no record of that match."))
    return record


async def match_in(club: Club, member: Member, channel_id: int, answers: Answers) -> MatchRecord:
    """The member's own, or for an onlooker, any."""
    live = await _live_in(club, member, channel_id)
    return _chosen([each for each in live if each.color_of(member.user_id)] or live, answers)


async def all_in(club: Club, member: Member, channel_id: int) -> list[Seat]:
    """The member's own. Outside servers there can be several."""
    return [of(each, member) for each in await _live_in(club, member, channel_id) if each.color_of(member.user_id)]


async def to_act_in(club: Club, member: Member, channel_id: int, answers: Answers) -> Seat:
    """For a typed part of a turn, which cannot be meant for a match that waits for the other player."""
    live = await _live_in(club, member, channel_id)
    awaited = [each for each in live if each.state.waits_for(each.color_of(member.user_id))]
    return of(
        _chosen(awaited or [each for each in live if each.color_of(member.user_id)][:1] or live[:1], answers), member
    )


def at(record: MatchRecord, member: Member, seq: int) -> Seat:
    """The seat for a button that was drawn when the match stood at `seq`."""
    seat = of(record, member)
    if record.seq != seq or seat.state.is_over:
        raise Stale(record)
    return seat


async def all_of(club: Club, member: Member) -> list[Seat]:
    """That may be shown where the member is. The most urgent first."""
    return await held_by(club.db, (await players.in_sight(club.db, member)).values())


async def held_by(db: Reader, own: Iterable[Player]) -> list[Seat]:
    """The most urgent first."""
    return _by_urgency(
        [
            Seat(record, Color.WHITE if record.players.white == player else Color.RED)
            for player in own
            for record in await matches.live_of(db, player.id)
        ]
    )


async def owed_in(club: Club, member: Member, channel_id: int) -> int | None:
    """A match of theirs whose board waits for a command or a tap to answer."""
    return await matches.newest_owed_in(club.db, channel_id, member.user_id)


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
        if (
            getattr(action, "by", None) is seat.color
            and not isinstance(action, Roll)
            and not entry.had_no_choice(before)
        ):
            return False
        if before.state.offer and before.state.offer.by is not seat.color and not entry.state.offer:
            return True
    return False


def of(record: MatchRecord, member: Member) -> Seat:
    if color := record.color_of(member.user_id):
        return Seat(record, color)
    raise NotYours(say("You are not playing in this match."), record.place)


async def _live_in(club: Club, member: Member, channel_id: int) -> list[MatchRecord]:
    return [each for each in await matches.all_live_in(club.db, channel_id) if _belongs_here(each, member, channel_id)]


def _belongs_here(record: MatchRecord, member: Member, channel_id: int) -> bool:
    return record.home_id == member.home_id or record.home.owns_channel(channel_id)


def _chosen(among: list[MatchRecord], answers: Answers) -> MatchRecord:
    if not among:
        raise Refusal(
            say(
                "There is no match in this channel. {challenge} starts one, and {games} lists yours.",
                challenge=Typed("/challenge"),
                games=Typed("/games"),
            )
        )
    match_id = answers.among(WhichMatch(list(map(Meeting.of, among))), [each.id for each in among])
    if chosen := next((each for each in among if each.id == match_id), None):
        return chosen
    raise Refusal(
        say("That match has moved on since you were asked. {board} shows where it stands.", board=Typed("/board"))
    )


def _by_urgency(seats: Iterable[Seat]) -> list[Seat]:
    """Only a timed match has a deadline that matters."""
    return sorted(
        seats, key=lambda seat: (not seat.is_awaited, not seat.record.is_timed, seat.record.clock.deadline or inf)
    )
