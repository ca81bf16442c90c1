"""What an organiser can change until a tournament starts. Each value is a whole number, so that a menu can carry it."""

from dataclasses import replace
from enum import IntEnum

from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.tournaments import leagues, organising, reminders, sign_up
from bot.model.tournaments import Stage, Tournament
from bot.store.tables.events import calls, tournaments
from engine.clock import TIMED_PACES, Pace
from engine.events.catalogue import FORMATS
from engine.events.format import Format
from engine.match import MAX_LENGTH
from engine.text import plural, say

KINDS, PACES = tuple(FORMATS.values()), TIMED_PACES
"""The values of FORMAT and CLOCK are places in these."""
OVER_THE_BOARD = -1
"""The value of CLOCK for none."""

_HOUR, _DAY, _WEEK = 3600, 24 * 3600, 7 * 24 * 3600
_STEPS = (_HOUR // 4, _HOUR, 3 * _HOUR, _DAY, 3 * _DAY, _WEEK)
_WEEKS = (1, 2, 4, 6, 8, 10, 12, 16, 26, 52)


class Setting(IntEnum):
    """Posted menus hold these numbers. From FINAL_LENGTH to PR_POINT, each is a format's choice of that name."""

    FORMAT = 0
    LENGTH = 1
    CLOCK = 2
    RATED = 3
    ALLOWS_AWAY = 4
    START = 5
    END = 6
    FINAL_LENGTH = 7
    CONSOLATION = 8
    ROUNDS = 9
    LIVES = 10
    DIVISION_SIZE = 11
    PROMOTED = 12
    MEETINGS = 13
    WIN_POINTS = 14
    LOSS_POINTS = 15
    PR_POINT = 16
    ALLOWS_MORE_TIME = 17


def offered(event: Tournament, now: float) -> dict[Setting, tuple[int, list[int]]]:
    """Those that apply, each with its present value and the values to choose from. 0 stands for none."""
    terms, kind = event.terms, event.format
    start = int(event.due_at if event.starts_itself else now)
    starts = sorted(each for step in _STEPS for each in (start - step, start + step) if each > now)
    clock = OVER_THE_BOARD if event.is_over_the_board else PACES.index(terms.pace)
    menus = {
        Setting.FORMAT: (KINDS.index(type(kind)), [*range(len(KINDS))]),
        **{
            Setting[name.upper()]: (int(getattr(kind, name) or 0), [int(each or 0) for each in values])
            for name, values in kind.choices.items()
        },
        Setting.LENGTH: (terms.length, [*range(1, MAX_LENGTH + 1)]),
        Setting.CLOCK: (clock, [*range(len(PACES)), OVER_THE_BOARD]),
        Setting.RATED: (int(terms.rated), [1, 0]),
        Setting.ALLOWS_AWAY: (int(terms.allows_away), [1, 0]),
        Setting.ALLOWS_MORE_TIME: (int(terms.allows_more_time), [1, 0]),
        Setting.START: (start * event.starts_itself, [0, *starts]),
        Setting.END: (int(event.ends_at or 0), [0, *(start + weeks * _WEEK for weeks in _WEEKS)]),
    }
    applies = {
        Setting.FORMAT: not event.follows_id,
        Setting.ALLOWS_AWAY: terms.pace.is_slow and not event.is_over_the_board,
        Setting.ALLOWS_MORE_TIME: not event.is_over_the_board,
        Setting.END: kind.players_arrange,
        Setting.PR_POINT: kind.counts_skill or not event.is_over_the_board,
    }
    return {setting: menu for setting, menu in menus.items() if applies.get(setting, True)}


async def change(club: Club, home_id: int, tournament_id: int, number: int, value: int) -> Tournament:
    async with organising.changing(club, home_id, tournament_id, Stage.SIGN_UP) as (tx, old):
        now = club.now()
        menus = {each.value: values for each, (_, values) in offered(old, now).items()}
        # The times on offer move with the present, so those are checked as typed ones are.
        if number not in menus or (value not in menus[number] and number not in (Setting.START, Setting.END)):
            raise Refusal(
                # Translators: {button} is a button's label.
                say("That choice no longer applies to this tournament. Press “{button}” again.", button=say("Settings"))
            )
        new = _changed(old, Setting(number), value, now)
        new = replace(new, checks_in=new.needs_check_in)
        if new.format.counts_skill and not old.format.counts_skill and club.coach.unavailable:
            raise Refusal(say("This bot has no coach to work out a PR, so it cannot give a point for that."))
        if new.ends_at:
            new = leagues.ending(new, new.ends_at, now)
        if (new.due_at, new.is_checking_in) != (old.due_at, old.is_checking_in):
            new = reminders.planned(new, now)
            if new.is_checking_in and not new.remind_at:  # The time for the call has passed.
                new = replace(new, remind_at=now)
            if old.is_checking_in:
                await calls.replace(tx, old, ())
        await tournaments.save(tx, new)
    return new


def _changed(event: Tournament, setting: Setting, value: int, now: float) -> Tournament:
    match setting:
        case Setting.FORMAT:
            return _in_format(event, KINDS[value]()) if KINDS[value] is not type(event.format) else event
        case Setting.LENGTH:
            return replace(event, terms=replace(event.terms, length=value))
        case Setting.CLOCK:
            return replace(event, is_over_the_board=True) if value == OVER_THE_BOARD else _online(event, PACES[value])
        case Setting.RATED:
            return replace(event, terms=replace(event.terms, rated=bool(value)))
        case Setting.ALLOWS_AWAY:
            return replace(event, terms=replace(event.terms, allows_away=bool(value)))
        case Setting.ALLOWS_MORE_TIME:
            return replace(event, terms=replace(event.terms, allows_more_time=bool(value)))
        case Setting.START:
            return sign_up.starting(event, value or None, now)
        case Setting.END:
            return replace(event, ends_at=value or None)
    name = setting.name.lower()
    chosen = next(each for each in event.format.choices[name] if (each or 0) == value)
    return replace(event, format=event.format.choosing(name, chosen))


def _online(event: Tournament, pace: Pace) -> Tournament:
    if any(each.player.is_guest for each in event.entrants):
        raise Refusal(
            # Translators: {button} is a button's label.
            say(
                "Guests are entered, and they can play only over the board. Press “{button}” to drop them first.",
                button=say("Players…"),
            )
        )
    if not event.venue.threads_in:
        raise Refusal(say("Matches on my board need threads, which I cannot open here. Create it in another channel."))
    return replace(event, is_over_the_board=False, terms=replace(event.terms, pace=pace))


def _in_format(event: Tournament, kind: Format) -> Tournament:
    if len(event.entrants) > kind.sizes[-1]:
        raise Refusal(
            # Translators: {joined} is a number of players.
            plural(
                "That format takes at most {count} player. Joined so far: {joined}.",
                "That format takes at most {count} players. Joined so far: {joined}.",
                kind.sizes[-1],
                joined=len(event.entrants),
            )
        )
    return replace(event, format=kind, ends_at=None)
