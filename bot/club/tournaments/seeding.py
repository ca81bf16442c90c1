"""The order in which a tournament's entrants start, and the divisions that follow from it."""

from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from bot.model.players import Player
from bot.model.standings import Season
from bot.model.tournaments import Entrant, Tournament
from bot.store.database import Reader
from bot.store.tables.events import tournaments
from bot.store.tables.ratings import seasons, standings

Divisions = list[list[Entrant]]


class _Place(NamedTuple):
    """Where last season has left a player."""

    division: int
    rank: int
    has_stayed: bool


async def divisions(db: Reader, event: Tournament) -> Divisions:
    """By last season's places if there was one, then by rating, and among equals by who joined first.

    If a division must shrink, the lowest of those who had stayed in it go down, so no promotion is lost. Whoever an
    organiser has moved then goes to that division, whatever it does to their sizes.
    """
    last = await tournaments.get(db, event.follows_id) if event.follows_id else None
    earned = _places_after(last) if last else {}
    bottom = max((each.division for each in earned.values()), default=0)
    places = {each: earned.get(each.player, _Place(bottom, len(earned), True)) for each in event.entrants}
    strength = {each: await _strength(db, event.venue.home_id, each.player.id) for each in event.entrants}
    order = sorted(places, key=lambda each: (places[each], -strength[each]))
    by_right = sorted(order, key=lambda each: (places[each].division, places[each].has_stayed))
    claims = [places[each].division if places[each].division < bottom else None for each in by_right]
    sizes = event.format.division_sizes(claims, last.format if last else None)
    numbers = (number for number, size in enumerate(sizes, 1) for _ in range(size))
    placed = {each: min(each.division or number, len(sizes)) for each, number in zip(by_right, numbers, strict=True)}
    return [[each for each in order if placed[each] == number] for number in range(1, len(sizes) + 1)]


async def seeded(db: Reader, event: Tournament) -> Tournament | None:
    """None if an organiser's moves have left a division that cannot be played."""
    groups = await divisions(db, event)
    kind = event.format.with_divisions([len(each) for each in groups])
    return replace(event, format=kind, entrants=tuple(chain(*groups))) if kind else None


def _places_after(last: Tournament) -> dict[Player, _Place]:
    following, moves = last.format.next_season(last.field), last.format.moves(last.field)
    return {
        last.player(seeding): _Place(division, rank, seeding not in moves)
        for division, order in enumerate(following.divisions if following else ())
        for rank, seeding in enumerate(order)
    }


async def _strength(db: Reader, home_id: int, player_id: int) -> float:
    """How far their latest rating is above that season's start. 0 for someone who has never had one."""
    for number, standing in (await standings.of_player(db, player_id)).items():
        return standing.rating.points - (await seasons.get(db, Season(home_id, number))).rules.start
    return 0
