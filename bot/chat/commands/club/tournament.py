"""Running and entering tournaments."""

from dataclasses import dataclass
from typing import Literal

import discord
from discord import app_commands

from bot.chat.commands.callers import caller, named
from bot.chat.commands.club.times import read_time
from bot.chat.commands.handlers import Group, button, slash
from bot.chat.commands.options import CLOCKS, Number
from bot.chat.commands.venues import here, venue_of
from bot.chat.jobs.owed_work import OwedWork
from bot.chat.jobs.publishers.tournament_publisher import TournamentPublisher
from bot.chat.messages import routes
from bot.chat.messages.club import tournament as messages
from bot.chat.messages.words import one_line
from bot.chat.transport.failures import if_possible
from bot.chat.transport.post import Post
from bot.chat.transport.reply import Reply
from bot.chat.transport.sender import Sender
from bot.club import house_rules
from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.tournaments import organising, overviews
from bot.model.terms import Terms
from bot.model.tournaments import Stage
from engine.clock import Pace
from engine.events.catalogue import FORMATS
from engine.events.format import Format
from engine.events.swiss import MOST_LIVES, MOST_ROUNDS
from engine.match import MAX_LENGTH

_GROUP = Group("tournament", "Knockouts, round robins and Swiss events")
_WHICH = "Which tournament, if several are under way"
_DEFAULT_LENGTH = 3
_SIZES = ", ".join(f"{name} for {kind.sizes[0]} to {kind.sizes[-1]}" for name, kind in FORMATS.items())


