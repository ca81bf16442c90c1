"""Finding the tournament that is meant, and changing it as a whole."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from bot.club import house_rules
from bot.club.context import Club
from bot.club.errors import Refusal
from bot.model.players import Member
from bot.model.terms import Venue
from bot.model.tournaments import Stage, Tournament
from bot.store.database import Reader, Transaction
from bot.store.tables import players
from bot.store.tables.events import tournaments

WRONG_STAGE = {
    Stage.SIGN_UP: "That tournament has not started yet.",
    Stage.RUNNING: "That tournament has already started.",
    Stage.FINISHED: "That tournament is over.",
    Stage.CANCELLED: "That tournament was cancelled.",
}


async def find(club: Club, venue: Venue, number: int | None, *, or_last: bool = False) -> Tournament:
    """The one with that number, or the only one under way in this channel, or else in the server."""
    if number:
        return await load(club.db, venue.guild_id, number)
    active = [
        await load(club.db, venue.guild_id, each) for each in await tournaments.active_in(club.db, venue.guild_id)
    ]
    active = [each for each in active if each.venue.channel_id in (venue.channel_id, venue.parent_id)] or active
    if not active and or_last and (last := await tournaments.last_in(club.db, venue.guild_id)):
        return await load(club.db, venue.guild_id, last)
    if not active:
        raise Refusal("No tournament is under way. An organiser can start one with `/tournament create`.")
    if len(active) > 1:
        numbers = ", ".join(str(each.id) for each in active)
        raise Refusal(f"Several tournaments are under way: {numbers}. Say which, with the `number` option.")
    return active[0]


async def load(db: Reader, guild_id: int, tournament_id: int) -> Tournament:
    tournament = await tournaments.get(db, tournament_id)
    if not tournament or tournament.venue.guild_id != guild_id:
        raise Refusal("I have no record of that tournament.")
    return tournament


async def move(club: Club, tournament_id: int, venue: Venue) -> None:
    """Post its message afresh at `venue`, where its later matches will also be."""
    async with changing(club, venue.guild_id, tournament_id, Stage.SIGN_UP, Stage.RUNNING) as (tx, tournament):
        await house_rules.check_allowed(tx, venue)
        await tournaments.save(tx, replace(tournament, venue=venue, message_id=None))


@asynccontextmanager
async def changing(
    club: Club, guild_id: int, tournament_id: int, *stages: Stage
) -> AsyncIterator[tuple[Transaction, Tournament]]:
    async with club.db.transaction() as tx:
        tournament = await load(tx, guild_id, tournament_id)
        if tournament.stage not in stages:
            raise Refusal(WRONG_STAGE[tournament.stage])
        yield tx, tournament


async def seeding_of(db: Reader, tournament: Tournament, member: Member) -> int:
    player = await players.find(db, member.guild_id, member.user_id)
    seeding = tournament.seeding_of(player.id) if player else None
    if not seeding or seeding in tournament.withdrawn:
        raise Refusal("That is only for someone who has joined this tournament, and is still in it.")
    return seeding
