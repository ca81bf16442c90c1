"""Boards whose buttons have yet to be taken off."""

from collections.abc import Iterable
from dataclasses import astuple

from bot.model.matches import OldBoard
from bot.store.database import Reader, Transaction
from bot.store.shards import Shards

_COLUMNS = "message_id, home_id, channel_id, match_id, seq"


async def add(tx: Transaction, board: OldBoard) -> None:
    await tx.execute(
        f"INSERT INTO old_boards ({_COLUMNS}) VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING", *astuple(board)
    )


async def every(db: Reader, shards: Shards) -> list[OldBoard]:
    return [OldBoard(*row) for row in await db.rows(f"SELECT {_COLUMNS} FROM old_boards WHERE {shards.condition()}")]


async def delete(tx: Transaction, message_ids: Iterable[int]) -> None:
    await tx.execute_many("DELETE FROM old_boards WHERE message_id = ?", ((each,) for each in message_ids))
