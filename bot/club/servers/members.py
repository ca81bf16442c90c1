"""What members decide about themselves, and an organiser about a guest, who cannot."""

from dataclasses import replace

from bot.club.context import Club
from bot.club.guests import register
from bot.club.play import matches
from bot.club.questions import Answers, ForgetGuest
from bot.club.standings import leaderboard
from bot.club.tournaments import rulings
from bot.model.players import Member, Player, Preferences
from bot.store.database import Transaction
from bot.store.tables import absences, call_offs, challenges, players
from bot.store.tables import matches as stored_matches
from bot.store.tables.events import reports
from bot.store.tables.guests import guests
from bot.store.tables.study import practice_items, uploads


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
            await _forget(tx, club, player)


async def forget_guest(club: Club, guild_id: int, guest_id: int, answers: Answers) -> None:
    async with club.db.transaction() as tx:
        answers.to(ForgetGuest(guest := await register.check_unlinked(tx, guild_id, guest_id)))
        await _forget(tx, club, guest)


async def _forget(tx: Transaction, club: Club, player: Player) -> None:
    await rulings.withdraw_everywhere(tx, club, player.id)
    for record in await stored_matches.live_of(tx, player.id):
        await matches.give_up(tx, club, record, player.id)
    await practice_items.delete_of(tx, player.id)
    await challenges.expire_involving(tx, player.id)
    await reports.expire_involving(tx, player.id)
    await absences.delete_of(tx, player.id)
    await call_offs.delete_of(tx, player.id)
    await uploads.delete_of(tx, player.id)
    for each in (player, *[guest.player for guest in await guests.linked_to(tx, player.id)]):
        await players.forget(tx, each)
    await leaderboard.strike_off(tx, player.id)
