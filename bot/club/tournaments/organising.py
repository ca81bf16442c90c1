"""What members and organisers can do to a tournament. `rounds` moves it on from there."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from bot.club import house_rules
from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.play import matches
from bot.club.tournaments import rounds
from bot.model.matches import MatchRecord
from bot.model.players import Member
from bot.model.standings import Standing
from bot.model.terms import Terms, Venue
from bot.model.tournaments import Entrant, Pairing, Stage, Tournament
from bot.store.database import Reader, Transaction
from bot.store.tables import players, tournaments
from bot.store.tables.ratings import seasons, standings
from engine.actions import Annul, Cause
from engine.events.format import Format

MOST_ACTIVE = 10
_LONGEST_SIGN_UP_DAYS = 60
LONGEST_SIGN_UP_SECONDS = _LONGEST_SIGN_UP_DAYS * 24 * 3600
_LATE_SECONDS = 15 * 60
_WRONG_STAGE = {
    Stage.SIGN_UP: "That tournament has not started yet.",
    Stage.RUNNING: "That tournament has already started.",
    Stage.FINISHED: "That tournament is over.",
    Stage.CANCELLED: "That tournament was cancelled.",
}


async def create(club: Club, venue: Venue, name: str, kind: Format, terms: Terms, starts_at: float | None) -> int:
    latest = club.now() + LONGEST_SIGN_UP_SECONDS
    if starts_at is not None and not club.now() < starts_at <= latest:
        raise Refusal(f"The start must be in the future, and within {_LONGEST_SIGN_UP_DAYS} days.")
    async with club.db.transaction() as tx:
        await house_rules.check_allowed(tx, venue)
        if len(await tournaments.active_in(tx, venue.guild_id)) >= MOST_ACTIVE:
            raise Refusal(f"This server has {MOST_ACTIVE} tournaments under way, which is the limit.")
        new = Tournament(0, name, kind, terms, venue, starts_at or latest, starts_itself=starts_at is not None)
        return await tournaments.insert(tx, new)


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


async def join(club: Club, tournament_id: int, member: Member) -> None:
    async with _changing(club, member.guild_id, tournament_id, Stage.SIGN_UP, Stage.RUNNING) as (tx, tournament):
        if not tournament.takes_entries:
            raise Refusal(_WRONG_STAGE[tournament.stage])
        player = await players.enrol(tx, member)
        if tournament.seeding_of(player.id):
            raise Refusal("You have already joined.")
        if len(tournament.entrants) == tournament.format.sizes[-1]:
            raise Refusal(f"That tournament is full, with {len(tournament.entrants)} players.")
        await tournaments.save(tx, replace(tournament, entrants=(*tournament.entrants, Entrant(player))))


async def check_playing(club: Club, tournament_id: int, member: Member) -> None:
    await _seeding(club.db, await load(club.db, member.guild_id, tournament_id), member)


async def leave(club: Club, tournament_id: int, member: Member, stage: Stage) -> None:
    async with _changing(club, member.guild_id, tournament_id, stage) as (tx, tournament):
        await withdraw(tx, club, tournament, tournament.player(await _seeding(tx, tournament, member)).id)


async def withdraw(tx: Transaction, club: Club, tournament: Tournament, player_id: int) -> None:
    """Give up the match in progress, and every later one by walkover."""
    if tournament.stage is Stage.SIGN_UP:
        rest = tuple(each for each in tournament.entrants if each.player.id != player_id)
        await tournaments.save(tx, replace(tournament, entrants=rest))
        return
    await rounds.carry_on(tx, club, rounds.without(tournament, player_id))
    if pairing := _in_play(tournament, tournament.seeding_of(player_id)):
        await matches.give_up(tx, club, await matches.load(tx, pairing.match_id or 0), player_id)


async def remove(club: Club, tournament_id: int, member: Member, *, with_opponent: bool = False) -> None:
    """By an organiser. Removing both players leaves a match with no winner, unless the first's leaving was a loss."""
    async with _changing(club, member.guild_id, tournament_id, Stage.SIGN_UP, Stage.RUNNING) as (tx, tournament):
        seeding = await _seeding(tx, tournament, member)
        if not with_opponent:
            tournament = await _without_last_walkover(tx, tournament, seeding)
            await withdraw(tx, club, tournament, tournament.player(seeding).id)
            return
        pairing = _present_match(tournament, seeding)
        for side in filter(None, pairing.fixture.sides):
            tournament = rounds.without(tournament, tournament.player(side).id)
        await rounds.carry_on(tx, club, rounds.decided(tournament, pairing, None))
        await _call_off(tx, club, pairing)


async def start(club: Club, guild_id: int, tournament_id: int) -> None:
    async with _changing(club, guild_id, tournament_id, Stage.SIGN_UP) as (tx, tournament):
        if len(tournament.entrants) not in tournament.format.sizes:
            raise Refusal(f"A {tournament.format} needs at least {tournament.format.sizes[0]} players.")
        await _start(tx, club, tournament)


async def sign_ups_over(club: Club) -> list[int]:
    return await tournaments.sign_up_over(club.db, club.shards, club.now())


