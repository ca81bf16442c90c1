"""What an import would add: which rows are new, and the moment and the season that each gets."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cache

from bot.club.context import Club
from bot.club.guests import linking, register
from bot.club.importing import parties
from bot.club.importing.parties import Cast
from bot.club.standings import calendars
from bot.club.standings.calendars import Calendar
from bot.model.imports import ImportedResult, Party
from bot.model.players import Member, Someone
from bot.model.results import LedgerLine
from bot.sheets.faults import Cause, Fault
from bot.sheets.names import name_key, shown
from bot.sheets.steps import in_steps
from bot.sheets.values import Row, Sheet
from bot.store.database import Reader
from bot.store.tables.guests import guests, imports
from bot.store.tables.ratings import ledger, seasons
from engine.rating import RatingRules

_APART_SECONDS = 0.001
"""Between two results, which is what keeps them in the file's order."""
_HOUR, _DAY = 3600, 24 * 3600
_MOST_SEASONS = 1000


@dataclass(frozen=True, slots=True)
class NewSeason:
    started_at: float
    rules: RatingRules


@dataclass(frozen=True, slots=True)
class Plan:
    guild_id: int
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
    unmeasured_rows: int
    """Those of the new ones that have no length."""
    faults: list[Fault]
    state: object
    """Of the server's imports and links. The plan holds only while that does."""


async def plan(club: Club, sender: Member, sheet: Sheet) -> Plan:
    db, guild_id = club.db, sender.guild_id
    await linking.check_no_import(db, guild_id)
    state = await imports.state_of(db, guild_id)
    cast, calendar = await parties.of(db, guild_id, sheet), await calendars.of_server(db, guild_id)
    moments = await _moments(sheet, calendar)
    is_known = await _known_rows(db, guild_id, sheet.rows, moments, cast)
    new_seasons = await _new_seasons(db, guild_id, sheet, moments)
    begun = sorted(each.started_at for number, each in (new_seasons or {}).items() if number > 1)
    calendar = replace(calendar, starts=[*calendar.starts, *begun])
    results, faults, unmeasured, involved = [], list(sheet.faults), 0, dict[Party, None]()
    async for index, moment in in_steps(await _in_order(moments, club.now())):
        row = sheet.rows[index]
        winner, loser = cast.parties[row.winner, row.winner_id], cast.parties[row.loser, row.loser_id]
        if is_known[index]:
            continue
        if winner is loser or (winner.player_id and winner.player_id == loser.player_id):
            faults.append(Fault(row.line, Cause.SAME_PLAYER, shown(row.winner), row.tab))
            continue
        season = row.season if row.season and new_seasons is not None else calendar.season_at(moments[index])
        facts = row.length or 1, row.loser_score, row.event, row.day, moment, season, row.is_rated
        results.append(ImportedResult(winner, loser, *facts))
        involved[winner] = involved[loser] = None
        unmeasured += not row.length
    new = [each for each in involved if not each.player_id]
    register.check_room(await guests.count(db, guild_id) + len(new))
    return Plan(
        guild_id,
        cast,
        results,
        list(involved),
        await parties.members_alike(db, cast, [each for each in new if not each.is_forgotten], sender),
        new_seasons or {},
        tuple(sorted({each.season for each in results if each.is_rated})),
        sum(is_known),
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


async def _in_order(moments: list[float], now: float) -> list[tuple[int, float]]:
    """Each row's index, with a moment that it shares with no other, and that is not in the future."""
    order, spaced, last = sorted(range(len(moments)), key=moments.__getitem__), [], 0.0
    async for place, index in in_steps(enumerate(order)):
        last = max(moments[index], last + _APART_SECONDS)
        spaced.append((index, min(last, now - (len(order) - place) * _APART_SECONDS)))
    return spaced


async def _known_rows(db: Reader, guild_id: int, rows: Sequence[Row], moments: list[float], cast: Cast) -> list[bool]:
    """Identical rows are real, so each imported result accounts for just one, the earliest.

    Someone who has been forgotten has no name to go by, so their results stand for those of any unknown name.
    """
    numbered = {row.match_id: index async for index, row in in_steps(enumerate(rows)) if row.match_id}
    is_known, imported = [False] * len(rows), Counter[Hashable]()
    present = {key for key, each in cast.known.items() if not parties.is_gone(each)}

    def likeness(*facts: Hashable, players: tuple[int | None, int | None]) -> Hashable:
        return *facts, *(each if each in present else None for each in players)

    async for line in ledger.lines(db, guild_id):
        if (index := numbered.get(line.match_id)) is not None and _is_export_of(line, rows[index], moments[index]):
            is_known[index] = True
        elif line.is_imported:
            imported[likeness(line.played_on, line.length, line.event, players=(line.winner_id, line.loser_id))] += 1
    async for index, row in in_steps(enumerate(rows if imported else ())):
        pair = cast.parties[row.winner, row.winner_id].player_id, cast.parties[row.loser, row.loser_id].player_id
        if not is_known[index] and imported[key := likeness(row.day, row.length or 1, row.event, players=pair)]:
            imported[key] -= 1
            is_known[index] = True
    return is_known


def _is_export_of(line: LedgerLine, row: Row, moment: float) -> bool:
    """Another bot has the same numbers. Since the export, the time zone may have changed, and one of the two names."""
    names = [name_key(line.winner) == name_key(row.winner), name_key(line.loser) == name_key(row.loser)]
    has_ids = (row.winner_id, row.loser_id) == (str(line.winner_id), str(line.loser_id))
    is_then = line.length == row.length and abs(line.finished_at - moment) < 2 * _DAY
    return is_then and (has_ids and any(names) if row.winner_id else all(names))


async def _new_seasons(db: Reader, guild_id: int, sheet: Sheet, moments: list[float]) -> dict[int, NewSeason] | None:
    """None if the file's seasons are not followed."""
    if not sheet.is_own_export or await imports.has_own_seasons(db, guild_id):
        return None
    present = await seasons.get(db, await seasons.current(db, guild_id))
    firsts: dict[int, NewSeason] = {}
    async for row, moment in in_steps(zip(sheet.rows, moments, strict=True)):
        if row.season and (row.season not in firsts or moment < firsts[row.season].started_at):
            firsts[row.season] = NewSeason(moment, row.rules or present.rules)
    if max(firsts, default=0) > _MOST_SEASONS:
        return None
    is_blank = not await seasons.is_stored(db, guild_id)
    found, start = {}, float("inf")
    for number in range(max(firsts, default=0), 0 if is_blank else present.number, -1):
        season = firsts[min(each for each in firsts if each >= number)]
        start = min(start, season.started_at)
        found[number] = replace(season, started_at=start)
    return found
