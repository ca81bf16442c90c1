"""Running and entering tournaments."""

from typing import Literal

import discord
from discord import ButtonStyle, app_commands

from bot.chat.clicks import Subject
from bot.chat.commands.options import CLOCKS, Number
from bot.chat.messages import tournament as messages
from bot.chat.messages import words
from bot.chat.messages.words import literal, one_line
from bot.chat.post import Button, Post
from bot.chat.reply import Reply, answered
from bot.chat.times import read_time
from bot.chat.venues import here, venue_of
from bot.club.errors import Refusal
from bot.club.tournaments import organising, overviews
from bot.model.terms import Terms
from bot.model.tournaments import Stage
from engine.bracket import Format
from engine.clock import Pace
from engine.match import MAX_LENGTH

group = app_commands.Group(name="tournament", description="Knockouts and round robins")
_WHICH = "Which tournament, if several are under way"


@group.command(description="Open a tournament for sign-up (organisers)")
@app_commands.describe(
    format="Knockout for 2 to 64 players, or round robin for 3 to 12",
    length="Points in each match (default 3)",
    clock="Time for each turn (default: daily)",
    name="What to call it",
    starts="When it starts by itself: 2h, 3d, or 2030-01-31 19:00 in UTC (default: when you press Start)",
)
@app_commands.choices(clock=CLOCKS)
@answered
async def create(
    reply: Reply,
    format: Literal["knockout", "round robin"] = "knockout",
    length: app_commands.Range[int, 1, MAX_LENGTH] = 3,
    clock: str = Pace.DAILY.value,
    name: app_commands.Range[str, 1, messages.LONGEST_NAME] = "",
    starts: app_commands.Range[str, 1, 60] | None = None,
) -> None:
    _require_organiser(reply)
    starts_at = read_time(starts, reply.club.now()) if starts else None
    title, terms = one_line(name) or f"Club {format}", Terms(length, pace=Pace(clock))
    key = await organising.create(reply.club, venue_of(reply, thread=True), title, Format(format), terms, starts_at)
    await reply.bot.notices.post_tournament(key, reply)


@group.command(description="See a tournament; an organiser can also move it to this channel")
@app_commands.describe(number=_WHICH, move_here="Post its message, and hold its next matches, here (organisers)")
@answered
async def show(reply: Reply, number: Number | None = None, move_here: bool = False) -> None:
    reply.count_as_heavy()
    tournament = await organising.find(reply.club, here(reply), number, or_last=True)
    if move_here:
        _require_organiser(reply)
        await organising.move(reply.club, tournament.id, venue_of(reply, thread=True))
        await reply.bot.notices.post_tournament(tournament.id, reply)
        if tournament.message_id:
            notice = messages.moved(tournament, reply.channel_id)
            await reply.bot.courier.edit(tournament.venue.channel_id, tournament.message_id, notice)
    else:
        await reply.whisper(await messages.overview_post(await overviews.of(reply.club, tournament)))


@group.command(description="Close sign-up and start the first round (organisers)")
@app_commands.describe(number=_WHICH)
@answered
async def start(reply: Reply, number: Number | None = None) -> None:
    await press_start(reply, (await organising.find(reply.club, here(reply), number)).id)


@group.command(description="Award a member their present match, or remove them (organisers)")
@app_commands.describe(member="Whom the ruling concerns", ruling="What happens to them", number=_WHICH)
@answered
async def rule(
    reply: Reply, member: discord.User, ruling: Literal["wins the match", "is removed"], number: Number | None = None
) -> None:
    _require_organiser(reply)
    tournament, subject = await organising.find(reply.club, here(reply), number), reply.member_for(member)
    if ruling == "is removed":
        await organising.leave(reply.club, tournament.id, subject, Stage.SIGN_UP, Stage.RUNNING)
    else:
        await organising.award(reply.club, tournament.id, subject)
    reply.bot.post_owed()
    await reply.send(Post(f"⚖️ Ruling in tournament {tournament.id}: {words.name(subject)} {ruling}."))


@group.command(description="Cancel a tournament (organisers)")
@app_commands.describe(number=_WHICH)
@answered
async def cancel(reply: Reply, number: Number | None = None) -> None:
    _require_organiser(reply)
    tournament = await organising.find(reply.club, here(reply), number)
    buttons = [
        Button("Keep it", ("dismiss",)),
        Button("Cancel the tournament", ("cancel-tournament", tournament.id), ButtonStyle.danger),
    ]
    question = f"Cancel **{literal(tournament.name)}**? Matches in progress are called off; finished ones still count."
    await reply.whisper(Post(question, rows=[buttons]))


async def press_cancel(reply: Reply, tournament_id: int) -> None:
    _require_organiser(reply)
    await organising.cancel(reply.club, reply.member.guild_id, tournament_id)
    await _changed(reply, tournament_id, "It is cancelled.")


async def press_start(reply: Reply, tournament_id: int) -> None:
    _require_organiser(reply)
    await organising.start(reply.club, reply.member.guild_id, tournament_id)
    await _changed(reply, tournament_id, "It has started.")


async def join(reply: Reply, tournament_id: int) -> None:
    reply.count_as_heavy()
    await organising.join(reply.club, tournament_id, reply.member)
    await _changed(reply, tournament_id, "You have joined.")


async def leave(reply: Reply, tournament_id: int) -> None:
    await organising.leave(reply.club, tournament_id, reply.member, Stage.SIGN_UP)
    await _changed(reply, tournament_id, "You have left.")


async def ask_withdraw(reply: Reply, tournament_id: int) -> None:
    await organising.check_playing(reply.club, tournament_id, reply.member)
    buttons = [Button("Stay in", ("dismiss",)), Button("Withdraw", ("withdraw", tournament_id), ButtonStyle.danger)]
    await reply.whisper(Post("Withdraw? You lose the match that you are in, and any still to come.", rows=[buttons]))


async def withdraw(reply: Reply, tournament_id: int) -> None:
    await organising.leave(reply.club, tournament_id, reply.member, Stage.RUNNING)
    await _changed(reply, tournament_id, "You have withdrawn.")


async def _changed(reply: Reply, tournament_id: int, confirmation: str) -> None:
    await reply.close_prompt(confirmation)
    await reply.bot.notices.post_tournament(tournament_id, reply)
    reply.bot.post_owed()
    await reply.acknowledge(confirmation)


def _require_organiser(reply: Reply) -> None:
    permissions = reply.interaction.permissions
    if not (permissions.manage_events or permissions.manage_guild):
        raise Refusal("That is for organisers: it needs the Manage Events or Manage Server permission.")


SUBJECT = Subject(
    [group],
    {
        "join": join,
        "leave": leave,
        "start-tournament": press_start,
        "cancel-tournament": press_cancel,
        "ask-withdraw": ask_withdraw,
        "withdraw": withdraw,
    },
)
