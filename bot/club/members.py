"""What members decide about themselves."""

from dataclasses import replace

from bot.club.context import Club
from bot.store import players
from bot.store.players import Member, Preferences


async def preferences_of(club: Club, member: Member) -> Preferences:
    player = await players.find(club.db, member.guild_id, member.user_id)
    return player.preferences if player else Preferences()


async def change_preferences(club: Club, member: Member, changes: dict[str, bool]) -> Preferences:
    async with club.db.transaction() as tx:
        player = await players.enrol(tx, member)
        preferences = replace(player.preferences, **changes)
        await players.set_preferences(tx, player.id, preferences)
    return preferences
