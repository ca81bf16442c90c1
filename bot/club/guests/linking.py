"""Giving a guest's history to a member or to another guest, and taking it back. Only an organiser's word does."""

from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.guests import register
from bot.club.questions import Answers, LinkGuest, UnlinkGuest
from bot.model.players import Guest, Member, Player, Someone
from bot.model.standings import Season
from bot.store.database import Reader, Transaction
from bot.store.tables import players
from bot.store.tables.events import champion_roles, reports, tournaments
from bot.store.tables.guests import guests, imports, links
from bot.store.tables.ratings import live_tables, reratings, results, standings
from engine.text import Typed, say

IMPORT_UNDER_WAY = say("An import is being written or undone just now. Try again in a minute.")


async def claim(club: Club, member: Member, guest_id: int) -> tuple[Player, Player, int]:
    """It changes nothing yet. Gives the guest, the member, and the number of results that are asked for."""
    async with club.db.transaction() as tx:
        guest, player = await register.check_unlinked(tx, member.home_id, guest_id), await players.enrol(tx, member)
        await _check_may_be_one(tx, guest, player)
        return guest, player, await links.result_count(tx, guest.id)


async def approve(club: Club, home_id: int, guest_id: int, player_id: int) -> Guest:
    async with club.db.transaction() as tx:
        if not (player := await players.in_server(tx, home_id, player_id)) or not player.user_id:
            raise Refusal(say("Whoever asked for that has been forgotten since."))
        await _check_may_be_one(tx, guest := await register.check_unlinked(tx, home_id, guest_id), player)
        return await _link(tx, home_id, guest, player)


async def link(club: Club, home_id: int, guest_id: int, who: Someone, answers: Answers) -> Guest:
    async with club.db.transaction() as tx:
        guest = await register.check_unlinked(tx, home_id, guest_id)
        await _check_may_be_one(tx, guest, holder := await register.player_of(tx, who))
        answers.to(LinkGuest(guest, who, await links.result_count(tx, guest.id)))
        return await _link(tx, home_id, guest, holder)


async def unlink(club: Club, home_id: int, guest_id: int, answers: Answers) -> Guest:
    async with club.db.transaction() as tx:
        guest = await register.load(tx, home_id, guest_id)
        if not (holder := guest.linked_to):
            raise Refusal(say("That guest is not linked to anyone."))
        if holder != await register.holder_of(tx, home_id, guest):
            # Translators: "they" is one guest, who was merged into a second, who has since been linked to a third.
            raise Refusal(say("The guest whom they were merged into has been linked in turn. Undo that link first."))
        await check_no_import(tx, home_id)
        answers.to(UnlinkGuest(guest.player, holder))
        through = [each.player.id for each in await guests.linked_to(tx, guest_id)]
        await _follow(tx, home_id, *await links.unlink(tx, guest_id, holder.id, through))
        return await register.load(tx, home_id, guest_id)


async def check_no_import(db: Reader, home_id: int) -> None:
    if await imports.is_any_in_part(db, home_id):
        raise Refusal(IMPORT_UNDER_WAY)


async def _link(tx: Transaction, home_id: int, guest: Player, holder: Player) -> Guest:
    await check_no_import(tx, home_id)
    await reports.hand_over(tx, guest.id, holder.id)
    await standings.delete(tx, guest.id)
    await _follow(tx, home_id, *await links.link(tx, guest.id, holder.id))
    return Guest(guest, holder)


async def _check_may_be_one(db: Reader, guest: Player, holder: Player) -> None:
    if guest == holder:
        raise Refusal(say("That is the same guest twice. Name the other one as {option}.", option=Typed("same_as")))
    if holder.is_excluded:
        raise Refusal(say("A member who is excluded from rated play cannot take over a guest's results."))
    if met := await results.last_between(db, guest.id, holder.id):
        raise Refusal(
            say(
                "Those two played each other in match {number}, so they cannot be one person. "
                "If that result is wrong, an admin can void it first.",
                number=met.match_id,
            )
        )
    for event in await tournaments.active_with(db, guest.id):
        if event.seeding_of(holder.id):
            raise Refusal(
                say(
                    "Both are entered in tournament {number}. "
                    "Remove one of them before it starts, or link them once it is over.",
                    number=event.id,
                )
            )


async def _follow(tx: Transaction, home_id: int, season_numbers: list[int], tournament_ids: list[int]) -> None:
    """Ratings, tables and the champion's role are then worked out from the results, as after any change to those."""
    for number in season_numbers:
        await reratings.ask(tx, Season(home_id, number))
    for key in tournament_ids:
        await tournaments.touch(tx, key)
    if tournament_ids:
        await champion_roles.owe(tx, home_id, max(tournament_ids))
    await live_tables.touch(tx, home_id)