@dataclass(frozen=True)
class TournamentCommands:
    club: Club
    owed: OwedWork
    publisher: TournamentPublisher
    sender: Sender

    @slash("create", "Open a tournament for sign-up (organisers)", group=_GROUP)
    @app_commands.describe(
        format=f"{_SIZES.capitalize()} players",
        length=f"Points in each match (default {_DEFAULT_LENGTH})",
        clock="Time for each turn (default: daily)",
        name="What to call it",
        starts="When it starts by itself: 2h, Friday 19:00, or 31 Jan 7pm CET (default: when you press Start)",
        allow_away="Whether players may hold their clocks with /away (default: yes)",
        rated="Whether its matches count for ratings (default: yes)",
        rounds="Swiss: how many rounds (default: enough to leave one player unbeaten)",
        lives="Swiss: play until one is left, each being out at this many losses",
        final_length="Knockout: points in the final",
        consolation="Knockout: a second bracket for those who lose in the first round",
    )
    @app_commands.choices(clock=CLOCKS)
    async def create(
        self,
        reply: Reply,
        format: Literal["knockout", "round robin", "swiss"] = "knockout",
        length: app_commands.Range[int, 1, MAX_LENGTH] = _DEFAULT_LENGTH,
        clock: str = Pace.DAILY.value,
        name: app_commands.Range[str, 1, messages.LONGEST_NAME] = "",
        starts: app_commands.Range[str, 1, 60] | None = None,
        allow_away: bool = True,
        rated: bool = True,
        rounds: app_commands.Range[int, 1, MOST_ROUNDS] | None = None,
        lives: app_commands.Range[int, 2, MOST_LIVES] | None = None,
        final_length: app_commands.Range[int, 1, MAX_LENGTH] | None = None,
        consolation: bool = False,
    ) -> None:
        _require_organiser(reply)
        starts_at = (
            read_time(starts, self.club.now(), await house_rules.time_zone(self.club.db, reply.guild_id))
            if starts
            else None
        )
        title, terms = (
            one_line(name) or f"Club {format}",
            Terms(length, rated, pace=Pace(clock), allows_away=allow_away),
        )
        kind = _format(format, rounds=rounds, lives=lives, final_length=final_length, consolation=consolation)
        key = await organising.create(self.club, venue_of(reply, thread=True), title, kind, terms, starts_at)
        await self.publisher.publish(key, reply)

    @slash("show", "See a tournament; an organiser can also move it to this channel", group=_GROUP, heavy=True)
    @app_commands.describe(number=_WHICH, move_here="Post its message, and hold its next matches, here (organisers)")
    async def show(self, reply: Reply, number: Number | None = None, move_here: bool = False) -> None:
        tournament = await organising.find(self.club, here(reply), number, or_last=True)
        if move_here:
            _require_organiser(reply)
            await organising.move(self.club, tournament.id, venue_of(reply, thread=True))
            await self.publisher.publish(tournament.id, reply)
            if tournament.message_id:
                pointer = messages.moved(tournament, reply.channel_id)
                with if_possible(f"tournament {tournament.id}: pointing to its new channel"):
                    await self.sender.edit(tournament.venue.channel_id, tournament.message_id, pointer)
        else:
            await reply.whisper(await self._page(reply, tournament.id, 0))

    @button(routes.TOURNAMENT_PAGES, heavy=True)
    async def open_pages(self, reply: Reply, tournament_id: int) -> None:
        await reply.whisper(await self._page(reply, tournament_id, 1))

    @button(routes.TOURNAMENT_PAGE)
    async def turn_page(self, reply: Reply, tournament_id: int, number: int) -> None:
        await reply.edit(await self._page(reply, tournament_id, number))

    @slash("start", "Close sign-up and start the first round (organisers)", group=_GROUP)
    @app_commands.describe(number=_WHICH)
    async def start(self, reply: Reply, number: Number | None = None) -> None:
        await self.press_start(reply, (await organising.find(self.club, here(reply), number)).id)

    @slash("rule", "Award a member their present match, or remove them (organisers)", group=_GROUP)
    @app_commands.describe(member="Whom the ruling concerns", ruling="What happens to them", number=_WHICH)
    async def rule(
        self,
        reply: Reply,
        member: discord.User,
        ruling: Literal["wins the match", "is removed", "is removed with their opponent"],
        number: Number | None = None,
    ) -> None:
        _require_organiser(reply)
        tournament, subject = await organising.find(self.club, here(reply), number), named(reply, member)
        if ruling == "wins the match":
            await organising.award(self.club, tournament.id, subject)
        else:
            await organising.remove(self.club, tournament.id, subject, with_opponent=ruling != "is removed")
        self.owed.post_soon()
        await reply.send(messages.ruling(tournament, subject, ruling))

    @slash("cancel", "Cancel a tournament (organisers)", group=_GROUP)
    @app_commands.describe(number=_WHICH)
    async def ask_cancel(self, reply: Reply, number: Number | None = None) -> None:
        _require_organiser(reply)
        await reply.whisper(messages.ask_cancel(await organising.find(self.club, here(reply), number)))

    @button(routes.CANCEL_TOURNAMENT)
    async def cancel(self, reply: Reply, tournament_id: int) -> None:
        _require_organiser(reply)
        await organising.cancel(self.club, reply.guild_id, tournament_id)
        await self._changed(reply, tournament_id, "It is cancelled.")

    @button(routes.START_TOURNAMENT)
    async def press_start(self, reply: Reply, tournament_id: int) -> None:
        _require_organiser(reply)
        await organising.start(self.club, reply.guild_id, tournament_id)
        await self._changed(reply, tournament_id, "It has started.")

    @button(routes.JOIN, heavy=True)
    async def join(self, reply: Reply, tournament_id: int) -> None:
        await organising.join(self.club, tournament_id, caller(reply))
        await self._changed(reply, tournament_id, "You have joined.")

    @button(routes.LEAVE)
    async def leave(self, reply: Reply, tournament_id: int) -> None:
        await organising.leave(self.club, tournament_id, caller(reply), Stage.SIGN_UP)
        await self._changed(reply, tournament_id, "You have left.")

    @button(routes.ASK_WITHDRAW)
    async def ask_withdraw(self, reply: Reply, tournament_id: int) -> None:
        await organising.check_playing(self.club, tournament_id, caller(reply))
        await reply.whisper(messages.ask_withdraw(tournament_id))

    @button(routes.WITHDRAW)
    async def withdraw(self, reply: Reply, tournament_id: int) -> None:
        await organising.leave(self.club, tournament_id, caller(reply), Stage.RUNNING)
        await self._changed(reply, tournament_id, "You have withdrawn.")

    async def _page(self, reply: Reply, tournament_id: int, number: int) -> Post:
        tournament = await organising.load(self.club.db, reply.guild_id, tournament_id)
        return await messages.post(await overviews.of(self.club, tournament), number)

    async def _changed(self, reply: Reply, tournament_id: int, confirmation: str) -> None:
        await reply.close_prompt(confirmation)
        await self.publisher.publish(tournament_id, reply)
        self.owed.post_soon()
        await reply.acknowledge(confirmation)


def _format(name: str, **options: int | None) -> Format:
    chosen = {option: value for option, value in options.items() if value}
    if strays := chosen.keys() - vars(FORMATS[name]()).keys():
        raise Refusal(f"A {name} has no `{min(strays)}`. Leave that out, or choose another `format`.")
    if chosen.keys() >= {"rounds", "lives"}:
        raise Refusal("Give `rounds` or `lives`, not both: with lives, it goes on until one player is left.")
    return FORMATS[name](**chosen)


def _require_organiser(reply: Reply) -> None:
    permissions = reply.interaction.permissions
    if not (permissions.manage_events or permissions.manage_guild):
        raise Refusal("That is for organisers: it needs the Manage Events or Manage Server permission.")
