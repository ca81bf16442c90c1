"""A server's ranking."""

from dataclasses import dataclass

from bot.club.context import Club
from bot.store import players, standings
from bot.store.players import Member, Player
from bot.store.standings import Standing

PAGE_SIZE = 10
PROVISIONAL_MATCHES = 10


@dataclass(frozen=True, slots=True)
class Place:
    rank: int
    player: Player
    standing: Standing

    @property
    def is_provisional(self) -> bool:
        return self.standing.wins + self.standing.losses < PROVISIONAL_MATCHES


@dataclass(frozen=True, slots=True)
class Page:
    number: int
    """From 0."""
    places: list[Place]
    has_more: bool
    own: Place | None
    """The caller's place, whichever page it is on."""


async def page(club: Club, member: Member, number: int) -> Page:
    offset = number * PAGE_SIZE
    rows = await standings.page(club.db, member.guild_id, offset, PAGE_SIZE + 1)
    if number and not rows:
        return await page(club, member, 0)
    places = [Place(rank, *row) for rank, row in enumerate(rows[:PAGE_SIZE], offset + 1)]
    own = next((place for place in places if place.player.user_id == member.user_id), None)
    return Page(number, places, len(rows) > PAGE_SIZE, own or await _place_of(club, member))


async def _place_of(club: Club, member: Member) -> Place | None:
    player = await players.find(club.db, member.guild_id, member.user_id)
    standing = await standings.get(club.db, player.id) if player else None
    if not player or not standing:
        return None
    return Place(await standings.rank(club.db, member.guild_id, player.id, standing), player, standing)
