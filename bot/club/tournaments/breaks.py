"""An organiser's pause of a slow tournament, as for a holiday. Its clocks and its end date wait, and play may go on."""

from dataclasses import replace

from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.play import absences, matches
from bot.club.questions import Answers, HowManyDays
from bot.club.tournaments import organising
from bot.model.tournaments import Stage, Tournament
from bot.store.tables.events import tournaments
from engine.text import say

_DAY = 24 * 3600


async def change(club: Club, home_id: int, tournament_id: int, answers: Answers) -> Tournament:
    """Begin a break, or give the present one another end."""
    async with organising.changing(club, home_id, tournament_id, Stage.RUNNING) as (tx, event):
        if not event.is_slow:
            raise Refusal(say("Only a league, or a tournament with daily or relaxed clocks, can be paused."))
        now = club.now()
        until = now + _DAY * answers.to(HowManyDays(event.break_until > now))
        if event.ends_at and not event.is_closed(now):
            event = replace(event, ends_at=event.ends_at + until - max(event.break_until, now))
        event = replace(event, break_until=until, remind_at=until)
        await tournaments.save(tx, event)
        for match_id in event.live_match_ids:
            record = await matches.load(tx, match_id)
            await absences.reschedule(tx, record, replace(record, break_until=until), now)
    return event
