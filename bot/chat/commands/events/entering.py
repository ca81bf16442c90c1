"""What any member does in a tournament: look, join, check in, start a fixture or leave."""

from contextlib import suppress
from dataclasses import dataclass

import discord

from bot.chat.commands.callers import answers, caller, require_organiser
from bot.chat.commands.describing import describe
from bot.chat.commands.events.group import GROUP, WHICH
from bot.chat.commands.events.overview_updates import OverviewUpdates
from bot.chat.commands.handlers import button, slash
from bot.chat.commands.options import Number
from bot.chat.commands.play.challenge import ChallengeCommands
from bot.chat.commands.venues import here, venue_of
from bot.chat.jobs.roster import Roster
from bot.chat.messages import routes
from bot.chat.messages.events import calls
from bot.chat.messages.events import tournament as messages
from bot.chat.transport.failures import DISCORD_ERRORS, if_possible
from bot.chat.transport.post import Post
from bot.chat.transport.reply import Reply
from bot.chat.transport.sender import Sender
from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.tournaments import leagues, organising, overviews, rulings, sign_up
from bot.model.players import Player
from bot.model.tournaments import Stage, Tournament
from engine.text import (
    say,
    say_as,
)


@dataclass(frozen=True)
class EnteringCommands:
    club: Club
    updates: OverviewUpdates
    challenges: ChallengeCommands
    sender: Sender
    roster: Roster

    @slash("show", say("See a tournament; an organiser can also move it to this channel"), group=GROUP, heavy=True)
    @describe(number=WHICH, move_here=say("Post its message, and hold its next matches, here (organisers)"))
    async def show(self, reply: Reply, number: Number | None = None, move_here: bool = False) -> None:
        tournament = await organising.find(self.club, here(reply), number, answers(reply), or_last=True)
        if move_here:
            require_organiser(reply)
            await organising.move(
                self.club, tournament.id, await venue_of(reply, thread=not tournament.is_over_the_board)
            )
            await self.updates.show(reply, tournament.id)
            if tournament.message_id:
                pointer = messages.moved(tournament, reply.channel_id)
                with if_possible(f"tournament {tournament.id}: pointing to its new channel"):
                    await self.sender.edit(tournament.venue.place, tournament.message_id, pointer)
        else:
            await reply.whisper(await self._page(tournament, messages.page_of(tournament, caller(reply).user_id)))

    @button(routes.TOURNAMENT_PAGES, heavy=True)
    async def open_pages(self, reply: Reply, tournament_id: int) -> None:
        tournament = await self._load(reply, tournament_id)
        shows_first = bool(reply.clicked and reply.clicked.id == tournament.message_id)
        number = messages.page_of(tournament, caller(reply).user_id) or int(shows_first)
        await reply.whisper(await self._page(tournament, number))

    @button(routes.TOURNAMENT_PAGE)
    async def turn_page(self, reply: Reply, tournament_id: int, number: int) -> None:
        await reply.edit(await self._page(await self._load(reply, tournament_id), number))

    @slash("play", say("Challenge someone to your league fixture"), group=GROUP, heavy=True)
    @describe(opponent=say("Whom (default: choose from those left)"), number=WHICH)
    async def play(self, reply: Reply, opponent: discord.User | None = None, number: Number | None = None) -> None:
        tournament = await organising.find(self.club, here(reply), number, answers(reply), stage=Stage.RUNNING)
        left = await leagues.opponents_left(self.club, tournament, caller(reply))
        if opponent:
            await self._offer(
                reply, tournament, next((each for each in left.values() if each.user_id == opponent.id), None)
            )
        else:
            await reply.whisper(calls.which_fixture(tournament, left))

    @button(routes.FIXTURES)
    async def list_fixtures(self, reply: Reply, tournament_id: int) -> None:
        await self.play(reply, None, tournament_id)

    @button(routes.OFFER_FIXTURE, heavy=True)
    async def offer_fixture(self, reply: Reply, tournament_id: int, seeding: int) -> None:
        tournament = await self._load(reply, tournament_id)
        await self._offer(
            reply, tournament, (await leagues.opponents_left(self.club, tournament, caller(reply))).get(seeding)
        )

    @button(routes.JOIN, heavy=True)
    async def join(self, reply: Reply, tournament_id: int) -> None:
        await sign_up.join(self.club, tournament_id, caller(reply))
        await self.updates.show(reply, tournament_id, say_as("a tournament", "You have joined."))

    @button(routes.CHECK_IN, heavy=True)
    async def check_in(self, reply: Reply, tournament_id: int) -> None:
        await sign_up.check_in(self.club, tournament_id, caller(reply))
        await self.updates.show(
            reply, tournament_id, say("You are checked in. I will ping you in your match's thread.")
        )

    @button(routes.LEAVE)
    async def leave(self, reply: Reply, tournament_id: int) -> None:
        await rulings.leave(self.club, tournament_id, caller(reply), Stage.SIGN_UP)
        await self.updates.show(reply, tournament_id, say_as("a tournament", "You have left."))

    @button(routes.ASK_WITHDRAW)
    async def ask_withdraw(self, reply: Reply, tournament_id: int) -> None:
        tournament = await self._load(reply, tournament_id)
        await organising.seeding_of(self.club.db, tournament, caller(reply))
        await reply.whisper(messages.ask_withdraw(tournament))

    @button(routes.WITHDRAW)
    async def withdraw(self, reply: Reply, tournament_id: int) -> None:
        await rulings.leave(self.club, tournament_id, caller(reply), Stage.RUNNING)
        await self.updates.show(reply, tournament_id, say_as("from a tournament", "You have withdrawn."))

    async def _offer(self, reply: Reply, tournament: Tournament, rival: Player | None) -> None:
        if not rival:
            raise Refusal(say("You two have no such fixture left to start. `/games` lists those that you have."))
        with suppress(*DISCORD_ERRORS):
            if await self.roster.withdraw_leavers(reply.guild_id, [rival]):
                await self.updates.show(None, tournament.id)
                raise Refusal(say("That member has left the server, so I have withdrawn them. You need not play them."))
        await self.challenges.issue(reply, rival, tournament.terms, tournament_id=tournament.id)

    async def _load(self, reply: Reply, tournament_id: int) -> Tournament:
        return await organising.load(self.club.db, reply.guild_id, tournament_id)

    async def _page(self, tournament: Tournament, number: int) -> Post:
        return await messages.post(await overviews.of(self.club, tournament), number)
