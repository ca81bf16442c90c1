"""Who is asking, in the club's terms."""

import discord

from bot.chat.messages.pictures import style_of
from bot.chat.transport.reply import Reply
from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.play import seats
from bot.club.play.seats import Seat
from bot.club.questions import Answers
from bot.club.servers import members
from bot.model.matches import MatchRecord
from bot.model.players import Member
from bot.render.board.scene import BoardStyle


def caller(reply: Reply) -> Member:
    return named(reply, None)


def named(reply: Reply, user: discord.abc.User | None) -> Member:
    """The member that an option names, or else the caller."""
    user = user or reply.interaction.user
    return Member(reply.guild_id, user.id, user.display_name, user.name)


def answers(reply: Reply) -> Answers:
    return Answers(reply.answers)


def server_permissions(reply: Reply) -> discord.Permissions:
    """The caller's, by their roles. The interaction's own include what one channel grants, which reaches no further."""
    member = reply.interaction.user
    if not isinstance(member, discord.Member) or not member.guild.roles:
        raise Refusal("Discord has not told me this server's roles yet. Try again in a minute.")
    return member.guild_permissions


def is_organiser(reply: Reply) -> bool:
    permissions = server_permissions(reply)
    return permissions.manage_events or permissions.manage_guild


def require_organiser(reply: Reply) -> None:
    if not is_organiser(reply):
        raise Refusal("That is for organisers: it needs a role with the Manage Events or Manage Server permission.")


def is_this_bot(reply: Reply, user: discord.abc.User | None) -> bool:
    return bool(user == reply.interaction.client.user)


async def board_style(club: Club, reply: Reply) -> BoardStyle:
    return style_of(await members.preferences_of(club, caller(reply)))


async def match_numbered(club: Club, reply: Reply, match_id: int) -> MatchRecord:
    return await seats.match_of_server(club, reply.guild_id, match_id)


async def seat_here(club: Club, reply: Reply) -> Seat:
    return await seats.in_channel(club, caller(reply), reply.channel_id)
