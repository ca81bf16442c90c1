"""Finished matches, as each of their players saw them. A void result stays stored, and counts nowhere."""

from collections.abc import Collection, Iterable
from dataclasses import astuple, fields

from bot.model.homes import Home
from bot.model.results import Encounter, Report, Result
from bot.model.standings import Season
from bot.store.database import Reader, Transaction, Value
from bot.store.tables.players import PLAYER_WIDTH, player_columns, read_player

_NAMES = [field.name for field in fields(Result)]
_COLUMNS = ", ".join(f"r.{name}" for name in _NAMES)
_RATED = "void = 0 AND rating_after IS NOT NULL"
OPPONENT = "coalesce((SELECT id FROM players WHERE id = opponent_id AND (user_id IS NOT NULL OR is_guest = 1)), 0)"
"""For telling a rated result's opponent from others. The forgotten are all 0, since they may be one person."""
_BETWEEN_MEMBERS = "NOT EXISTS (SELECT 1 FROM players WHERE id IN (player_id, opponent_id) AND level IS NOT NULL)"
_NEWEST_FIRST = "ORDER BY r.finished_at DESC, r.match_id DESC"


async def insert(tx: Transaction, results: Iterable[Result]) -> None:
    await tx.execute_many(
        f"INSERT INTO results ({', '.join(_NAMES)}) VALUES ({', '.join('?' * len(_NAMES))})", map(astuple, results)
    )


async def describe(tx: Transaction, match_id: int, report: Report, former_id: int | None) -> None:
    """With what a report says besides its result. The rest is taken over from the one that it replaces."""
    former = "FROM results former WHERE former.match_id = ? AND former.player_id = results.player_id"
    await tx.execute(
        f"""UPDATE results SET has_score = ?, played_on = coalesce(?, (SELECT played_on {former})),
                event = coalesce((SELECT event {former}), ''), entered_as = (SELECT entered_as {former})
            WHERE match_id = ?""",
        *(int(report.loser_score is not None), report.played_on.isoformat() if report.played_on else None),
        *(former_id, former_id, former_id, match_id),
    )


async def set_void(tx: Transaction, match_id: int, *, is_void: bool) -> list[Result]:
    """Gives the two that it has changed, or none."""
    rows = await tx.rows(
        f"""UPDATE results SET void = ?, replaced_by = NULL WHERE match_id = ? AND void <> ?
            RETURNING {", ".join(_NAMES)}""",
        *(int(is_void), match_id, int(is_void)),
    )
    return [Result(*row) for row in rows]


async def set_replaced(tx: Transaction, match_id: int, by_match_id: int) -> None:
    await tx.execute("UPDATE results SET replaced_by = ? WHERE match_id = ?", by_match_id, match_id)


async def set_ratings(tx: Transaction, results: Iterable[Result]) -> None:
    await tx.execute_many(
        "UPDATE results SET rating_before = ?, rating_after = ? WHERE match_id = ? AND player_id = ?",
        ((each.rating_before, each.rating_after, each.match_id, each.player_id) for each in results),
    )


async def set_ranks(tx: Transaction, result: Result) -> None:
    await tx.execute(
        "UPDATE results SET rank_before = ?, rank_after = ? WHERE match_id = ? AND player_id = ?",
        *(result.rank_before, result.rank_after, result.match_id, result.player_id),
    )


async def early_gain(db: Reader, win: Result) -> float:
    """What the winner has had this season from matches that this opponent gave up early."""
    condition = f"player_id = ? AND opponent_id = ? AND early = 1 AND season = ? AND won = 1 AND {_RATED}"
    return sum(each.change for each in await _select(db, condition, win.player_id, win.opponent_id, win.season))


async def former_gain(db: Reader, win: Result) -> float:
    """The same, from all opponents who have been forgotten."""
    condition = f"player_id = ? AND early = 1 AND season = ? AND won = 1 AND {_RATED} AND {OPPONENT} = 0"
    return sum(each.change for each in await _select(db, condition, win.player_id, win.season))


async def set_performance(tx: Transaction, result: Result) -> None:
    await tx.execute(
        """UPDATE results SET decisions = ?, equity_lost = ?, luck = ?, luck_chance = ?, topic_losses = ?
           WHERE match_id = ? AND player_id = ?""",
        *(result.decisions, result.equity_lost, result.luck, result.luck_chance, result.topic_losses),
        *(result.match_id, result.player_id),
    )


async def of_match(db: Reader, match_id: int) -> list[Result]:
    """The winner's first; empty if the match has no result."""
    return await _select(db, "match_id = ? ORDER BY won DESC", match_id)


async def played_here(db: Reader, match_ids: Collection[int]) -> dict[int, tuple[Result, Result]]:
    """By match, the winner's first. Reported ones are left out."""
    marks = ", ".join("?" * len(match_ids)) or "NULL"
    found = await _select(db, f"match_id IN ({marks}) AND reported = 0 ORDER BY match_id, won DESC", *match_ids)
    return {win.match_id: (win, loss) for win, loss in zip(found[::2], found[1::2], strict=True)}


async def last_of(db: Reader, player_id: int) -> Result | None:
    return next(iter(await _select(db, f"player_id = ? AND void = 0 {_NEWEST_FIRST} LIMIT 1", player_id)), None)


