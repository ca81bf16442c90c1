"""A server's ranking."""

from dataclasses import dataclass

from bot.club.context import Club
from bot.club.errors import Refusal
from bot.model.players import Member, Player
from bot.model.standings import Order, Season, Standing
from bot.store.tables import players, results, standings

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
    order: Order
    season: int
    latest_season: int
    number: int
    """From 0."""
    places: list[Place]
    has_more: bool
    own: Place | None
    """The caller's place, whichever page it is on."""
    opponents: dict[int, int]
    """By player id: how many different ones they have met, which shows up a rating built on one friend."""


async def page(club: Club, member: Member, order: Order, season_number: int | None, number: int) -> Page:
    latest = await standings.current_season(club.db, member.guild_id)
    season = Season(member.guild_id, season_number or latest.number)
    if season.number > latest.number:
        raise Refusal(f"There is no season {season.number} yet: this is season {latest.number}.")
    offset = number * PAGE_SIZE
    rows = await standings.page(club.db, season, order, offset, PAGE_SIZE + 1)
    if number and not rows:
        return await page(club, member, order, season.number, 0)
    places = [Place(rank, *row) for rank, row in enumerate(rows[:PAGE_SIZE], offset + 1)]
    own = next((place for place in places if place.player.user_id == member.user_id), None)
    if not own and (player := await players.find(club.db, member.guild_id, member.user_id)):
        own = await place_of(club, season, order, player)
    shown = {place.player.id for place in (*places, own) if place}
    opponents = await results.opponent_counts(club.db, season, shown) if shown else {}
    return Page(order, season.number, latest.number, number, places, len(rows) > PAGE_SIZE, own, opponents)


async def place_of(club: Club, season: Season, order: Order, player: Player) -> Place | None:
    standing = await standings.get(club.db, season, player.id)
    rank = await standings.rank(club.db, season, order, player.id, standing) if standing else None
    return Place(rank, player, standing) if rank and standing else None
