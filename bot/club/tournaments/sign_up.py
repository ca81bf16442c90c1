"""From a tournament's making to its start: joining and checking in."""

from dataclasses import replace

from bot.club import house_rules, limits
from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.fixtures import rounds
from bot.club.questions import Answers, StartEarly
from bot.club.tournaments import leagues, organising, reminders, seeding
from bot.model.notices import News
from bot.model.players import Member, Player
from bot.model.terms import Terms, Venue
from bot.model.tournaments import Entrant, Stage, Tournament
from bot.store.database import Transaction
from bot.store.tables import notices, players
from bot.store.tables.events import calls, tournaments
from engine.events.format import Format
from engine.events.league import FEWEST_IN_DIVISION, MOST_IN_DIVISION
from engine.text import Typed, plural, say

MOST_ACTIVE = 10
_LONGEST_DAYS = 60
LONGEST_SECONDS = _LONGEST_DAYS * 24 * 3600
_LATE_SECONDS = 15 * 60


async def create(
    club: Club,
    venue: Venue,
    given_name: str,
    kind: Format,
    terms: Terms,
    *,
    starts_at: float | None = None,
    ends_at: float | None = None,
    follows_id: int | None = None,
    is_over_the_board: bool = False,
) -> int:
    now = club.now()
    new = Tournament(
        0, given_name, kind, terms, venue, now, False, follows_id=follows_id, is_over_the_board=is_over_the_board
    )
    new = replace(starting(new, starts_at, now), checks_in=new.needs_check_in)
    new = new if ends_at is None else leagues.ending(new, ends_at, now)
    async with club.db.transaction() as tx:
        await house_rules.check_allowed(tx, venue)
        if len(await tournaments.active_in(tx, venue.home_id)) >= MOST_ACTIVE:
            raise Refusal(
                plural(
                    "This server has {count} tournament under way, which is the limit.",
                    "This server has {count} tournaments under way, which is the limit.",
                    MOST_ACTIVE,
                )
            )
        if follows_id:
            return await _follow(tx, replace(new, remind_at=now), await organising.load(tx, venue.home_id, follows_id))
        return await tournaments.insert(tx, reminders.planned(new, now))


async def _follow(tx: Transaction, new: Tournament, last: Tournament) -> int:
    """Guests cannot say that they are staying, so they are taken to be."""
    await leagues.check_unfollowed(tx, last)
    guests = tuple(Entrant(each.player) for each in last.entrants if each.player.is_guest and not each.withdrawn)
    await tournaments.save(tx, new := replace(new, id=await tournaments.insert(tx, new), entrants=guests))
    return new.id


def starting(event: Tournament, starts_at: float | None, now: float) -> Tournament:
    """At that time, or without one when an organiser says."""
    if starts_at is not None and not now < starts_at <= now + LONGEST_SECONDS:
        raise Refusal(
            plural(
                "The start must be in the future, and within {count} day.",
                "The start must be in the future, and within {count} days.",
                _LONGEST_DAYS,
            )
        )
    return replace(event, due_at=starts_at or now + LONGEST_SECONDS, starts_itself=starts_at is not None)


async def join(club: Club, tournament_id: int, member: Member) -> None:
    async with organising.changing(club, member.home_id, tournament_id, Stage.SIGN_UP, Stage.RUNNING) as (tx, event):
        if not event.takes_entries:
            raise Refusal(organising.WRONG_STAGE[event.stage])
        player = await players.enrol(tx, member)
        limits.check_not_excluded(player)
        if number := event.seeding_of(player.id):
            if number in event.withdrawn:
                raise Refusal(say("You are out of this tournament, and cannot join it again."))
            if not event.is_checking_in:
                raise Refusal(say("You have already joined."))
            return await tournaments.save(tx, _seen(event, number, club.now()))
        return await tournaments.save(tx, with_entrant(event, player, club.now()))


def with_entrant(event: Tournament, player: Player, now: float) -> Tournament:
    if len(event.entrants) == event.format.sizes[-1]:
        raise Refusal(
            plural(
                "That tournament is full, with {count} player.",
                "That tournament is full, with {count} players.",
                len(event.entrants),
            )
        )
    return replace(event, entrants=(*event.entrants, Entrant(player, seen_at=now)))


