"""Starting a server's ratings afresh."""

from bot.club.context import Club
from bot.club.errors import Refusal
from bot.model.standings import Season
from bot.store.tables import standings


async def next_number(club: Club, guild_id: int) -> int:
    return (await standings.current_season(club.db, guild_id)).number + 1


async def start(club: Club, guild_id: int, number: int) -> None:
    """Everyone starts again from 1500. A match in progress counts in the season in which it ends."""
    async with club.db.transaction() as tx:
        if (await standings.current_season(tx, guild_id)).number + 1 != number:
            raise Refusal(f"Season {number} has already begun.")
        await standings.start_season(tx, Season(guild_id, number), club.now())
