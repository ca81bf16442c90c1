"""What an organiser is shown before an import, with the table that would come of it."""

from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from enum import Enum, auto

from bot.club.context import Club
from bot.club.importing.planning import Plan
from bot.club.questions import Answers, Question
from bot.club.standings import rerating
from bot.model.imports import Party
from bot.model.players import Someone
from bot.model.results import Result
from bot.model.standings import PROVISIONAL_MATCHES, PROVISIONAL_OPPONENTS, Order, Season, Standing
from bot.sheets.faults import Fault
from bot.sheets.names import name_key
from bot.sheets.steps import in_steps
from bot.sheets.values import Sheet
from bot.store.database import Reader
from bot.store.tables.ratings import results, seasons, standings
from engine.rating import RatingRules

_LISTED_FAULTS, _TOP = 5, 5
_A_PAGE = 25


class Choice(Enum):
    IMPORT = auto()
    IMPORT_AND_LINK = auto()
    RESPELL = auto()


@dataclass(frozen=True, slots=True)
class Outlook:
    """Of the latest season that gains a rated result."""

    season: int
    rules: RatingRules
    top: list[tuple[str, Standing]]
    moved: int
    """How many of the ratings that stand in the present season would change."""


@dataclass(frozen=True)
class Preview(Question[Choice]):
    """It holds no rows, since it may wait long."""

    results: int
    days: tuple[date, date] | None
    players: int
    new_guests: int
    members_alike: Sequence[tuple[str, Someone]]
    known_otherwise: Sequence[tuple[str, str]]
    """Names that lead to a member, or to a guest of another name, with that player's."""
    known_rows: int
    similar_rows: int
    unmeasured_rows: int
    unrated_rows: int
    fault_count: int
    first_faults: Sequence[Fault]
    sheet: Sheet
    """Without its rows."""
    present_season: int
    last_season: int
    """Higher than the present one, if the file brings its own."""
    changes_ended_season: bool
    outlook: Outlook | None = field(default=None, compare=False)


async def of(club: Club, plan: Plan, sheet: Sheet, answers: Answers) -> Preview:
    """One that has been answered is not shown again, and so goes without its table."""
    present, known = await seasons.current(club.db, plan.home_id), plan.cast.known
    holders = [(each, known[each.player_id]) for each in plan.players if each.player_id and not each.is_forgotten]
    preview = Preview(
        len(plan.results),
        (plan.results[0].day, plan.results[-1].day) if plan.results else None,
        len(plan.players),
        sum(not (each.player_id or each.is_forgotten) for each in plan.players),
        [(party.name, who) for party, who in plan.members_alike.items()],
        [(party.name, it.name) for party, it in holders if it.is_member or name_key(it.name) != name_key(party.name)],
        plan.known_rows,
        plan.similar_rows,
        plan.unmeasured_rows,
        sum(not each.is_rated for each in plan.results),
        len(plan.faults),
        plan.faults[:_LISTED_FAULTS],
        replace(sheet, rows=(), faults=()),
        present.number,
        max([present.number, *plan.new_seasons]),
        any(each < present.number for each in plan.seasons),
    )
    if not plan.seasons or answers.has(preview):
        return preview
    return replace(preview, outlook=await _outlook(club.db, plan, present))


async def _outlook(db: Reader, plan: Plan, present: Season) -> Outlook:
    season = Season(plan.home_id, plan.seasons[-1])
    new = plan.new_seasons.get(season.number)
    replay = rerating.Replay(new.rules if new else (await seasons.get(db, season)).rules)
    names = {key: each.name for key, each in plan.cast.known.items() if each.is_present}
    names |= {_key(each): each.name for each in plan.players if not (each.player_id or each.is_forgotten)}
    met: defaultdict[int, set[int]] = defaultdict(set)
    async for pair in _in_order(db, plan, season):
        for each in replay.rate(*pair):
            if len(met[each.player_id]) < PROVISIONAL_OPPONENTS:
                met[each.player_id].add(each.opponent_id if each.opponent_id in names else 0)
    listed = (replay.table.keys() & names.keys()) - await standings.unlisted(db, season)
    needed = max(1, min(PROVISIONAL_OPPONENTS, len(listed) - 1))

    def qualified(key: int) -> Standing:
        standing = replay.table[key]
        has_played = standing.wins + standing.losses >= PROVISIONAL_MATCHES
        return replace(standing, is_ranked=has_played and len(met[key]) >= needed)

    table = {key: qualified(key) async for key in in_steps(listed)}
    top = sorted(table, key=lambda key: (table[key].is_ranked, table[key].rating.points), reverse=True)[:_TOP]
    now = await standings.page(db, season, Order.RATING, 0, len(names)) if season == present else []
    moved = sum(player.id in table and table[player.id].shown_points != old.shown_points for player, old in now)
    return Outlook(season.number, replay.rules, [(names[key], table[key]) for key in top], moved)


async def _in_order(db: Reader, plan: Plan, season: Season) -> AsyncIterator[tuple[Result, Result]]:
    """The season's rated results, with the new ones among them."""
    stored = _stored(db, season)
    waiting = await anext(stored, None)
    async for each in in_steps(plan.results):
        if each.season == season.number and each.is_rated:
            while waiting and waiting[0].finished_at <= each.moment:
                yield waiting
                waiting = await anext(stored, None)
            winner, loser, facts = _key(each.winner), _key(each.loser), (each.length, each.moment)
            place = season.home_id, season.number
            yield Result(0, winner, *place, loser, 1, *facts), Result(0, loser, *place, winner, 0, *facts)
    while waiting:
        yield waiting
        waiting = await anext(stored, None)


async def _stored(db: Reader, season: Season) -> AsyncIterator[tuple[Result, Result]]:
    last = None
    while batch := await results.rated_in(db, season, last, _A_PAGE):
        for pair in zip(batch[::2], batch[1::2], strict=True):
            yield pair
        last = batch[-1]


def _key(party: Party) -> int:
    """One who has no player yet gets a number that none has."""
    return party.player_id or -id(party)
