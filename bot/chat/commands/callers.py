"""Who is asking, in the club's terms."""

from typing import Any

import discord

from bot.chat.messages.pictures import style_of
from bot.chat.transport.origins import OutsideServer, channel_of, server_of
from bot.chat.transport.reply import Reply
from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.play import seats
from bot.club.play.seats import Seat
from bot.club.questions import Answers
from bot.club.servers import preferences
from bot.model.homes import BotDm, Home, PrivateChat, Server
from bot.model.matches import MatchRecord
from bot.model.players import Member
from bot.render.board.scene import BoardStyle
from engine.text import say


def home_of(interaction: discord.Interaction[Any]) -> Home:
    if guild_id := server_of(interaction):
        return Server(guild_id)
    return (BotDm if interaction.context.dm_channel else PrivateChat).at(channel_of(interaction), interaction.guild_id)


def asker(interaction: discord.Interaction[Any]) -> Member:
    user = interaction.user
    return Member(home_of(interaction), user.id, user.display_name, user.name, interaction.locale.value)


def caller(reply: Reply) -> Member:
    return asker(reply.interaction)


def named(reply: Reply, user: discord.abc.User | None) -> Member:
    """The member that an option names, or else the caller."""
    user = user or reply.interaction.user
    return Member(home_of(reply.interaction), user.id, user.display_name, user.name)


def answers(reply: Reply) -> Answers:
    return Answers(reply.answers)


def server_permissions(reply: Reply) -> discord.Permissions:
    """The caller's, by their roles. The interaction's own include what one channel grants, which reaches no further."""
    member = reply.interaction.user
    if not server_of(reply.interaction):
        raise OutsideServer
    if not isinstance(member, discord.Member) or not member.guild.roles:
        raise Refusal(say("Discord has not told me this server's roles yet. Try again in a minute."))
    return member.guild_permissions


def is_organiser(reply: Reply) -> bool:
    permissions = server_permissions(reply)
    return permissions.manage_events or permissions.manage_guild


def require_organiser(reply: Reply) -> None:
    if not is_organiser(reply):
        raise Refusal(
            say("That is for organisers: it needs a role with the Manage Events or Manage Server permission.")
        )


def is_this_bot(reply: Reply, user: discord.abc.User | None) -> bool:
    return bool(user == reply.interaction.client.user)


async def board_style(club: Club, reply: Reply) -> BoardStyle:
    return style_of(await preferences.of(club, caller(reply)))


async def match_numbered(club: Club, reply: Reply, match_id: int) -> MatchRecord:
    return await seats.numbered(club, caller(reply), reply.channel_id, match_id)


async def seat_here(club: Club, reply: Reply) -> Seat:
    """For a typed part of a turn."""
    return await seats.to_act_in(club, caller(reply), reply.channel_id, answers(reply))


async def match_here(club: Club, reply: Reply) -> MatchRecord:
    return await seats.match_in(club, caller(reply), reply.channel_id, answers(reply))
