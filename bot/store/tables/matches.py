"""Matches: each one's present state, and how much of it Discord has been shown."""

from collections.abc import Sequence

from bot.model.matches import MatchRecord, Pause, Start
from bot.model.terms import Terms, Venue
from bot.store.codec import read_snapshot, write_snapshot
from bot.store.database import Reader, Row, Transaction, Value
from bot.store.tables.homes import HOME_COLUMNS, join_home, read_home
from bot.store.tables.players import PLAYER_WIDTH, player_columns, read_player
from engine.clock import Clock, Pace
from engine.color import ByColor
from engine.match import Match

_FIXED = (
    *("home_id", "white_id", "red_id", "rated", "pace", "tutor", "seed", "started_at", "tournament_id"),
    *("allows_away", "allows_more_time", "white_series", "red_series", "last_layout_id"),
)
_CHANGING = (
    *("snapshot", "origin_id", "parent_id", "channel_id", "salt", "seq", "finished_at", "posted_seq", "board_id"),
    *("analysed_seq", "computer_due", "white_reserve", "red_reserve", "deadline", "remind_at"),
    *("paused_at", "retry_at", "failures", "queued", "started_in", "owed_since"),
    *("is_outdated", "ping_at", "white_auto_game", "red_auto_game", "waiting_side", "break_until", "told_from"),
)
_MOST_KEYS = 500
_COLUMNS = (*_FIXED, *_CHANGING)
_SELECT = f"""
    SELECT {player_columns("w")}, {player_columns("r")}, m.id, {", ".join(f"m.{column}" for column in _COLUMNS)},
        {HOME_COLUMNS}
    FROM matches m JOIN players w ON w.id = m.white_id JOIN players r ON r.id = m.red_id {join_home("m")}"""


async def insert(tx: Transaction, record: MatchRecord) -> int:
    match_id: int = await tx.value(
        f"INSERT INTO matches ({', '.join(_COLUMNS)}) VALUES ({', '.join('?' * len(_COLUMNS))}) RETURNING id",
        *_values(record, _COLUMNS),
    )
    return match_id


async def save(tx: Transaction, record: MatchRecord) -> None:
    """Write back a record that was read in this same transaction."""
    await tx.execute(
        f"UPDATE matches SET {' = ?, '.join(_CHANGING)} = ? WHERE id = ?", *_values(record, _CHANGING), record.id
    )


async def set_posted(tx: Transaction, match_id: int, seq: int, board_id: int | None) -> None:
    """Unless a later board has been recorded meanwhile, as by another process."""
    query = "UPDATE matches SET board_id = ?, posted_seq = ? WHERE id = ? AND posted_seq <= ?"
    await tx.execute(query, board_id, seq, match_id, seq)


async def set_ping(tx: Transaction, match_id: int, seq: int, at: float | None) -> None:
    """Unless the match has moved on from `seq`."""
    await tx.execute("UPDATE matches SET ping_at = ? WHERE id = ? AND seq = ?", at, match_id, seq)


async def set_inspection(tx: Transaction, match_id: int, at: float) -> None:
    """Only a server's channels can be read."""
    await tx.execute("UPDATE matches SET inspect_at = ? WHERE id = ? AND home_id > 0", at, match_id)


async def end_inspection(tx: Transaction, match_id: int, begun_at: float) -> None:
    """Unless another has been asked for meanwhile."""
    await tx.execute("UPDATE matches SET inspect_at = NULL WHERE id = ? AND inspect_at <= ?", match_id, begun_at)


async def start_clock(tx: Transaction, match_id: int, seq: int, clock: Clock) -> None:
    """Unless the match has moved on from `seq`, or its clock runs already."""
    await tx.execute(
        "UPDATE matches SET deadline = ?, remind_at = ? WHERE id = ? AND seq = ? AND deadline IS NULL",
        *(clock.deadline, clock.remind_at, match_id, seq),
    )


async def get(db: Reader, match_id: int) -> MatchRecord | None:
    return next(iter(await _select(db, "m.id = ?", match_id)), None)


async def newest_first(db: Reader, match_ids: Sequence[int]) -> list[MatchRecord]:
    marks = ", ".join("?" * len(match_ids)) or "NULL"
    return await _select(db, f"m.id IN ({marks}) ORDER BY m.id DESC", *match_ids)


async def live_in(db: Reader, channel_id: int) -> MatchRecord | None:
    """A server's channel has one at most."""
    return next(
        iter(await _select(db, "m.channel_id = ? AND m.finished_at IS NULL AND m.home_id > 0", channel_id)), None
    )


async def all_live_in(db: Reader, channel_id: int) -> list[MatchRecord]:
    return await _select(db, "m.channel_id = ? AND m.finished_at IS NULL ORDER BY m.id", channel_id)


async def newest_owed_in(db: Reader, channel_id: int, user_id: int) -> int | None:
    """Of the user's matches in that channel, one whose board has yet to be posted."""
    match_id: int | None = await db.value(
        """SELECT max(m.id) FROM matches m JOIN players p ON p.id IN (m.white_id, m.red_id)
           WHERE m.channel_id = ? AND m.posted_seq < m.seq AND p.user_id = ? AND +m.home_id < 0""",
        *(channel_id, user_id),
    )
    return match_id


async def live_in_server(db: Reader, home_id: int) -> list[MatchRecord]:
    return await _select(db, "m.home_id = ? AND m.finished_at IS NULL ORDER BY m.id", home_id)