async def end_sign_up(club: Club, tournament_id: int) -> None:
    async with club.db.transaction() as tx:
        tournament = await tournaments.get(tx, tournament_id)
        if not tournament or tournament.stage is not Stage.SIGN_UP:
            return
        late = club.now() - tournament.due_at
        if tournament.starts_itself and late > max(tournament.terms.pace.turn_seconds / 2, _LATE_SECONDS):
            # The bot was away and the players will have gone, so starting now would make no-shows of them all.
            waiting = replace(tournament, starts_itself=False, due_at=club.now() + LONGEST_SIGN_UP_SECONDS)
            await tournaments.save(tx, waiting)
        elif tournament.starts_itself and len(tournament.entrants) in tournament.format.sizes:
            await _start(tx, club, tournament)
        else:
            await tournaments.save(tx, replace(tournament, stage=Stage.CANCELLED))


async def award(club: Club, tournament_id: int, member: Member) -> None:
    """An organiser gives the member their present match, which is called off unrated."""
    async with _changing(club, member.guild_id, tournament_id, Stage.RUNNING) as (tx, tournament):
        seeding = await _seeding(tx, tournament, member)
        pairing = _present_match(tournament, seeding)
        await rounds.carry_on(tx, club, rounds.decided(tournament, pairing, seeding))
        await _call_off(tx, club, pairing)


async def cancel(club: Club, guild_id: int, tournament_id: int) -> None:
    """Finished matches keep their results; those in progress are called off."""
    async with _changing(club, guild_id, tournament_id, Stage.SIGN_UP, Stage.RUNNING) as (tx, tournament):
        await tournaments.save(tx, replace(tournament, stage=Stage.CANCELLED))
        for pairing in tournament.pairings:
            await _call_off(tx, club, pairing)


async def move(club: Club, tournament_id: int, venue: Venue) -> None:
    """Post its message afresh at `venue`, where its later matches will also be."""
    async with _changing(club, venue.guild_id, tournament_id, Stage.SIGN_UP, Stage.RUNNING) as (tx, tournament):
        await house_rules.check_allowed(tx, venue)
        await tournaments.save(tx, replace(tournament, venue=venue, message_id=None))


async def replay_voided(tx: Transaction, club: Club, record: MatchRecord) -> bool:
    """Play a voided fixture again, unless the tournament is over, a player is out, or a sequel has begun."""
    tournament = await tournaments.get(tx, record.tournament_id or 0)
    pairing = rounds.pairing_of(tournament, record.id) if tournament else None
    if not tournament or not pairing or not tournament.withdrawn.isdisjoint(pairing.fixture.sides):
        return False
    sequels = tournament.format.sequels(tournament.field, pairing.fixture)
    later = [each for each in tournament.pairings if each.fixture in sequels]
    for each in later:
        has_led_on = each.fixture.is_decided and tournament.format.sequels(tournament.field, each.fixture)
        if has_led_on or (each.match_id and await _is_under_way(tx, each.match_id)):
            return False
    tournament = replace(tournament, pairings=tuple(each for each in tournament.pairings if each not in later))
    await rounds.carry_on(tx, club, rounds.reopened(tournament, pairing))
    for each in later:
        await _call_off(tx, club, each)
    return True


@asynccontextmanager
async def _changing(
    club: Club, guild_id: int, tournament_id: int, *stages: Stage
) -> AsyncIterator[tuple[Transaction, Tournament]]:
    async with club.db.transaction() as tx:
        tournament = await load(tx, guild_id, tournament_id)
        if tournament.stage not in stages:
            raise Refusal(_WRONG_STAGE[tournament.stage])
        yield tx, tournament


async def _start(tx: Transaction, club: Club, tournament: Tournament) -> None:
    """Seeded by rating, and among equals by who joined first."""
    season = await seasons.current(tx, tournament.venue.guild_id)
    table = {each: await standings.get(tx, season, each.player.id) or Standing() for each in tournament.entrants}
    seeded = tuple(sorted(table, key=lambda each: -table[each].rating.points))
    await rounds.carry_on(tx, club, replace(tournament, stage=Stage.RUNNING, entrants=seeded))


async def _seeding(db: Reader, tournament: Tournament, member: Member) -> int:
    player = await players.find(db, member.guild_id, member.user_id)
    seeding = tournament.seeding_of(player.id) if player else None
    if not seeding or seeding in tournament.withdrawn:
        raise Refusal("Only someone who has joined this tournament, and is still in it, can leave it or be ruled on.")
    return seeding


def _in_play(tournament: Tournament, seeding: int | None) -> Pairing | None:
    playing = (each for each in tournament.pairings if each.match_id and not each.fixture.is_decided)
    return next((each for each in playing if seeding in each.fixture.sides), None)


def _present_match(tournament: Tournament, seeding: int) -> Pairing:
    if pairing := _in_play(tournament, seeding):
        return pairing
    raise Refusal("That member has no match in progress in this tournament.")


async def _is_under_way(db: Reader, match_id: int) -> bool:
    state = (await matches.load(db, match_id)).state
    return state.has_begun or state.is_over


async def _without_last_walkover(db: Reader, tournament: Tournament, seeding: int) -> Tournament:
    """Undo the player's latest win, if it came only from the opponent's leaving."""
    won = [each for each in tournament.pairings if each.match_id and each.fixture.winner == seeding]
    last = max(won, key=lambda each: each.match_id or 0, default=None)
    if (
        last
        and last.fixture.loser in tournament.withdrawn
        and not (await matches.load(db, last.match_id or 0)).state.winner
    ):
        return rounds.decided(tournament, last, None)
    return tournament


async def _call_off(tx: Transaction, club: Club, pairing: Pairing) -> None:
    if pairing.match_id and not pairing.fixture.is_decided:
        await matches.advance(tx, club, await matches.load(tx, pairing.match_id), Annul(Cause.ADMIN))
