"""Whom a tournament must call, and when: to check in, to stay for a new season, or to play the fixtures left."""

from dataclasses import dataclass, replace

from bot.club.context import Club
from bot.model.players import Player
from bot.model.tournaments import Call, Stage, Tournament
from bot.store.database import Reader
from bot.store.tables.events import calls, tournaments

CHECK_IN_SECONDS = 5 * 60
"""The least time that anyone is given to answer."""
_CALL_SECONDS, _SLACK_SECONDS = 15 * 60, 60
_DAY = 24 * 3600
_WEEK = 7 * _DAY


@dataclass(frozen=True, slots=True)
class Reminder:
    tournament: Tournament
    players: list[Player]


def planned(event: Tournament, now: float) -> Tournament:
    """With the time of its next reminder."""
    moments = []
    if event.is_checking_in:
        moments = [event.due_at - _CALL_SECONDS]
    elif event.stage is Stage.SIGN_UP and event.follows_id and event.starts_itself:
        moments = [event.due_at - _DAY]
    elif event.stage is Stage.RUNNING and event.ends_at:
        weekly = (event.ends_at - _WEEK * weeks for weeks in range(1, int(event.ends_at - now) // _WEEK + 1))
        moments = [each for each in (*weekly, event.ends_at - 2 * _DAY) if each > now + _DAY]
    return replace(event, remind_at=min((each for each in moments if each > now), default=None))


async def owed(club: Club) -> list[int]:
    return await tournaments.to_remind(club.db, club.shards, club.now())


async def if_owed(club: Club, tournament_id: int) -> Reminder | None:
    """A call to check in that comes late puts the start off."""
    async with club.db.transaction() as tx:
        event, now = await tournaments.get(tx, tournament_id), club.now()
        if not event or not event.remind_at or event.remind_at > now:
            return None
        if event.is_checking_in and event.absentees(event.due_at):
            if event.due_at <= now:  # Whether it starts at all is for the end of sign-up to say.
                return None
            if event.due_at < now + CHECK_IN_SECONDS - _SLACK_SECONDS:
                event = replace(event, due_at=now + CHECK_IN_SECONDS)
            await tournaments.save(tx, event)  # Its overview gains the button, too.
        elif event.break_until:
            await tournaments.touch(tx, event.id)  # Its overview may still say that it is paused.
        return Reminder(event, await _to_call(tx, event))


async def given(club: Club, reminded: Tournament, message_ids: list[int]) -> None:
    async with club.db.transaction() as tx:
        event = await tournaments.get(tx, reminded.id)
        if event and message_ids:
            await calls.replace(tx, reminded, message_ids)
        if event and event.remind_at == reminded.remind_at:
            await tournaments.set_reminder(tx, event.id, planned(event, club.now()).remind_at)


async def calls_over(club: Club) -> list[Call]:
    """Those that still have their buttons."""
    return await calls.over(club.db, club.shards)


async def call_closed(club: Club, call: Call) -> None:
    async with club.db.transaction() as tx:
        await calls.delete(tx, call.message_id)


async def _to_call(db: Reader, event: Tournament) -> list[Player]:
    if event.is_checking_in:
        return [each.player for each in event.absentees(event.due_at)]
    if event.stage is Stage.RUNNING:
        return [event.player(each) for each in event.field.seedings if event.ends_at and event.opponents_left(each)]
    last = await tournaments.get(db, event.follows_id) if event.follows_id and event.stage is Stage.SIGN_UP else None
    members = [each.player for each in last.entrants if not each.withdrawn] if last else []
    return [each for each in members if each.may_compete and not event.seeding_of(each.id)]
