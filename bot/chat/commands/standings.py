"""The server's ranking, and one member's statistics."""

from typing import Literal

import discord
from discord import app_commands

from bot.chat.clicks import Subject
from bot.chat.commands.options import Number
from bot.chat.messages import leaderboard as leaderboard_messages
from bot.chat.messages import profile
from bot.chat.post import Post
from bot.chat.reply import Reply, answered
from bot.club.standings import leaderboard, profiles
from bot.model.standings import Order


@app_commands.command(name="leaderboard", description="See this server's ranking")
@app_commands.describe(by="Skill is by PR: who plays best, whatever the dice did", season="A past season's number")
@answered
async def show_leaderboard(
    reply: Reply, by: Literal["rating", "wins", "skill"] = "rating", season: Number | None = None
) -> None:
    await reply.send(await _page(reply, Order(by), season, 0))


async def turn_page(reply: Reply, owner_id: int, order: int, season: int, number: int) -> None:
    """The caller turns the pages of their message; anyone else gets a copy of their own."""
    post = await _page(reply, list(Order)[order % len(Order)], season, max(number, 0))
    await (reply.edit(post) if owner_id == reply.member.user_id else reply.whisper(post))


@app_commands.command(description="See a member's rating history, record and skill")
@app_commands.describe(member="Whose (default: yours)", versus="Show their matches against this member")
@answered
async def stats(reply: Reply, member: discord.User | None = None, versus: discord.User | None = None) -> None:
    reply.count_as_heavy()
    career = await profiles.of(reply.club, reply.member_for(member))
    rival = reply.member_for(versus) if versus else None
    await reply.send(await profile.post(career, rival, is_computer=versus == reply.bot.user))


async def _page(reply: Reply, order: Order, season: int | None, number: int) -> Post:
    page = await leaderboard.page(reply.club, reply.member, order, season, number)
    return leaderboard_messages.post(page, reply.member.user_id)


SUBJECT = Subject([show_leaderboard, stats], {"leaderboard": turn_page})
