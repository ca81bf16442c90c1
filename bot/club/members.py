"""What members decide about themselves."""

from dataclasses import replace

from bot.club import matches
from bot.club.context import Club
from bot.store import challenges, players, standings, uploads
from bot.store import matches as stored_matches
from bot.store.players import Member, Preferences
from engine.actions import Abort, ResignMatch
from engine.color import Color


async def preferences_of(club: Club, member: Member) -> Preferences:
    player = await players.find(club.db, member.guild_id, member.user_id)
    return player.preferences if player else Preferences()


async def change_preferences(club: Club, member: Member, changes: dict[str, bool]) -> Preferences:
    async with club.db.transaction() as tx:
        player = await players.enrol(tx, member)
        preferences = replace(player.preferences, **changes)
        await players.set_preferences(tx, player.id, preferences)
    return preferences


async def forget(club: Club, user_id: int) -> None:
    """In every server: resign the user's matches, and cut the link between them and their records."""
    async with club.db.transaction() as tx:
        for player in await players.everywhere(tx, user_id):
            for record in await stored_matches.live_of(tx, player.id):
                color = Color.WHITE if record.players.white.id == player.id else Color.RED
                await matches.advance(tx, club, record, ResignMatch(color) if record.state.has_begun else Abort(color))
            await challenges.delete_involving(tx, player.id)
            await standings.delete(tx, player.id)
            await uploads.delete_of(tx, player.id)
            await players.forget(tx, player.id)
