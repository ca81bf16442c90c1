"""A server's ranking."""

from dataclasses import dataclass

from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.standings.results import reconsider
from bot.model.players import Player
from bot.model.standings import LiveTable, Order, Season, SeasonRecord, Standing
from bot.store.database import Transaction
from bot.store.tables import players
from bot.store.tables.ratings import live_tables, results, seasons, standings
from engine.text import say

PAGE_SIZE = 10
_REDRAW_SECONDS = 60


@dataclass(frozen=True, slots=True)
class RankedPlayer:
    rank: int
    player: Player
    standing: Standing

    @property
    def is_provisional(self) -> bool:
        return not self.standing.is_ranked


@dataclass(frozen=True, slots=True)
class Page:
    order: Order
    season: SeasonRecord
    latest_season: int
    number: int
    """From 0."""
    places: list[RankedPlayer]
    has_more: bool
    own: RankedPlayer | None
    """The caller's place, whichever page it is on."""
    opponents: dict[int, int]
    """By player id: how many different ones they have met, which shows up a rating built on one friend."""


async def page(
    club: Club, home_id: int, order: Order, season_number: int | None, number: int, user_id: int | None = None
) -> Page:
    """With the own place of the user who asks, if one does."""
    latest = await seasons.current(club.db, home_id)
    season = Season(home_id, season_number or latest.number)
    if season.number > latest.number:
        raise Refusal(
            say("There is no season {asked} yet: this is season {present}.", asked=season.number, present=latest.number)
        )
    offset = number * PAGE_SIZE
    rows = await standings.page(club.db, season, order, offset, PAGE_SIZE + 1)
    if number and not rows:
        return await page(club, home_id, order, season.number, 0, user_id)
    places: list[RankedPlayer] = []
    for row, (player, standing) in enumerate(rows[:PAGE_SIZE], offset + 1):
        rank = row
        if not places and offset:  # It may equal the last of the page before.
            rank = await standings.rank(club.db, season, order, standing) or row
        elif places and _figure(places[-1].standing, order) == _figure(standing, order):
            rank = places[-1].rank
        places.append(RankedPlayer(rank, player, standing))
    own = next((place for place in places if user_id and place.player.user_id == user_id), None)
    if user_id and not own and (caller := await players.find(club.db, home_id, user_id)):
        own = await place_of(club, season, order, caller)
    shown = {place.player.id for place in (*places, own) if place}
    opponents = await results.opponent_counts(club.db, season, shown) if shown else {}
    return Page(
        order, await seasons.get(club.db, season), latest.number, number, places, len(rows) > PAGE_SIZE, own, opponents
    )


async def place_of(club: Club, season: Season, order: Order, player: Player) -> RankedPlayer | None:
    standing = await standings.get(club.db, season, player.id)
    rank = await standings.rank(club.db, season, order, standing) if standing else None
    return RankedPlayer(rank, player, standing) if rank and standing else None


async def strike_off(tx: Transaction, player_id: int) -> None:
    """For one who has just been forgotten. Those who met them may now have met too few."""
    for season in await standings.delete(tx, player_id):
        await standings.qualify(tx, season, await results.opponent_ids(tx, season, player_id))
        await live_tables.touch(tx, season.home_id)


async def unlist(tx: Transaction, season: Season, player_id: int) -> None:
    """Take them off that season's table. Their results still count for their opponents."""
    await standings.unlist(tx, season, player_id)
    await live_tables.touch(tx, season.home_id)


async def relist(tx: Transaction, season: Season, player_id: int) -> None:
    await standings.relist(tx, season, player_id)
    if await results.opponent_ids(tx, season, player_id):
        await reconsider(tx, [(season, player_id)])


async def place_live_table(club: Club, home_id: int, channel_id: int | None, placed_id: int) -> LiveTable | None:
    """No channel takes it down. Gives the one that stood before."""
    async with club.db.transaction() as tx:
        old = await live_tables.get(tx, home_id)
        await live_tables.remove(tx, home_id)
        if channel_id:
            await live_tables.place(tx, home_id, channel_id, placed_id)
    return old


async def live_tables_owed(club: Club) -> list[int]:
    """By server."""
    return await live_tables.owed(club.db, club.shards, club.now() - _REDRAW_SECONDS)


async def live_table_of(club: Club, home_id: int) -> tuple[LiveTable, Page] | None:
    live_table = await live_tables.get(club.db, home_id)
    return (live_table, await page(club, home_id, Order.RATING, None, 0)) if live_table else None


async def live_table_posted(club: Club, live_table: LiveTable) -> None:
    async with club.db.transaction() as tx:
        await live_tables.set_posted(tx, live_table, club.now())


def _figure(standing: Standing, order: Order) -> object:
    """Those with the same share a rank."""
    return {
        Order.RATING: (standing.is_ranked, standing.shown_points),
        Order.WINS: standing.wins,
        Order.SKILL: standing.pr,
    }[order]
