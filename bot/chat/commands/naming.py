"""The player whom a command names. Discord's own option takes only members, so a guest has one beside it."""

import discord

from bot.chat.commands.callers import answers, is_organiser, named
from bot.chat.messages.words import one_line
from bot.chat.transport.reply import Reply
from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.guests import register
from bot.model.players import Guest, Someone
from engine.text import say


async def someone(
    club: Club, reply: Reply, user: discord.abc.User | None, guest_name: str | None, *, may_add: bool = False
) -> Someone | None:
    """A guest who has been linked stands for whoever has their history."""
    if user and guest_name:
        raise Refusal(say("For each player, name either a member or a guest, and not both."))
    if not guest_name:
        return named(reply, user) if user else None
    return await register.holder_of(
        club.db, reply.guild_id, await typed_guest(club, reply, guest_name, may_add=may_add)
    )


async def typed_guest(club: Club, reply: Reply, name: str, *, may_add: bool) -> Guest:
    """Only an organiser may add one."""
    may_add = may_add and is_organiser(reply)
    return await register.named(club, reply.guild_id, one_line(name), answers(reply), may_add=may_add)
