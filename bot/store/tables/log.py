"""The append-only log of each match's actions."""

from collections.abc import Iterable

from bot.model.matches import Entry, MatchRecord
from bot.store.codec import read_action, read_snapshot, write_action, write_snapshot
from bot.store.database import Reader, Transaction
from engine.actions import Action
from engine.match import Outcome


async def append(tx: Transaction, record: MatchRecord, entries: Iterable[Entry], now: float) -> None:
    await tx.execute_many(
        """INSERT INTO actions (match_id, seq, home_id, made_at, action, snapshot, delegated)
           VALUES (?, ?, ?, ?, ?, ?, ?)""",
        (
            (
                record.id,
                each.seq,
                record.home_id,
                now,
                write_action(each.action),
                write_snapshot(each.state),
                int(each.is_delegated),
            )
            for each in entries
        ),
    )


async def entries(db: Reader, record: MatchRecord, after: int = 0) -> list[Entry]:
    """The log up to the state that `record` holds."""
    rows = await db.rows(
        "SELECT seq, action, snapshot, delegated FROM actions WHERE match_id = ? AND seq > ? AND seq <= ? ORDER BY seq",
        record.id,
        after,
        record.seq,
    )
    return [
        Entry(seq, read_action(action), read_snapshot(snapshot), bool(delegated))
        for seq, action, snapshot, delegated in rows
    ]


async def game_start(db: Reader, record: MatchRecord, seq: int) -> int:
    """The sequence number that opened the game in progress at `seq`."""
    start: int | None = await db.value(
        """SELECT seq FROM actions WHERE match_id = ? AND seq <= ? AND action LIKE '["open"%'
           ORDER BY seq DESC LIMIT 1""",
        record.id,
        seq,
    )
    return start or 1


async def actions(db: Reader, match_id: int) -> list[Action]:
    """Quicker than `entries`, for whoever needs no states."""
    return [
        read_action(row[0])
        for row in await db.rows("SELECT action FROM actions WHERE match_id = ? ORDER BY seq", match_id)
    ]


async def outcomes(db: Reader, match_id: int) -> list[Outcome]:
    """How each game ended."""
    rows = await db.rows(
        """SELECT snapshot FROM actions WHERE match_id = ?
               AND (snapshot LIKE '%"opening"%' OR snapshot LIKE '%"over"%') ORDER BY seq""",
        match_id,
    )
    return [outcome for row in rows if (outcome := read_snapshot(row[0]).outcome)]
