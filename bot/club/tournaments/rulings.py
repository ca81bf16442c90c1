"""Cutting into a tournament's course: withdrawals, an organiser's rulings, cancelling and replays."""

from dataclasses import replace

from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.play import matches
from bot.club.standings import results
from bot.club.tournaments import rounds
from bot.club.tournaments.organising import changing, load, seeding_of
from bot.model.matches import MatchRecord
from bot.model.players import Member
from bot.model.tournaments import Pairing, Stage, Tournament
from bot.store.database import Reader, Transaction
from bot.store.tables.events import tournaments
from engine.actions import Annul, Cause


async def check_playing(club: Club, tournament_id: int, member: Member) -> None:
    await seeding_of(club.db, await load(club.db, member.guild_id, tournament_id), member)


async def leave(club: Club, tournament_id: int, member: Member, stage: Stage) -> None:
    async with changing(club, member.guild_id, tournament_id, stage) as (tx, event):
        await withdraw(tx, club, event, event.player(await seeding_of(tx, event, member)).id)


async def withdraw(tx: Transaction, club: Club, event: Tournament, player_id: int) -> None:
    """Give up the matches in progress, and every later one by walkover."""
    if event.stage is Stage.SIGN_UP:
        rest = tuple(each for each in event.entrants if each.player.id != player_id)
        await tournaments.save(tx, replace(event, entrants=rest))
        return
    await rounds.carry_on(tx, club, rounds.without(event, player_id))
    for pairing in _in_play(event, event.seeding_of(player_id)):
        await matches.give_up(tx, club, await matches.load(tx, pairing.match_id or 0), player_id)


async def remove(club: Club, tournament_id: int, member: Member) -> None:
    """By an organiser. A match whose players are both removed, one after the other, has no winner."""
    async with changing(club, member.guild_id, tournament_id, Stage.SIGN_UP, Stage.RUNNING) as (tx, event):
        await _remove(tx, club, event, await seeding_of(tx, event, member))


async def remove_both(club: Club, tournament_id: int, member: Member, opponent: Member | None) -> None:
    async with changing(club, member.guild_id, tournament_id, Stage.RUNNING) as (tx, event):
        pairing = await _meant(tx, event, member, opponent)
        for side in filter(None, pairing.fixture.sides):
            event = rounds.without(event, event.player(side).id)
        await rounds.carry_on(tx, club, rounds.decided(event, pairing, None))
        await call_off(tx, club, pairing)
        for side in filter(None, pairing.fixture.sides):
            if _in_play(event := await load(tx, member.guild_id, tournament_id), side):
                await _remove(tx, club, event, side)


async def award(club: Club, tournament_id: int, member: Member, opponent: Member | None) -> None:
    """An organiser gives the member a fixture. Its match, if it has one, is called off unrated."""
    async with changing(club, member.guild_id, tournament_id, Stage.RUNNING) as (tx, event):
        pairing = await _meant(tx, event, member, opponent)
        await rounds.carry_on(tx, club, rounds.decided(event, pairing, await seeding_of(tx, event, member)))
        await call_off(tx, club, pairing)


async def cancel(club: Club, guild_id: int, tournament_id: int) -> None:
    """Finished matches keep their results; those in progress are called off."""
    async with changing(club, guild_id, tournament_id, Stage.SIGN_UP, Stage.RUNNING) as (tx, event):
        await tournaments.save(tx, replace(event, stage=Stage.CANCELLED))
        for pairing in event.pairings:
            await call_off(tx, club, pairing)


async def replay_voided(tx: Transaction, club: Club, record: MatchRecord) -> bool:
    """Play a voided fixture again, unless the tournament is over, a player is out, or a sequel has begun."""
    event = await tournaments.get(tx, record.tournament_id or 0)
    pairing = rounds.pairing_of(event, record.id) if event else None
    if not event or not pairing or not event.withdrawn.isdisjoint(pairing.fixture.sides):
        return False
    sequels = event.format.sequels(event.field, pairing.fixture)
    later = [each for each in event.pairings if each.fixture in sequels]
    for each in later:
        if each.match_id and await _is_under_way(tx, each.match_id):
            return False
    event = replace(event, pairings=tuple(each for each in event.pairings if each not in later))
    await rounds.carry_on(tx, club, rounds.reopened(event, pairing))
    for each in later:
        await call_off(tx, club, each)
    return not rounds.is_closed(event, club.now())


async def call_off(tx: Transaction, club: Club, pairing: Pairing, cause: Cause = Cause.ADMIN) -> None:
    """For a pairing as it was before its tournament was saved without its match."""
    if pairing.is_in_play:
        await matches.advance(tx, club, await matches.load(tx, pairing.match_id or 0), Annul(cause))


async def _remove(tx: Transaction, club: Club, event: Tournament, seeding: int) -> None:
    for pairing in event.pairings:
        if pairing.is_ruled and pairing.fixture.winner == seeding and not _has_played_on(event, pairing):
            await results.strike_out(tx, await matches.load(tx, pairing.match_id or 0))
            event = rounds.decided(event, pairing, None)
    for pairing in _in_play(event, seeding):
        event = rounds.replacing(event, replace(pairing, is_ruled=True))
    await withdraw(tx, club, event, event.player(seeding).id)


def _has_played_on(event: Tournament, pairing: Pairing) -> bool:
    sequels = event.format.sequels(event.field, pairing.fixture)
    return any(each.is_decided and all(each.sides) and pairing.fixture.winner in each.sides for each in sequels)


def _in_play(event: Tournament, seeding: int | None) -> list[Pairing]:
    return [each for each in event.pairings if each.is_in_play and seeding in each.fixture.sides]


async def _meant(db: Reader, event: Tournament, member: Member, opponent: Member | None) -> Pairing:
    seeding = await seeding_of(db, event, member)
    if opponent:
        rival = event.player(await seeding_of(db, event, opponent))
        if pairing := rounds.between(event, (event.player(seeding).id, rival.id)):
            return pairing
        raise Refusal("Those two have no fixture left to play in this tournament.")
    match _in_play(event, seeding):
        case [pairing]:
            return pairing
        case []:
            raise Refusal(
                "That member has no match in progress in this tournament. For a fixture, name the `opponent`."
            )
    raise Refusal("That member has several matches in progress in this tournament. Name the `opponent`.")


async def _is_under_way(db: Reader, match_id: int) -> bool:
    state = (await matches.load(db, match_id)).state
    return state.has_begun or state.is_over
