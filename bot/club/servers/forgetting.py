"""Forgetting a person at their own wish, or a guest at an organiser's."""

from bot.club.context import Club
from bot.club.guests import register
from bot.club.play import matches
from bot.club.questions import Answers, ForgetGuest
from bot.club.standings import leaderboard
from bot.club.tournaments import rulings
from bot.model.players import Player
from bot.store.database import Transaction
from bot.store.tables import absences, call_offs, challenges, homes, people, players
from bot.store.tables import matches as stored_matches
from bot.store.tables.events import reports
from bot.store.tables.guests import guests
from bot.store.tables.study import practice_items, uploads


async def forget(club: Club, user_id: int) -> None:
    """In every home: resign the user's matches, and cut the link between them and their records."""
    async with club.db.transaction() as tx:
        await tx.span_servers()
        for home, player in (await players.everywhere(tx, user_id)).items():
            await _forget(tx, club, player)
            while await homes.is_deserted(tx, home.id):
                await homes.erase_some(tx, home.id)
        await people.delete(tx, user_id)


async def forget_guest(club: Club, home_id: int, guest_id: int, answers: Answers) -> None:
    async with club.db.transaction() as tx:
        answers.to(ForgetGuest(guest := await register.check_unlinked(tx, home_id, guest_id)))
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
