"""What an event has besides when its players arrange their own fixtures: an end date, and a next season."""

from dataclasses import replace

from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.fixtures import rounds
from bot.club.tournaments import organising, reminders
from bot.model.players import Member, Player
from bot.model.tournaments import Stage, Tournament
from bot.store.database import Reader
from bot.store.tables import players
from bot.store.tables.events import tournaments
from engine.events.format import Format
from engine.text import Typed, plural, say

USUAL_WEEKS, _LONGEST_DAYS = 12, 400
USUAL_SECONDS = USUAL_WEEKS * 7 * 24 * 3600


def ending(event: Tournament, ends_at: float, now: float) -> Tournament:
    if not event.format.players_arrange:
        raise Refusal(say("This tournament has no end date: it is over when its matches are."))
    start = (
        max(event.due_at, now) if event.stage is Stage.SIGN_UP and event.starts_itself else max(event.break_until, now)
    )
    if not start < ends_at <= now + _LONGEST_DAYS * 24 * 3600:
        raise Refusal(
            plural(
                "The end must be in the future, after the start and any pause, and within {count} day.",
                "The end must be in the future, after the start and any pause, and within {count} days.",
                _LONGEST_DAYS,
            )
        )
    return replace(event, ends_at=ends_at)


async def extend(club: Club, home_id: int, tournament_id: int, ends_at: float) -> None:
    """If the end had passed, the fixtures that it closed are open again."""
    stages = Stage.SIGN_UP, Stage.RUNNING, Stage.FINISHED
    async with organising.changing(club, home_id, tournament_id, *stages) as (tx, old):
        now = club.now()
        event = ending(old, ends_at, now)
        if event.stage is Stage.SIGN_UP:
            await tournaments.save(tx, reminders.planned(event, now))
            return
        lapsed = [
            each for each in old.pairings if each.fixture.is_decided and not (each.fixture.winner or each.match_id)
        ]
        if event.stage is Stage.FINISHED and not (lapsed and old.is_closed(now)):
            raise Refusal(say("That league is over, and has no fixture left to play."))
        for each in lapsed:
            event = rounds.replacing(event, rounds.reopened(event, each))
        await rounds.progress(tx, club, replace(event, remind_at=max(event.break_until, now)))


async def past_their_end(club: Club) -> list[int]:
    """And those that have waited long enough for an analysis."""
    db, shards, now = club.db, club.shards, club.now()
    overdue = await tournaments.played_out(db, shards, now - rounds.ANALYSIS_SECONDS)
    return [*await tournaments.past_their_end(db, shards, now), *overdue]


async def close(club: Club, tournament_id: int) -> None:
    async with club.db.transaction() as tx:
        event = await tournaments.get(tx, tournament_id)
        if event and event.stage is Stage.RUNNING:
            await rounds.progress(tx, club, event)


async def opponents_left(club: Club, event: Tournament, member: Member) -> dict[int, Player]:
    """By their seedings."""
    organising.check_stage(event, Stage.RUNNING)
    if event.is_over_the_board:
        raise Refusal(
            # Translators: {button} is a button's label.
            say(
                "That tournament is played over the board. Afterwards, press “{button}” on its message.",
                button=say("Enter a result"),
            )
        )
    if not event.format.players_arrange:
        raise Refusal(
            say("In this tournament, matches start by themselves. {games} lists yours.", games=Typed("/games"))
        )
    seeding = await organising.seeding_of(club.db, event, member)
    if not (left := event.opponents_left(seeding)):
        raise Refusal(
            say("You have no fixture left to start. {games} lists your matches in progress.", games=Typed("/games"))
        )
    return left


async def fixtures_of(club: Club, member: Member) -> list[tuple[Tournament, list[Player]]]:
    """Each league in which they have any left to start, with those opponents."""
    return [
        (event, list(left.values()))
        for player in (await players.in_sight(club.db, member)).values()
        for event in await tournaments.active_with(club.db, player.id)
        if event.format.players_arrange
        and (seeding := event.seeding_of(player.id))
        and (left := event.opponents_left(seeding))
    ]


async def last_finished(club: Club, home_id: int, number: int | None) -> tuple[Tournament, Format]:
    """The season with that number, or else the server's latest, with the format of the one to follow it."""
    for key in [number] if number else reversed(await tournaments.all_in(club.db, home_id)):
        event = await organising.load(club.db, home_id, key)
        if event.stage is Stage.FINISHED and (following := event.format.next_season(event.field)):
            return event, following.format
    raise Refusal(
        say(
            "Only a league that has finished has a next season. {create} begins a first one.",
            create=Typed("/tournament create"),
        )
    )


async def check_unfollowed(db: Reader, last: Tournament) -> None:
    if following := await tournaments.next_season_of(db, last):
        raise Refusal(
            say(
                "Tournament {number} has its next season already: tournament {following}.",
                number=last.id,
                following=following,
            )
        )
