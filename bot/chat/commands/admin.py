"""Commands for those who manage the server."""

from dataclasses import replace
from typing import Any, Literal

import discord
from discord import ButtonStyle, app_commands

from bot.chat.clicks import Subject
from bot.chat.commands.options import Number
from bot.chat.messages.words import channel_list, name, when
from bot.chat.post import Button, Post
from bot.chat.reply import Reply, answered
from bot.chat.venues import check_can_post
from bot.club.errors import Refusal
from bot.club.play import seats
from bot.club.servers import admin, house_rules
from bot.club.standings import seasons
from bot.club.study import daily
from bot.model.servers import Rules

group = app_commands.Group(
    name="admin",
    description="Manage backgammon in this server",
    default_permissions=discord.Permissions(manage_guild=True),
)


class _PlayableChannel(app_commands.Transformer):
    """discord.ForumChannel would add media channels, which Discord's OpenAPI file does not allow in a command."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kinds = discord.ChannelType
        return [kinds.text, kinds.news, kinds.forum, kinds.voice]

    async def transform(self, interaction: discord.Interaction[Any], value: Any, /) -> Any:
        return value


def require_manager(reply: Reply) -> None:
    """Discord hides these commands by default, but a server can override that."""
    if not reply.interaction.permissions.manage_guild:
        raise Refusal("That needs the Manage Server permission.")


@group.command(description="Call off a stuck match, with no result")
@app_commands.describe(match="The match's number (default: the one in this channel)")
@answered
async def abort(reply: Reply, match: Number | None = None) -> None:
    require_manager(reply)
    club = reply.club
    record = await (
        seats.match_of_server(club, reply.member.guild_id, match) if match else seats.match_in(club, reply.channel_id)
    )
    await admin.abort(club, record)
    sequel = " Its tournament pairing will be played again." if record.tournament_id else ""
    await reply.whisper(f"Match {record.id} is called off.{sequel}")
    await reply.bot.follow(record.id, reply)


@group.command(description="Strike out a result, and recompute the ratings without it")
@app_commands.describe(match="The match's number, from its closing message")
@answered
async def void(reply: Reply, match: Number) -> None:
    require_manager(reply)
    record = await seats.match_of_server(reply.club, reply.member.guild_id, match)
    is_replayed = await admin.void(reply.club, record)
    reply.bot.post_owed()
    white, red = map(name, record.players.both)
    rated = " Ratings are recomputed without it." if record.terms.rated else ""
    sequel = " It is too late to replay it, so the tournament's standings stay." if record.tournament_id else ""
    if is_replayed:
        sequel = " The tournament match will be played again, as soon as both players are free."
    await reply.send(Post(f"The result of match {record.id}, {white} vs {red}, is void.{rated}{sequel}"))


@group.command(description="Choose whether every match gets a thread of its own")
@app_commands.describe(always="On: always a thread. Off: only when asked, or when the channel is taken")
@answered
async def threads(reply: Reply, always: bool) -> None:
    require_manager(reply)
    rules = await house_rules.change_rules(
        reply.club, reply.member.guild_id, lambda old: replace(old, always_threads=always)
    )
    await reply.whisper(_summary(rules))


@group.command(description="Restrict play to chosen channels and their threads")
@app_commands.describe(action="How to change the list", channel="Which channel (default: this one)")
@answered
async def channels(
    reply: Reply,
    action: Literal["add", "remove", "allow everywhere", "show"],
    channel: app_commands.Transform[app_commands.AppCommandChannel, _PlayableChannel] | None = None,
) -> None:
    require_manager(reply)
    chosen = {channel.id if channel else getattr(reply.interaction.channel, "parent_id", reply.channel_id)}

    def change(old: Rules) -> Rules:
        lists = {"add": old.channels | chosen, "remove": old.channels - chosen, "show": old.channels}
        return replace(old, channels=lists.get(action, frozenset()))

    await reply.whisper(_summary(await house_rules.change_rules(reply.club, reply.member.guild_id, change)))


@group.command(description="Start a new season: everyone begins again at 1500, and nothing is deleted")
@answered
async def season(reply: Reply) -> None:
    require_manager(reply)
    number = await seasons.next_number(reply.club, reply.member.guild_id)
    buttons = [
        Button("Not now", ("dismiss",)),
        Button(f"Start season {number}", ("season", number), ButtonStyle.danger),
    ]
    await reply.whisper(Post("Everyone's rating begins again at 1500. The old season stays viewable.", rows=[buttons]))


async def start_season(reply: Reply, number: int) -> None:
    require_manager(reply)
    await seasons.start(reply.club, reply.member.guild_id, number)
    await reply.close_prompt("Done.")
    await reply.send(
        Post(f"### Season {number} has begun\nSee how the last one ended with `/leaderboard season:{number - 1}`.")
    )


@group.command(description="Choose the channel for the daily puzzle, or turn it off")
@app_commands.describe(
    channel="Where to post it (default: here)", hour="When, in UTC", off="Stop after the present puzzle"
)
@answered
async def puzzle(
    reply: Reply,
    channel: discord.TextChannel | None = None,
    hour: app_commands.Range[int, 0, 23] | None = None,
    off: bool = False,
) -> None:
    require_manager(reply)
    if not off:
        check_can_post(reply, channel)
    channel_id = None if off else channel.id if channel else reply.channel_id
    schedule = await daily.choose(reply.club, reply.member.guild_id, channel_id, hour)
    reply.bot.post_owed()
    on = f"A puzzle goes to <#{channel_id}> every day at {schedule.hour:02}:00 UTC."
    if schedule.due_at and schedule.due_at > reply.club.now():
        on += f" The open puzzle runs its course, so the next comes {when(schedule.due_at)}."
    await reply.whisper("The daily puzzle is off. One that is open will still be revealed." if off else on)


def _summary(rules: Rules) -> str:
    threading = "always" if rules.always_threads else "when asked for, or when the channel is taken"
    return f"Matches may start in {channel_list(rules.channels) or 'any channel'}.\nThreads: {threading}."


SUBJECT = Subject([group], {"season": start_season})