async def live_of(db: Reader, player_id: int, *, except_id: int = 0) -> list[MatchRecord]:
    either = " UNION ALL ".join(
        f"SELECT id FROM matches WHERE {side}_id = ? AND finished_at IS NULL" for side in ("white", "red")
    )
    return await _select(db, f"m.id IN ({either}) AND m.id <> ? ORDER BY m.id", player_id, player_id, except_id)


async def waiting_sides(db: Reader) -> list[str]:
    """Of live rated matches in any server, each way that a side stands while it is not on roll, in hexadecimal."""
    rows = await db.rows(
        """SELECT DISTINCT waiting_side FROM matches
           WHERE rated = 1 AND finished_at IS NULL AND waiting_side IS NOT NULL"""
    )
    return [row[0] for row in rows]


async def rated_states_with(db: Reader, sides: Sequence[str]) -> list[Match]:
    """Of live rated matches in any server, those where the side that is not on roll stands in one of these ways."""
    rows: list[Row] = []
    for start in range(0, len(sides), _MOST_KEYS):
        keys = sides[start : start + _MOST_KEYS]
        rows += await db.rows(
            f"""SELECT snapshot FROM matches
                WHERE rated = 1 AND finished_at IS NULL AND waiting_side IN ({", ".join("?" * len(keys))})""",
            *keys,
        )
    return [read_snapshot(row[0]) for row in rows]


async def any_in(db: Reader, channel_id: int) -> bool:
    return await db.row("SELECT id FROM matches WHERE channel_id = ? LIMIT 1", channel_id) is not None


async def last_finished_in(db: Reader, channel_id: int) -> int | None:
    match_id: int | None = await db.value(
        """SELECT id FROM matches WHERE channel_id = ? AND finished_at IS NOT NULL AND seq > 0
           ORDER BY finished_at DESC, id DESC LIMIT 1""",
        channel_id,
    )
    return match_id


async def _select(db: Reader, condition: str, *values: Value) -> list[MatchRecord]:
    return [_read(row) for row in await db.rows(f"{_SELECT} WHERE {condition}", *values)]


def _values(record: MatchRecord, columns: tuple[str, ...]) -> list[Value]:
    clock, pause = record.clock, record.pause
    derived: dict[str, Value] = {
        "white_id": record.players.white.id,
        "red_id": record.players.red.id,
        "rated": int(record.terms.rated),
        "pace": record.terms.pace.value,
        "tutor": int(record.terms.tutor),
        "allows_away": int(record.terms.allows_away),
        "allows_more_time": int(record.terms.allows_more_time),
        "white_series": record.series.white,
        "red_series": record.series.red,
        "white_auto_game": record.auto_roll_game.white,
        "red_auto_game": record.auto_roll_game.red,
        "waiting_side": record.state.position.theirs.hex() if record.terms.rated and not record.state.is_over else None,
        "is_outdated": int(record.is_outdated),
        "salt": record.start.salt if record.start else None,
        "started_in": record.start.channel_id if record.start else None,
        "seed": record.seed.hex(),
        "snapshot": write_snapshot(record.state),
        "origin_id": record.origin.channel_id,
        "parent_id": record.origin.threads_in,
        "computer_due": int(record.computer_due),
        "white_reserve": clock.reserve_seconds.white,
        "red_reserve": clock.reserve_seconds.red,
        "deadline": clock.deadline,
        "remind_at": clock.remind_at,
        "paused_at": pause.since if pause else None,
        "retry_at": pause.retry_at if pause else None,
        "failures": pause.failures if pause else 0,
        "queued": int(bool(pause and pause.is_queued)),
    }
    return [derived[column] if column in derived else getattr(record, column) for column in columns]


def _read(row: Row) -> MatchRecord:
    cell = dict(zip(("id", *_COLUMNS), row[2 * PLAYER_WIDTH : -2], strict=True))
    state = read_snapshot(cell["snapshot"])
    pause = None
    if cell["paused_at"] is not None:
        pause = Pause(cell["paused_at"], cell["retry_at"], cell["failures"], bool(cell["queued"]))
    return MatchRecord(
        id=cell["id"],
        players=ByColor(read_player(row), read_player(row[PLAYER_WIDTH:])),
        terms=Terms(
            state.length,
            bool(cell["rated"]),
            Pace(cell["pace"]),
            bool(cell["tutor"]),
            bool(cell["allows_away"]),
            bool(cell["allows_more_time"]),
        ),
        origin=Venue(read_home(cell["home_id"], row[-2:]), cell["origin_id"], cell["parent_id"]),
        seed=bytes.fromhex(cell["seed"]),
        started_at=cell["started_at"],
        state=state,
        clock=Clock(ByColor(cell["white_reserve"], cell["red_reserve"]), cell["deadline"], cell["remind_at"]),
        channel_id=cell["channel_id"],
        start=cell["salt"] and Start(cell["salt"], cell["started_in"]),
        seq=cell["seq"],
        finished_at=cell["finished_at"],
        posted_seq=cell["posted_seq"],
        board_id=cell["board_id"],
        tournament_id=cell["tournament_id"],
        analysed_seq=cell["analysed_seq"],
        pause=pause,
        owed_since=cell["owed_since"],
        is_outdated=bool(cell["is_outdated"]),
        ping_at=cell["ping_at"],
        auto_roll_game=ByColor(cell["white_auto_game"], cell["red_auto_game"]),
        series=ByColor(cell["white_series"], cell["red_series"]),
        last_layout_id=cell["last_layout_id"],
        break_until=cell["break_until"],
        told_from=cell["told_from"],
    )
