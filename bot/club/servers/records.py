"""A server's records, as files for its organiser. They are read in small steps, so that no move waits."""

from collections.abc import AsyncIterator
from datetime import datetime

from bot.club import house_rules
from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.guests import linking
from bot.club.play import matches
from bot.club.servers.packing import File, Row, sheets, zips
from bot.club.standings import rerating
from bot.club.study import archive
from bot.model.standings import Order, Season
from bot.model.tournaments import Tournament
from bot.sheets.workbook import Tab, Workbook
from bot.store.tables.events import tournaments
from bot.store.tables.ratings import ledger, seasons, standings
from engine.rating import RatingRules
from engine.text import Number, plural, say

MATCHES_A_BATCH = 2000
"""Writing more could outlast the quarter of an hour that Discord allows for an answer."""
_PLAYERS_A_STEP = 500

# Programs read these by their places too, so a new column goes at the end.
_RESULTS = (
    *("match", "finished", "season", "length", "winner", "loser"),
    *("winner before", "winner after", "loser before", "loser after", "tournament", "void", "reported"),
    *("score", "event", "played", "winner id", "loser id", "start rating", "ramp"),
)
_RATINGS = ("season", "player", "rating", "provisional", "wins", "losses", "PR", "player id", "guest")
_TABLES = (
    *("tournament", "name", "format", "stage", "division", "place", "player", "seed", "wins", "losses"),
    *("withdrawn", "champion", "player id", "points"),
)
_FIXTURES = ("tournament", "round", "player", "opponent", "winner", "match", "player id", "opponent id", "winner id")


async def spreadsheets(club: Club, home_id: int, most_bytes: int) -> AsyncIterator[File]:
    """A CSV file for each table, and last a workbook of them all, which may be over `most_bytes`."""
    workbook = Workbook()
    for name, headings, rows in (
        ("results", _RESULTS, _results),
        ("ratings", _RATINGS, _ratings),
        ("tournament-tables", _TABLES, _tables),
        ("tournament-fixtures", _FIXTURES, _fixtures),
    ):
        copied = _copied_to(workbook.add_sheet(name, headings), rows(club, home_id))
        async for file in sheets(name, headings, copied, most_bytes):
            yield file
    yield "records.xlsx", await workbook.finish()


async def _copied_to(tab: Tab, rows: AsyncIterator[Row]) -> AsyncIterator[Row]:
    async for row in rows:
        tab.add_rows([row])
        yield row


async def batch_of(club: Club, home_id: int, number: int) -> tuple[list[int], bool]:
    """The matches in that batch, counted from 1, and whether another follows. Each has a result, so none is live."""
    await linking.check_no_import(club.db, home_id)
    if any(each.home_id == home_id for each in await rerating.owed(club)):
        raise Refusal(say("Ratings are being worked out again just now. Try again in a minute."))
    keys = [line.match_id async for line in ledger.lines(club.db, home_id) if not line.is_reported]
    batch = keys[(number - 1) * MATCHES_A_BATCH : number * MATCHES_A_BATCH]
    if number > 1 and not batch:
        raise Refusal(
            # Translators: a batch is a part of an export. The total is how many matches the server has.
            plural(
                "There is no batch {number}. A batch holds {count} match, and this server has {total}.",
                "There is no batch {number}. A batch holds {count} matches, and this server has {total}.",
                MATCHES_A_BATCH,
                number=number,
                total=Number(len(keys)),
            )
        )
    return batch, len(keys) > number * MATCHES_A_BATCH


def match_files(club: Club, match_ids: list[int], number: int, most_bytes: int) -> AsyncIterator[File]:
    return zips(f"matches-{number}", _match_files(club, match_ids), most_bytes)


async def _match_files(club: Club, match_ids: list[int]) -> AsyncIterator[File]:
    for key in match_ids:
        yield f"match-{key}.mat", (await archive.export(club, await matches.load(club.db, key))).encode()


async def _results(club: Club, home_id: int) -> AsyncIterator[Row]:
    zone, rules = await house_rules.time_zone(club.db, home_id), dict[int, RatingRules]()
    async for line in ledger.lines(club.db, home_id):
        if line.season not in rules:
            rules[line.season] = (await seasons.get(club.db, Season(home_id, line.season))).rules
        finished = datetime.fromtimestamp(line.finished_at, zone).replace(second=0, microsecond=0, tzinfo=None)
        ratings = line.winner_before, line.winner_after, line.loser_before, line.loser_after
        yield (
            *(line.match_id, finished, line.season, line.length, line.winner, line.loser),
            *(each and round(each) for each in ratings),
            *(line.tournament_id, _yes(line.is_void), _yes(line.is_reported)),
            *("-".join(map(str, line.points or ())), line.event, line.played_on or finished.date()),
            *(line.winner_id, line.loser_id, rules[line.season].start, _yes(rules[line.season].has_ramp)),
        )


async def _ratings(club: Club, home_id: int) -> AsyncIterator[Row]:
    for number in range(1, (await seasons.current(club.db, home_id)).number + 1):
        offset = 0
        while page := await standings.page(club.db, Season(home_id, number), Order.RATING, offset, _PLAYERS_A_STEP):
            offset += len(page)
            for player, each in page:
                record = each.wins, each.losses, each.pr and round(each.pr, 1)
                rating = each.shown_points, _yes(not each.is_ranked)
                yield number, player.name, *rating, *record, player.id, _yes(player.is_guest)


async def _tables(club: Club, home_id: int) -> AsyncIterator[Row]:
    async for event in _events(club, home_id):
        field, kind = event.field, event.format
        wins, losses, points = kind.counted(field).wins(), kind.losses(field), kind.table_points(field)
        for division, order in enumerate(kind.divisions(field), 1):
            for place, seeding in enumerate(order, 1):
                player = event.player(seeding)
                yield (
                    *(event.id, event.name, str(kind), event.stage.value, division, place),
                    *(player.name, seeding, wins[seeding], losses[seeding]),
                    *(_yes(seeding in field.withdrawn), _yes(player.id == event.champion_id)),
                    *(player.id, points[seeding]),
                )


async def _fixtures(club: Club, home_id: int) -> AsyncIterator[Row]:
    async for event in _events(club, home_id):
        for pairing, fixture in zip(event.pairings, event.fixtures, strict=True):
            named = [event.player(each) if each else None for each in (*fixture.sides, fixture.winner)]
            names, ids = ([getattr(each, fact, None) for each in named] for fact in ("name", "id"))
            yield event.id, fixture.round, *names, pairing.match_id, *ids


async def _events(club: Club, home_id: int) -> AsyncIterator[Tournament]:
    """Those that have begun."""
    for key in await tournaments.all_in(club.db, home_id):
        async with club.db.transaction() as tx:  # So that its entrants and its fixtures are from one moment.
            event = await tournaments.get(tx, key)
        if event and event.pairings:
            yield event


def _yes(flag: object) -> str:
    return "yes" if flag else ""