async def last_between(db: Reader, player_id: int, opponent_id: int) -> Result | None:
    condition = f"player_id = ? AND opponent_id = ? AND void = 0 {_NEWEST_FIRST} LIMIT 1"
    return next(iter(await _select(db, condition, player_id, opponent_id)), None)


async def against_members(db: Reader, season: Season, player_id: int) -> list[int]:
    """The matches that count."""
    condition = f"player_id = ? AND season = ? AND void = 0 AND {_BETWEEN_MEMBERS}"
    return [
        row[0] for row in await db.rows(f"SELECT match_id FROM results WHERE {condition}", player_id, season.number)
    ]


async def last_reported_win(db: Reader, player_id: int, opponent_id: int, since: float, until: float) -> int | None:
    """Its match. By when it was entered, since a correction takes the date of what it corrects."""
    query = """SELECT max(match_id) FROM results
               WHERE player_id = ? AND opponent_id = ? AND won = 1 AND reported = 1 AND void = 0
                   AND finished_at BETWEEN ? AND ?"""
    match_id: int | None = await db.value(query, player_id, opponent_id, since, until)
    return match_id


async def latest_in(db: Reader, home_id: int, limit: int) -> list[int]:
    """The matches between members that count."""
    rows = await db.rows(
        f"""SELECT match_id FROM results r WHERE home_id = ? AND won = 1 AND void = 0 AND {_BETWEEN_MEMBERS}
            {_NEWEST_FIRST} LIMIT ?""",
        *(home_id, limit),
    )
    return [row[0] for row in rows]


async def latest_played_by(db: Reader, player_id: int, limit: int) -> list[int]:
    """The matches on the bot's own board."""
    query = f"SELECT match_id FROM results r WHERE player_id = ? AND reported = 0 {_NEWEST_FIRST} LIMIT ?"
    return [row[0] for row in await db.rows(query, player_id, limit)]


async def last_graded(db: Reader, season: Season, player_id: int, limit: int) -> list[Result]:
    condition = f"player_id = ? AND season = ? AND {_RATED} AND decisions > 0 {_NEWEST_FIRST} LIMIT ?"
    return await _select(db, condition, player_id, season.number, limit)


async def rated_in(db: Reader, season: Season, after: Result | None, matches: int) -> list[Result]:
    """Those of the next few matches, in the order that they were rated, each winner before their loser."""
    moment, match_id = (after.finished_at, after.match_id) if after else (0, 0)
    condition = f"""home_id = ? AND season = ? AND {_RATED} AND finished_at >= ? AND (finished_at > ? OR match_id > ?)
                    ORDER BY finished_at, match_id, won DESC LIMIT ?"""
    return await _select(db, condition, season.home_id, season.number, moment, moment, match_id, 2 * matches)


async def career(db: Reader, home: Home, player_id: int) -> list[Encounter]:
    """The newest first."""
    rows = await db.rows(
        f"""SELECT {player_columns("p")}, m.channel_id, m.board_id, {_COLUMNS}
            FROM results r JOIN players p ON p.id = r.opponent_id JOIN matches m ON m.id = r.match_id
            WHERE r.player_id = ? AND void = 0 {_NEWEST_FIRST}""",
        player_id,
    )
    return [
        Encounter(Result(*row[PLAYER_WIDTH + 2 :]), read_player(row), home, *row[PLAYER_WIDTH : PLAYER_WIDTH + 2])
        for row in rows
    ]


async def tally(db: Reader, player_id: int, opponent_id: int) -> tuple[int, int]:
    """The player's wins and losses against one opponent."""
    [(played, wins)] = await db.rows(
        "SELECT count(*), coalesce(sum(won), 0) FROM results WHERE player_id = ? AND opponent_id = ? AND void = 0",
        player_id,
        opponent_id,
    )
    return wins, played - wins


async def has_met_a_member(db: Reader, player_id: int) -> bool:
    """On the bot's own board, so a reported result does not count."""
    found = await db.row(
        """SELECT 1 FROM results r JOIN matches m ON m.id = r.match_id JOIN players o ON o.id = r.opponent_id
           WHERE r.player_id = ? AND o.level IS NULL AND m.salt IS NOT NULL LIMIT 1""",
        player_id,
    )
    return bool(found)


async def opponent_ids(db: Reader, season: Season, player_id: int) -> list[int]:
    """In rated matches."""
    query = f"SELECT DISTINCT opponent_id FROM results WHERE player_id = ? AND season = ? AND {_RATED}"
    return [row[0] for row in await db.rows(query, player_id, season.number)]


async def opponent_counts(db: Reader, season: Season, player_ids: Collection[int]) -> dict[int, int]:
    """How many different opponents each player has met in rated matches."""
    rows = await db.rows(
        f"""SELECT player_id, count(DISTINCT {OPPONENT}) FROM results
            WHERE player_id IN ({", ".join("?" * len(player_ids))}) AND season = ? AND {_RATED} GROUP BY player_id""",
        *player_ids,
        season.number,
    )
    return {row[0]: row[1] for row in rows}


async def _select(db: Reader, condition: str, *values: Value) -> list[Result]:
    return [Result(*row) for row in await db.rows(f"SELECT {_COLUMNS} FROM results r WHERE {condition}", *values)]
