"""One player's career in a home, or a person's in all of theirs."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from bot.club.context import Club
from bot.club.standings import leaderboard
from bot.club.standings.leaderboard import RankedPlayer
from bot.model.homes import Home
from bot.model.players import Member, Player, Someone
from bot.model.results import Encounter, Result
from bot.model.standings import Order, Season, SeasonRecord, Standing
from bot.store.tables import players
from bot.store.tables.events import tournaments
from bot.store.tables.ratings import results, seasons, standings
from engine.text import Words


@dataclass(frozen=True, slots=True)
class Profile:
    player: Player
    season: SeasonRecord | None
    """None where there are no ratings."""
    place: RankedPlayer | None
    titles: list[Words]
    encounters: list[Encounter]
    """Every season's, the newest first."""
    earlier: list[tuple[SeasonRecord, Standing]]
    """The seasons before this one, the newest first."""
    elsewhere: list[tuple[Encounter, RankedPlayer]] = field(default_factory=list)
    """Where they stand in other homes, each with their latest match there."""

    @property
    def against_members(self) -> list[Result]:
        return [each.result for each in self.encounters if not each.opponent.level]

    @property
    def ratings(self) -> list[float]:
        """This season's, from its start."""
        rated = [each for each in reversed(self.against_members) if self._is_rated_this_season(each)]
        return [rated[0].rating_before or 0, *(each.rating_after or 0 for each in rated)] if rated else []

    @property
    def graded(self) -> list[Result]:
        return [each.result for each in self.encounters if each.result.decisions]

    def largest_source(self) -> tuple[Player | None, float] | None:
        """The opponent who has given them the most rating points this season, net, and how many.

        Forgotten members count as one, None, since they may be one person.
        """
        gains: defaultdict[Player | None, float] = defaultdict(float)
        for each in self.encounters:
            if self._is_rated_this_season(each.result):
                gains[None if each.opponent.is_forgotten else each.opponent] += each.result.change
        return max((each for each in gains.items() if each[1] > 0), key=lambda each: each[1], default=None)

    def rivals(self) -> list[Player]:
        """The members played most often first."""
        met = Counter(each.opponent for each in self.encounters if not each.opponent.level)
        return [player for player, _ in met.most_common()]

    def _is_rated_this_season(self, result: Result) -> bool:
        return self.season is not None and result.season == self.season.number and result.is_rated


async def of(club: Club, home: Home, who: Someone) -> Profile | None:
    """None if they have not finished a match."""
    if not home.has_ratings and isinstance(who, Member):
        return await _without_ratings(club, who)
    player, home_id = await players.of(club.db, who), home.id
    encounters = await results.career(club.db, home, player.id) if player else []
    titles = await tournaments.titles(club.db, home_id, player.id) if player else []
    if not player or not (encounters or titles):
        return None
    season = await seasons.current(club.db, home_id)
    place = await leaderboard.place_of(club, season, Order.RATING, player)
    earlier = [
        (await seasons.get(club.db, Season(home_id, number)), standing)
        for number, standing in (await standings.of_player(club.db, player.id)).items()
        if number < season.number
    ]
    return Profile(player, await seasons.get(club.db, season), place, titles, encounters, earlier)


async def _without_ratings(club: Club, member: Member) -> Profile | None:
    own, encounters, elsewhere = await players.in_sight(club.db, member), list[Encounter](), []
    for home, player in own.items():
        encounters += (career := await results.career(club.db, home, player.id))
        season = await seasons.current(club.db, home.id)
        shown = next((each for each in career if each.channel_id), None)
        if shown and (place := await leaderboard.place_of(club, season, Order.RATING, player)):
            elsewhere.append((shown, place))
    if not encounters:
        return None
    encounters.sort(key=lambda each: (each.result.finished_at, each.result.match_id), reverse=True)
    player = replace(own[encounters[0].home], name=member.name)
    return Profile(player, None, None, [], encounters, [], elsewhere)


def tally(played: Sequence[Result]) -> tuple[int, int]:
    wins = sum(each.won for each in played)
    return wins, len(played) - wins


def streaks(newest_first: Sequence[Result]) -> tuple[int, int]:
    """The present run, negative for losses, and the longest run of wins."""
    runs = [len(list(run)) * (1 if won else -1) for won, run in groupby(each.won for each in newest_first)]
    return (runs[0] if runs else 0), max([0, *runs])
