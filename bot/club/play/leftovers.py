"""What a match may have left in its channel: buttons on old boards, and posts that were made twice."""

from collections.abc import Collection, Iterable

from bot.club.context import Club
from bot.model.matches import OldBoard
from bot.store.tables import due, matches, old_boards


async def boards(club: Club) -> list[OldBoard]:
    return await old_boards.every(club.db, club.shards)


async def cleared(club: Club, message_ids: Collection[int]) -> None:
    if message_ids:
        async with club.db.transaction() as tx:
            await old_boards.delete(tx, message_ids)


async def suspect(club: Club, match_id: int, inspect_at: float) -> None:
    async with club.db.transaction() as tx:
        await matches.set_inspection(tx, match_id, inspect_at)


async def suspected(club: Club) -> list[int]:
    """The matches whose channels are due to be inspected."""
    return await due.inspections(club.db, club.shards, club.now())


async def inspected(club: Club, match_id: int, begun_at: float, found: Iterable[OldBoard]) -> None:
    async with club.db.transaction() as tx:
        for board in found:
            await old_boards.add(tx, board)
        await matches.end_inspection(tx, match_id, begun_at)