async def check_in(club: Club, tournament_id: int, member: Member) -> None:
    async with organising.changing(club, member.home_id, tournament_id, Stage.SIGN_UP) as (tx, event):
        number = await organising.seeding_of(tx, event, member)
        event = _seen(event, number, club.now())
        if event.starts_itself and event.entrants[number - 1] in event.absentees(event.due_at):
            raise Refusal(say("Check-in is not open yet. I will call you a quarter of an hour before the start."))
        await tournaments.save(tx, event)


async def start(club: Club, home_id: int, tournament_id: int, answers: Answers) -> Tournament:
    """If anyone has yet to check in, this calls them, and the start follows by itself."""
    async with organising.changing(club, home_id, tournament_id, Stage.SIGN_UP) as (tx, event):
        now = club.now()
        if len(event.entrants) not in event.format.sizes:
            raise Refusal(
                plural(
                    "This tournament needs at least {count} player.",
                    "This tournament needs at least {count} players.",
                    event.format.sizes[0],
                )
            )
        check_not_closed(event, now)
        if not await seeding.seeded(tx, event):
            raise Refusal(
                # Translators: {button} is a button's label.
                plural(
                    "A division needs {fewest} to {count} player. Press “{button}” to move some.",
                    "A division needs {fewest} to {count} players. Press “{button}” to move some.",
                    MOST_IN_DIVISION,
                    fewest=FEWEST_IN_DIVISION,
                    button=say("Players…"),
                )
            )
        soon = now + reminders.CHECK_IN_SECONDS
        is_imminent = event.starts_itself and event.due_at <= soon
        absent = event.absentees(event.due_at if is_imminent else now)
        if event.starts_itself and not (is_imminent and absent):
            answers.to(StartEarly(event.due_at, bool(absent)))
        if not absent:
            await _start(tx, club, event)
        elif not is_imminent:
            await tournaments.save(tx, replace(event, starts_itself=True, due_at=soon, remind_at=now))
        return await organising.load(tx, home_id, tournament_id)


def check_not_closed(event: Tournament, now: float) -> None:
    if event.is_closed(now):
        raise Refusal(
            say("Its end date has passed. Give it another first, with {extend}.", extend=Typed("/tournament extend"))
        )


async def over(club: Club) -> list[int]:
    return await tournaments.sign_up_over(club.db, club.shards, club.now())


async def end(club: Club, tournament_id: int) -> None:
    async with club.db.transaction() as tx:
        event, now = await tournaments.get(tx, tournament_id), club.now()
        if not event or event.stage is not Stage.SIGN_UP or event.due_at > now:
            return
        absent = event.absentees(event.due_at)
        present = tuple(each for each in event.entrants if each not in absent)
        is_late = now - event.due_at > max(event.terms.pace.turn_seconds / 2, _LATE_SECONDS)
        if event.starts_itself and is_late:
            # The bot was away and the players will have gone, so starting now would make no-shows of them all.
            await tournaments.save(tx, replace(starting(event, None, now), remind_at=None))
            if event.is_checking_in:
                await calls.replace(tx, event, ())
        elif event.is_checking_in and absent and event.remind_at:  # Nobody is left out uncalled.
            await tournaments.save(tx, replace(event, due_at=now + reminders.CHECK_IN_SECONDS))
        elif event.starts_itself and len(present) in event.format.sizes:
            if absent:
                await notices.add(tx, event.notice(News.LEFT_OUT, (each.player for each in absent)))
            await _start(tx, club, replace(event, entrants=present))
        else:
            await tournaments.save(tx, replace(event, stage=Stage.CANCELLED))
            await notices.add(tx, event.notice(News.TOO_FEW if event.starts_itself else News.CANCELLED))


def _seen(event: Tournament, number: int, now: float) -> Tournament:
    entrants = (replace(each, seen_at=now) if at == number else each for at, each in enumerate(event.entrants, 1))
    return replace(event, entrants=tuple(entrants))


async def _start(tx: Transaction, club: Club, event: Tournament) -> None:
    """At a set time nobody is there to mend a division, so moves that have broken one are dropped."""
    unmoved = replace(event, entrants=tuple(replace(each, division=None) for each in event.entrants))
    event = await seeding.seeded(tx, event) or await seeding.seeded(tx, unmoved) or unmoved
    event = replace(event, stage=Stage.RUNNING, remind_at=None, called_round=int(event.is_over_the_board))
    if event.format.players_arrange:
        event = replace(event, ends_at=event.ends_at or club.now() + leagues.USUAL_SECONDS, remind_at=club.now())
    if event.is_over_the_board:  # Its first round's tables are call enough.
        event = reminders.planned(event, club.now())
    await rounds.progress(tx, club, event)
