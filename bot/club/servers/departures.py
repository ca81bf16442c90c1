"""What happens to a server's data when the bot leaves it."""

from collections.abc import Set as AbstractSet

from bot.club.context import Club
from bot.club.play import pauses
from bot.store.tables import servers

KEPT_AFTER_LEAVING_SECONDS = 30 * 24 * 3600


async def catch_up(club: Club, present: AbstractSet[int]) -> None:
    """Note the servers that removed the bot while it was not listening, and those that added it again."""
    left = await servers.left(club.db, club.shards, club.now())
    for guild_id in await servers.known(club.db, club.shards) - left - present:
        await pauses.server_lost(club, guild_id)
    for guild_id in left & present:
        await pauses.server_regained(club, guild_id)


async def long_gone(club: Club) -> set[int]:
    return await servers.left(club.db, club.shards, club.now() - KEPT_AFTER_LEAVING_SECONDS)


async def erase_some(club: Club, guild_id: int) -> None:
    """A little at a time, so that no other server waits."""
    async with club.db.transaction() as tx:
        await servers.erase_some(tx, guild_id)
