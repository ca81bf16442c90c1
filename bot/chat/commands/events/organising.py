"""What an organiser does to a tournament."""

from dataclasses import dataclass
from typing import Literal

from discord import app_commands

from bot.chat.commands.callers import answers, require_organiser
from bot.chat.commands.describing import choices, describe, translatable
from bot.chat.commands.events.group import GROUP, WHICH
from bot.chat.commands.events.overview_updates import OverviewUpdates
from bot.chat.commands.handlers import button, slash
from bot.chat.commands.options import CLOCKS, Number, Time
from bot.chat.commands.times.typed_times import typed_time
from bot.chat.commands.venues import here, venue_of
from bot.chat.messages import routes
from bot.chat.messages.events import calls
from bot.chat.messages.events import tournament as messages
from bot.chat.messages.words import LONGEST_TITLE, one_line
from bot.chat.transport.reply import Reply
from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.tournaments import leagues, organising, rulings, sign_up
from bot.model.terms import Terms
from bot.model.tournaments import Stage
from engine.clock import Pace
from engine.events.catalogue import FORMATS
from engine.events.format import Format
from engine.events.league import DIVISION_SIZES, MOST_PROMOTED, League
from engine.events.swiss import MOST_LIVES, MOST_ROUNDS
from engine.match import MAX_LENGTH
from engine.text import (
    Typed,
    joined,
    plural,
    say,
    say_as,
)

_DEFAULT_LENGTH = 3
_SIZES = joined(
    ", ",
    (
        # Translators: such as "league 4 to 128". Four of these must fit in 90 characters, so a dash may do for "to".
        say("{format} {fewest} to {most}", format=kind.label, fewest=kind.sizes[0], most=kind.sizes[-1])
        for kind in FORMATS.values()
    ),
)
# Translators: at most 100 characters. The examples must be ones that the bot can read in your language.
_STARTS = say("When it starts by itself: 2h, Friday 19:00 (UTC, until /admin timezone is set), or 31 Jan 7pm CET")
# Translators: at most 100 characters.
_ENDS = plural(
    "League: the last moment to start a fixture (default: {count} week after the start)",
    "League: the last moment to start a fixture (default: {count} weeks after the start)",
    leagues.USUAL_WEEKS,
)

_OVER_THE_BOARD = app_commands.Choice(
    # Translators: a choice of clock, for a tournament on real boards. At most 100 characters.
    name=translatable(say("over the board: no dice or clocks, only results")),
    value="over the board",
)

_Name = app_commands.Range[str, 1, LONGEST_TITLE]


