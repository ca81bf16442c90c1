"""Finding the tournament that is meant, and changing it as a whole."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from bot.club import house_rules
from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.fixtures import rounds
from bot.club.questions import Answers, WhichTournament
from bot.model.players import Someone
from bot.model.terms import Venue
from bot.model.tournaments import Heading, Stage, Tournament
from bot.store.database import Reader, Transaction
from bot.store.tables import players
from bot.store.tables.events import tournaments
from engine.text import Typed, say

WRONG_STAGE = {
    Stage.SIGN_UP: say("That tournament has not started yet."),
    Stage.RUNNING: say("That tournament has already started."),
    Stage.FINISHED: say("That tournament is over."),
    Stage.CANCELLED: say("That tournament was cancelled."),
}
_JUST_ENDED_SECONDS = 24 * 3600


async def find(
    club: Club, venue: Venue, number: int | None, answers: Answers, *, stage: Stage | None = None, or_last: bool = False
) -> Tournament:
    """The one with that number, or else one that is under way: at that `stage`, if any is."""
    if not number:
        every = await headings(club, venue.home_id)
        likely = [each for each in every if each.stage is stage] or [each for each in every if each.is_under_way]
        number = _pick(likely or every[:or_last], venue, answers)
    return await load(club.db, venue.home_id, number)


async def find_entered(club: Club, venue: Venue, who: Someone, answers: Answers) -> int:
    """For a ruling, which can also correct one that has ended. One that ended long ago is never taken for granted."""
    player = await players.of(club.db, who)
    entered = await tournaments.entered_by(club.db, player.id) if player else set()
    if not (theirs := [each for each in await headings(club, venue.home_id) if each.id in entered]):
        raise Refusal(say("That player has not joined any tournament here."))
    since = club.now() - _JUST_ENDED_SECONDS
    likely = [each for each in theirs if each.is_under_way or (each.ended_at and each.ended_at > since)]
    return _pick(likely, venue, answers) if likely else answers.to(WhichTournament(theirs))


async def headings(club: Club, home_id: int) -> list[Heading]:
    """Those under way first, then the newest."""
    return sorted(await tournaments.headings(club.db, home_id), key=lambda each: not each.is_under_way)


async def load(db: Reader, home_id: int, tournament_id: int) -> Tournament:
    tournament = await tournaments.get(db, tournament_id)
    if not tournament or tournament.venue.home_id != home_id:
        raise Refusal(say("I have no record of that tournament."))
    return tournament


async def move(club: Club, tournament_id: int, venue: Venue) -> None:
    """Post its message afresh at `venue`, where its later matches will also be."""
    async with changing(club, venue.home_id, tournament_id, Stage.SIGN_UP, Stage.RUNNING) as (tx, tournament):
        await house_rules.check_allowed(tx, venue)
        await tournaments.save(tx, replace(tournament, venue=venue, message_id=None))


@asynccontextmanager
async def changing(
    club: Club, home_id: int, tournament_id: int, *stages: Stage
) -> AsyncIterator[tuple[Transaction, Tournament]]:
    async with club.db.transaction() as tx:
        tournament = await load(tx, home_id, tournament_id)
        check_stage(tournament, *stages)
        if tournament.stage is Stage.FINISHED:
            await check_correctable(tx, tournament)
        yield tx, tournament


def check_stage(tournament: Tournament, *stages: Stage) -> None:
    if tournament.stage not in stages:
        raise Refusal(WRONG_STAGE[tournament.stage])


async def check_correctable(db: Reader, tournament: Tournament) -> None:
    if not await rounds.is_correctable(db, tournament):
        followed = say("That league's next season has started, so its table can no longer change.")
        raise Refusal(followed if tournament.stage is Stage.FINISHED else WRONG_STAGE[tournament.stage])


async def seeding_of(db: Reader, tournament: Tournament, who: Someone) -> int:
    """Of someone who is still in."""
    if (seeding := await seeding_even_if_out(db, tournament, who)) in tournament.withdrawn:
        raise Refusal(say("That is only for someone who is still in this tournament."))
    return seeding


async def seeding_even_if_out(db: Reader, tournament: Tournament, who: Someone) -> int:
    player = await players.of(db, who)
    if not player or not (seeding := tournament.seeding_of(player.id)):
        raise Refusal(say("That is only for someone who has joined this tournament."))
    return seeding


def _pick(likely: list[Heading], venue: Venue, answers: Answers) -> int:
    """Among those in this channel, if there are any."""
    if not likely:
        raise Refusal(
            say(
                "No tournament is under way. An organiser can start one with {create}.",
                create=Typed("/tournament create"),
            )
        )
    near = [each for each in likely if each.channel_id in (venue.channel_id, venue.parent_id)] or likely
    return answers.among(WhichTournament(near), [each.id for each in near])
