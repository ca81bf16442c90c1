"""How long a home's data is kept: a server's after the bot leaves it, and any other's after its last use."""

from collections.abc import Set as AbstractSet

from bot.club.context import Club
from bot.club.play import pauses
from bot.store.tables import challenges, homes, servers

KEPT_AFTER_LEAVING_SECONDS = 30 * 24 * 3600
KEPT_UNUSED_SECONDS = 365 * 24 * 3600


async def catch_up(club: Club, present: AbstractSet[int]) -> None:
    """Note the servers that removed the bot while it was not listening, and those that added it again."""
    left = await servers.left(club.db, club.shards, club.now())
    for home_id in await servers.known(club.db, club.shards) - left - present:
        await pauses.server_lost(club, home_id)
    for home_id in left & present:
        await pauses.server_regained(club, home_id)


async def long_gone(club: Club) -> set[int]:
    return await servers.left(club.db, club.shards, club.now() - KEPT_AFTER_LEAVING_SECONDS)


async def erase_some(club: Club, home_id: int) -> None:
    """A little at a time, so that no other server waits."""
    async with club.db.transaction() as tx:
        await homes.erase_some(tx, home_id)


async def long_unused(club: Club) -> list[int]:
    return await homes.unused_since(club.db, club.now() - KEPT_UNUSED_SECONDS) if club.shards.has_first else []


async def erase_unused(club: Club, home_id: int) -> None:
    """Unless someone has just come back to it."""
    async with club.db.transaction() as tx:
        if await homes.hold_if_unused_since(tx, home_id, club.now() - KEPT_UNUSED_SECONDS):
            await homes.erase_some(tx, home_id)


async def expired_challenges(club: Club) -> list[int]:
    """Outside servers, where their messages cannot be closed."""
    return await challenges.expired_in_private(club.db, club.now()) if club.shards.has_first else []


async def delete_challenge(club: Club, challenge_id: int) -> None:
    async with club.db.transaction() as tx:
        await challenges.delete(tx, challenge_id)