@dataclass(frozen=True)
class OrganisingCommands:
    club: Club
    updates: OverviewUpdates

    @slash(
        "create", say("Open a tournament for sign-up; its Settings button can do the rest (organisers)"), group=GROUP
    )
    @describe(
        # Translators: {sizes} says how many players each format takes.
        format=say("Players: {sizes}", sizes=_SIZES),
        length=say("Points in each match (default {usual})", usual=_DEFAULT_LENGTH),
        clock=say("Time for each turn, or over the board for a club night (default: daily)"),
        name=say("What to call it"),
        starts=_STARTS,
        allow_away=say("Whether players may hold their clocks with /away (default: yes)"),
        rated=say("Whether its matches count for ratings (default: yes)"),
        rounds=say("Swiss: how many rounds (default: enough to leave one player unbeaten)"),
        lives=say("Swiss: play until one is left, each being out at this many losses"),
        final_length=say("Knockout: points in the final"),
        consolation=say("Knockout: a second bracket for those who lose in the first round"),
        ends=_ENDS,
        division_size=say("League: players in a division (default {usual})", usual=League().division_size),
        promoted=say(
            "League: how many go up and down between two divisions (default {usual})", usual=League().promoted
        ),
    )
    @choices(format={name: kind.label for name, kind in FORMATS.items()})
    @app_commands.choices(clock=[*CLOCKS, _OVER_THE_BOARD])
    async def create(
        self,
        reply: Reply,
        format: Literal["knockout", "round robin", "swiss", "league"] = "knockout",
        length: app_commands.Range[int, 1, MAX_LENGTH] = _DEFAULT_LENGTH,
        clock: str = Pace.DAILY.value,
        name: _Name = "",
        starts: Time | None = None,
        allow_away: bool = True,
        rated: bool = True,
        rounds: app_commands.Range[int, 1, MOST_ROUNDS] | None = None,
        lives: app_commands.Range[int, 2, MOST_LIVES] | None = None,
        final_length: app_commands.Range[int, 1, MAX_LENGTH] | None = None,
        consolation: bool = False,
        ends: Time | None = None,
        division_size: app_commands.Range[int, DIVISION_SIZES[0], DIVISION_SIZES[-1]] | None = None,
        promoted: app_commands.Range[int, 1, MOST_PROMOTED] | None = None,
    ) -> None:
        require_organiser(reply)
        kind = _format(
            format,
            rounds=rounds,
            lives=lives,
            final_length=final_length,
            consolation=consolation,
            division_size=division_size,
            promoted=promoted,
        )
        in_a_room = clock == _OVER_THE_BOARD.value
        terms = Terms(
            length, rated, pace=Pace.DAILY if in_a_room else Pace(clock), allows_away=allow_away, allows_more_time=False
        )
        await self._open(reply, one_line(name), kind, terms, in_a_room, starts, ends)

    @slash("next", say("Open a league's next season, with promotion and relegation (organisers)"), group=GROUP)
    @describe(
        name=say("What to call it (default: as before)"),
        starts=_STARTS,
        ends=_ENDS,
        number=say("The season that it follows (default: the last to finish)"),
    )
    async def next_season(
        self,
        reply: Reply,
        name: _Name = "",
        starts: Time | None = None,
        ends: Time | None = None,
        number: Number | None = None,
    ) -> None:
        require_organiser(reply)
        last, kind = await leagues.last_finished(self.club, reply.guild_id, number)
        await self._open(
            reply, one_line(name) or last.given_name, kind, last.terms, last.is_over_the_board, starts, ends, last.id
        )

    @slash("start", say("Close sign-up and start the first round (organisers)"), group=GROUP)
    @describe(number=WHICH)
    async def start(self, reply: Reply, number: Number | None = None) -> None:
        require_organiser(reply)
        tournament = await organising.find(self.club, here(reply), number, answers(reply), stage=Stage.SIGN_UP)
        await self.press_start(reply, tournament.id)

    @button(routes.START_TOURNAMENT)
    async def press_start(self, reply: Reply, tournament_id: int) -> None:
        require_organiser(reply)
        tournament = await sign_up.start(self.club, reply.guild_id, tournament_id, answers(reply))
        if tournament.stage is Stage.SIGN_UP:
            await reply.whisper(messages.started(tournament))
            await self.updates.show(None, tournament_id)
        else:
            await self.updates.show(reply, tournament_id, messages.started(tournament))

    @slash("extend", say("Change a league's end date (organisers)"), group=GROUP)
    # Translators: the examples must be ones that the bot can read in your language.
    @describe(ends=say("The last moment to start a fixture: 2w from now, or 30 June 22:00"), number=WHICH)
    async def extend(self, reply: Reply, ends: Time, number: Number | None = None) -> None:
        require_organiser(reply)
        tournament = await organising.find(self.club, here(reply), number, answers(reply), or_last=True)
        ends_at = await typed_time(self.club, reply, ends, is_end=True)
        await leagues.extend(self.club, reply.guild_id, tournament.id, ends_at)
        await reply.send(calls.extended(tournament, ends_at))
        await self.updates.show(None, tournament.id)

    @slash("cancel", say("Cancel a tournament (organisers)"), group=GROUP)
    @describe(number=WHICH)
    async def ask_cancel(self, reply: Reply, number: Number | None = None) -> None:
        require_organiser(reply)
        await reply.whisper(messages.ask_cancel(await organising.find(self.club, here(reply), number, answers(reply))))

    @button(routes.CANCEL_TOURNAMENT)
    async def cancel(self, reply: Reply, tournament_id: int) -> None:
        require_organiser(reply)
        await rulings.cancel(self.club, reply.guild_id, tournament_id)
        await self.updates.show(reply, tournament_id, say_as("a tournament", "It is cancelled."))

    async def _open(
        self,
        reply: Reply,
        name: str,
        kind: Format,
        terms: Terms,
        is_over_the_board: bool,
        starts: str | None,
        ends: str | None,
        follows_id: int | None = None,
    ) -> None:
        starts_at = await typed_time(self.club, reply, starts, is_end=False) if starts else None
        ends_at = await typed_time(self.club, reply, ends, is_end=True) if ends else None
        venue = await venue_of(reply, thread=not is_over_the_board)
        key = await sign_up.create(
            self.club,
            venue,
            name,
            kind,
            terms,
            starts_at=starts_at,
            ends_at=ends_at,
            follows_id=follows_id,
            is_over_the_board=is_over_the_board,
        )
        await self.updates.show(reply, key)


def _format(name: str, **options: int | None) -> Format:
    chosen = {option: value for option, value in options.items() if value}
    if strays := chosen.keys() - vars(FORMATS[name]()).keys():
        raise Refusal(
            # Translators: {option} is the name of one of the command's options, and so is `format`.
            say("That format has no {option}. Leave that out, or choose another `format`.", option=Typed(min(strays)))
        )
    if chosen.keys() >= {"rounds", "lives"}:
        # Translators: `rounds` and `lives` are the names of options, and stay as they are.
        raise Refusal(say("Give `rounds` or `lives`, not both: with lives, it goes on until one player is left."))
    return FORMATS[name](**chosen)
