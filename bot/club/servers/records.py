"""A server's records, as files for its organiser. They are read in small steps, so that no move waits."""

from collections.abc import AsyncIterator
from datetime import datetime

from bot.club import house_rules
from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.play import matches
from bot.club.servers.packing import File, Row, as_text, sheets, zips
from bot.club.study import archive
from bot.model.standings import Order, Season
from bot.model.tournaments import Tournament
from bot.store.tables.events import tournaments
from bot.store.tables.ratings import ledger, seasons, standings

MATCHES_A_BATCH = 2000
"""Writing more could outlast the quarter of an hour that Discord allows for an answer."""
_PLAYERS_A_STEP = 500

_RESULTS = (
    *("match", "finished", "season", "length", "winner", "loser"),
    *("winner before", "winner after", "loser before", "loser after", "tournament", "void", "reported"),
)
_RATINGS = ("season", "player", "rating", "provisional", "wins", "losses", "PR")
_TABLES = (
    "tournament",
    "name",
    "format",
    "stage",
    "division",
    "place",
    "player",
    "seed",
    "wins",
    "losses",
    "withdrawn",
    "champion",
)
_FIXTURES = ("tournament", "round", "player", "opponent", "winner", "match")


async def spreadsheets(club: Club, guild_id: int, most_bytes: int) -> AsyncIterator[File]:
    for name, headings, rows in (
        ("results", _RESULTS, _results),
        ("ratings", _RATINGS, _ratings),
        ("tournament-tables", _TABLES, _tables),
        ("tournament-fixtures", _FIXTURES, _fixtures),
    ):
        async for file in sheets(name, headings, rows(club, guild_id), most_bytes):
            yield file


async def batch_of(club: Club, guild_id: int, number: int) -> tuple[list[int], bool]:
    """The matches in that batch, counted from 1, and whether another follows. Each has a result, so none is live."""
    keys = [line.match_id async for line in ledger.lines(club.db, guild_id) if not line.is_reported]
    batch = keys[(number - 1) * MATCHES_A_BATCH : number * MATCHES_A_BATCH]
    if number > 1 and not batch:
        raise Refusal(
            f"There is no batch {number}. A batch holds {MATCHES_A_BATCH:,} matches, and this server has {len(keys):,}."
        )
    return batch, len(keys) > number * MATCHES_A_BATCH


def match_files(club: Club, match_ids: list[int], number: int, most_bytes: int) -> AsyncIterator[File]:
    return zips(f"matches-{number}", _match_files(club, match_ids), most_bytes)


async def _match_files(club: Club, match_ids: list[int]) -> AsyncIterator[File]:
    for key in match_ids:
        yield f"match-{key}.mat", (await archive.export(club, await matches.load(club.db, key))).encode()


async def _results(club: Club, guild_id: int) -> AsyncIterator[Row]:
    zone = await house_rules.time_zone(club.db, guild_id)
    async for line in ledger.lines(club.db, guild_id):
        finished = f"{datetime.fromtimestamp(line.finished_at, zone):%Y-%m-%d %H:%M}"
        ratings = line.winner_before, line.winner_after, line.loser_before, line.loser_after
        yield (
            *(line.match_id, finished, line.season, line.length, as_text(line.winner), as_text(line.loser)),
            *(each and round(each) for each in ratings),
            *(line.tournament_id, _yes(line.is_void), _yes(line.is_reported)),
        )


async def _ratings(club: Club, guild_id: int) -> AsyncIterator[Row]:
    for number in range(1, (await seasons.current(club.db, guild_id)).number + 1):
        offset = 0
        while page := await standings.page(club.db, Season(guild_id, number), Order.RATING, offset, _PLAYERS_A_STEP):
            offset += len(page)
            for player, each in page:
                record = each.wins, each.losses, each.pr and round(each.pr, 1)
                yield number, as_text(player.name), each.shown_points, _yes(not each.is_ranked), *record


async def _tables(club: Club, guild_id: int) -> AsyncIterator[Row]:
    async for event in _events(club, guild_id):
        field = event.field
        wins, losses = event.format.counted(field).wins(), event.format.losses(field)
        for division, order in enumerate(event.format.divisions(field), 1):
            for place, seeding in enumerate(order, 1):
                player = event.player(seeding)
                yield (
                    *(event.id, as_text(event.name), str(event.format), event.stage.value, division, place),
                    *(as_text(player.name), seeding, wins[seeding], losses[seeding]),
                    *(_yes(seeding in field.withdrawn), _yes(player.id == event.champion_id)),
                )


async def _fixtures(club: Club, guild_id: int) -> AsyncIterator[Row]:
    async for event in _events(club, guild_id):
        for pairing, fixture in zip(event.pairings, event.fixtures, strict=True):
            names = (each and as_text(event.player(each).name) for each in (*fixture.sides, fixture.winner))
            yield event.id, fixture.round, *names, pairing.match_id


async def _events(club: Club, guild_id: int) -> AsyncIterator[Tournament]:
    """Those that have begun."""
    for key in await tournaments.all_in(club.db, guild_id):
        async with club.db.transaction() as tx:  # So that its entrants and its fixtures are from one moment.
            event = await tournaments.get(tx, key)
        if event and event.pairings:
            yield event


def _yes(flag: object) -> str:
    return "yes" if flag else ""
