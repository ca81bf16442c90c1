"""What an import would add: which rows are new, and the moment and the season that each gets."""

from dataclasses import dataclass, replace
from functools import cache

from bot.club.context import Club
from bot.club.guests import linking, register
from bot.club.importing import parties, repeats
from bot.club.importing.parties import Cast
from bot.club.standings import calendars
from bot.club.standings.calendars import Calendar
from bot.model.imports import ImportedResult, Party
from bot.model.players import Member, Someone
from bot.sheets.faults import Cause, Fault
from bot.sheets.names import shown
from bot.sheets.steps import in_steps
from bot.sheets.values import Sheet
from bot.store.database import Reader
from bot.store.tables.guests import guests, imports
from bot.store.tables.ratings import seasons
from engine.rating import RatingRules

_APART_SECONDS = 0.001
"""Between two results, which is what keeps them in the file's order."""
_HOUR = 3600
_MOST_SEASONS = 1000


@dataclass(frozen=True, slots=True)
class NewSeason:
    started_at: float
    rules: RatingRules


@dataclass(frozen=True, slots=True)
class Plan:
    home_id: int
    cast: Cast
    results: list[ImportedResult]
    """The new ones, the oldest first."""
    players: list[Party]
    """Who is in them."""
    members_alike: dict[Party, Someone]
    new_seasons: dict[int, NewSeason]
    """By their numbers. A server with no history of its own takes those of an export."""
    seasons: tuple[int, ...]
    """Those that gain a rated result."""
    known_rows: int
    similar_rows: int
    unmeasured_rows: int
    """Those of the new ones that have no length."""
    faults: list[Fault]
    state: object
    """Of the server's imports and links. The plan holds only while that does."""


async def plan(club: Club, sender: Member, sheet: Sheet) -> Plan:
    db, home_id = club.db, sender.home_id
    await linking.check_no_import(db, home_id)
    state = await imports.state_of(db, home_id)
    cast, calendar = await parties.of(db, home_id, sheet), await calendars.of_server(db, home_id)
    moments = await _moments(sheet, calendar)
    seen = await repeats.among(db, home_id, sheet.rows, moments, cast)
    new_rows = {
        index: moment if row.time else max(moment, seen.last_moments.get(row.day, 0) + _APART_SECONDS)
        async for index, (row, moment) in in_steps(enumerate(zip(sheet.rows, moments, strict=True)))
        if index not in seen.known
    }
    new_seasons = await _new_seasons(db, home_id, sheet, moments)
    begun = sorted(each.started_at for number, each in (new_seasons or {}).items() if number > 1)
    calendar = replace(calendar, starts=[*calendar.starts, *begun])
    results, faults, unmeasured, involved = [], list(sheet.faults), 0, dict[Party, None]()
    async for index, moment in in_steps(await _in_order(new_rows, club.now())):
        row = sheet.rows[index]
        winner, loser = cast.parties[row.winner, row.winner_id], cast.parties[row.loser, row.loser_id]
        if winner is loser or (winner.player_id and winner.player_id == loser.player_id):
            faults.append(Fault(row.line, Cause.SAME_PLAYER, shown(row.winner), row.tab))
            continue
        season = row.season if row.season and new_seasons is not None else calendar.season_at(moments[index])
        facts = row.length or 1, row.loser_score, row.event, row.day, moment, season, row.is_rated
        results.append(ImportedResult(winner, loser, *facts))
        involved[winner] = involved[loser] = None
        unmeasured += not row.length
    new = [each for each in involved if not each.player_id]
    register.check_room(await guests.count(db, home_id) + len(new))
    return Plan(
        home_id,
        cast,
        results,
        list(involved),
        await parties.members_alike(db, cast, [each for each in new if not each.is_forgotten], sender),
        new_seasons or {},
        tuple(sorted({each.season for each in results if each.is_rated})),
        len(seen.known),
        seen.similar,
        unmeasured,
        faults,
        state,
    )


async def _moments(sheet: Sheet, calendar: Calendar) -> list[float]:
    """Our own export is in order, so where it steps back by an hour or less, that was the end of summer time."""
    moment_on, moments = cache(calendar.moment_on), list[float]()
    async for row in in_steps(sheet.rows):
        moment = moment_on(row.day, row.time)
        has_turned_back = sheet.is_own_export and moments and moments[-1] - _HOUR <= moment < moments[-1]
        moments.append(moments[-1] if has_turned_back else moment)
    return moments


async def _in_order(moments: dict[int, float], now: float) -> list[tuple[int, float]]:
    """Each row's index, with a moment that it shares with no other, and that is not in the future."""
    order, spaced, last = sorted(moments, key=moments.__getitem__), [], 0.0
    async for place, index in in_steps(enumerate(order)):
        last = max(moments[index], last + _APART_SECONDS)
        spaced.append((index, min(last, now - (len(order) - place) * _APART_SECONDS)))
    return spaced


async def _new_seasons(db: Reader, home_id: int, sheet: Sheet, moments: list[float]) -> dict[int, NewSeason] | None:
    """None if the file's seasons are not followed."""
    if not sheet.is_own_export or await imports.has_own_seasons(db, home_id):
        return None
    present = await seasons.get(db, await seasons.current(db, home_id))
    firsts: dict[int, NewSeason] = {}
    async for row, moment in in_steps(zip(sheet.rows, moments, strict=True)):
        if row.season and (row.season not in firsts or moment < firsts[row.season].started_at):
            firsts[row.season] = NewSeason(moment, row.rules or present.rules)
    if max(firsts, default=0) > _MOST_SEASONS:
        return None
    is_blank = not await seasons.is_stored(db, home_id)
    found, start = {}, float("inf")
    for number in range(max(firsts, default=0), 0 if is_blank else present.number, -1):
        season = firsts[min(each for each in firsts if each >= number)]
        start = min(start, season.started_at)
        found[number] = replace(season, started_at=start)
    return found
