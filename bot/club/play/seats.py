"""Finding the match that a member means, and their side in it."""

from dataclasses import dataclass

from bot.club.context import Club
from bot.club.errors import Refusal, Stale
from bot.club.play.matches import load
from bot.model.matches import MatchRecord
from bot.model.players import Member
from bot.store.tables import matches, players
from engine.color import Color
from engine.match import Match


@dataclass(frozen=True, slots=True)
class Seat:
    record: MatchRecord
    color: Color

    @property
    def state(self) -> Match:
        return self.record.state

    @property
    def user_id(self) -> int:
        return self.record.players[self.color].user_id or 0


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
    player = await players.find(club.db, member.guild_id, member.user_id)
    return [of(record, member) for record in await matches.live_of(club.db, player.id)] if player else []


def of(record: MatchRecord, member: Member) -> Seat:
    if color := record.color_of(member.user_id):
        return Seat(record, color)
    raise Refusal("You are not playing in this match. `/challenge` starts one of your own.")
