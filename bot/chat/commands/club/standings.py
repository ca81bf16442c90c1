"""The server's ranking, and one player's statistics."""

from dataclasses import dataclass
from typing import Literal

import discord

from bot.chat.commands.callers import caller, is_this_bot
from bot.chat.commands.describing import choices, describe
from bot.chat.commands.handlers import button, slash
from bot.chat.commands.naming import someone
from bot.chat.commands.options import GuestName, Number
from bot.chat.messages import routes
from bot.chat.messages.club import leaderboard as leaderboard_messages
from bot.chat.messages.club import profile
from bot.chat.transport.post import Post
from bot.chat.transport.reply import Reply
from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.standings import leaderboard, profiles
from bot.model.standings import Order
from engine.text import say, say_as


@dataclass(frozen=True)
class StandingsCommands:
    club: Club

    @slash("leaderboard", say("See this server's ranking"), heavy=True)
    @describe(by=say("Skill is by PR: who plays best, whatever the dice did"), season=say("A past season's number"))
    @choices(
        by={
            "rating": say_as("what the leaderboard is sorted by", "rating"),
            "wins": say_as("what the leaderboard is sorted by", "wins"),
            "skill": say_as("what the leaderboard is sorted by", "skill"),
        }
    )
    async def show_leaderboard(
        self, reply: Reply, by: Literal["rating", "wins", "skill"] = "rating", season: Number | None = None
    ) -> None:
        await reply.send(await self._page(reply, Order(by), season, 0))

    @button(routes.LEADERBOARD)
    async def turn_page(self, reply: Reply, owner_id: int, order: int, season: int, number: int) -> None:
        """The caller turns the pages of their message; anyone else gets a copy of their own."""
        post = await self._page(reply, list(Order)[order % len(Order)], season, max(number, 0))
        await (reply.edit(post) if owner_id == caller(reply).user_id else reply.whisper(post))

    @slash("stats", say("See a player's rating history, record and skill"), heavy=True, anywhere=True)
    @describe(
        member=say("Whose (default: yours)"),
        versus=say("Show their matches against this member"),
        guest=say("Whose, for a player who is not on Discord"),
        versus_guest=say("Show their matches against this guest"),
    )
    async def stats(
        self,
        reply: Reply,
        member: discord.User | None = None,
        versus: discord.User | None = None,
        guest: GuestName | None = None,
        versus_guest: GuestName | None = None,
    ) -> None:
        whose = await someone(self.club, reply, member, guest) or caller(reply)
        if caller(reply).home.sees_every_home and whose.user_id != caller(reply).user_id:
            raise Refusal(
                say("Here I show only what is yours. To see another member's, ask in a server that you share.")
            )
        if not (career := await profiles.of(self.club, caller(reply).home, whose)):
            raise Refusal(profile.nothing_yet(caller(reply).home, is_own=whose.user_id == caller(reply).user_id))
        rival = await someone(self.club, reply, versus, versus_guest)
        await reply.send(profile.post(career, rival, is_computer=is_this_bot(reply, versus)))

    async def _page(self, reply: Reply, order: Order, season: int | None, number: int) -> Post:
        page = await leaderboard.page(self.club, reply.guild_id, order, season, number, caller(reply).user_id)
        return leaderboard_messages.post(page, caller(reply).user_id)
