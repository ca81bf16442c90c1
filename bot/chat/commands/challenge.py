"""Challenging, and the buttons that answer a challenge."""

from contextlib import suppress

import discord
from discord import app_commands

from bot.chat.clicks import Subject
from bot.chat.commands.options import CLOCKS
from bot.chat.failures import DISCORD_ERRORS
from bot.chat.messages import challenge as messages
from bot.chat.messages.words import level_text, name
from bot.chat.post import Post
from bot.chat.reply import Reply, answered
from bot.chat.venues import venue_of
from bot.club.errors import Refusal
from bot.club.play import challenges, computer, seats
from bot.model.challenges import Challenge
from bot.model.levels import Level
from bot.model.players import Member
from bot.model.terms import Terms
from engine.clock import Pace
from engine.match import MAX_LENGTH

_DEFAULT_LEVEL = Level.INTERMEDIATE


@app_commands.command(description="Challenge a member, anyone, or the computer to a match")
@app_commands.describe(
    opponent="Whom to challenge; leave this out to let anyone accept",
    length="Points needed to win (default 1: one game, no cube)",
    rated="Whether it counts for the leaderboard (default: yes)",
    thread="Play in a new thread",
    clock="Time for each turn (default: relaxed)",
    level="Play the computer at this strength; a lower PR is stronger",
    tutor="Against the computer: warn me before a blunder",
)
@app_commands.choices(
    clock=CLOCKS, level=[app_commands.Choice(name=level_text(each), value=each.value) for each in Level]
)
@answered
async def challenge(
    reply: Reply,
    opponent: discord.User | None = None,
    length: app_commands.Range[int, 1, MAX_LENGTH] = 1,
    rated: bool = True,
    thread: bool = False,
    clock: str = Pace.RELAXED.value,
    level: str | None = None,
    tutor: bool = False,
) -> None:
    if opponent == reply.bot.user or (not opponent and (level or tutor)):
        terms = Terms(length, rated=False, tutor=tutor)
        return await _play_computer(reply, Level(level) if level else _DEFAULT_LEVEL, terms, thread=thread)
    if level or tutor:
        raise Refusal("`level` and `tutor` are for playing the computer. Leave them out, or leave the opponent out.")
    if opponent and (opponent.bot or opponent.system):
        raise Refusal("Other bots cannot be challenged. Name a member, or me, or nobody for an open challenge.")
    rival = reply.member_for(opponent) if opponent else None
    return await _issue(reply, rival, Terms(length, rated, Pace(clock)), thread=thread)


async def choose_level(reply: Reply, number: int) -> None:
    await _play_computer(reply, list(Level)[number % len(Level)], Terms(rated=False), thread=False)


async def _play_computer(reply: Reply, level: Level, terms: Terms, *, thread: bool) -> None:
    reply.count_as_heavy()
    venue = venue_of(reply, thread=thread)
    record = await computer.start(reply.club, venue, reply.member, level, terms, thread=thread)
    record = await reply.bot.follow(record.id, reply)
    if record.where != reply.channel_id:
        await reply.whisper(f"Your match is in <#{record.where}>.")


async def rematch(reply: Reply, match_id: int) -> None:
    seat = seats.of(await seats.match_of_server(reply.club, reply.member.guild_id, match_id), reply.member)
    rival, terms = seat.record.players[seat.color.opponent], seat.record.terms
    if rival.level:
        return await _play_computer(reply, rival.level, terms, thread=False)
    if rival.user_id is None:
        raise Refusal("That opponent is no longer here. `/challenge` finds another.")
    for waiting in await challenges.waiting_for(reply.club, reply.member, reply.channel_id):
        if waiting.challenger.id == rival.id and waiting.terms == terms:
            return await accept_challenge(reply, waiting.id)
    return await _issue(reply, Member(reply.member.guild_id, rival.user_id, rival.name), terms, thread=False)


async def accept_challenge(reply: Reply, challenge_id: int) -> None:
    accepted, record = await challenges.accept(reply.club, challenge_id, reply.member, venue_of(reply))
    fate = f"{name(record.players.red)} accepted."
    await _redraw(reply, accepted, messages.closed(accepted, fate))
    record = await reply.bot.follow(record.id, reply)
    if record.where != reply.channel_id:
        await reply.acknowledge(f"Your match is in <#{record.where}>.")
        await _redraw(reply, accepted, messages.closed(accepted, f"{fate} They play in <#{record.where}>."))


async def decline_challenge(reply: Reply, challenge_id: int) -> None:
    declined = await challenges.decline(reply.club, challenge_id, reply.member)
    await _redraw(reply, declined, messages.closed(declined, "It was declined."))
    await reply.acknowledge("You declined the challenge.")


async def cancel_challenge(reply: Reply, challenge_id: int) -> None:
    cancelled = await challenges.cancel(reply.club, challenge_id, reply.member)
    await _redraw(reply, cancelled, messages.closed(cancelled, "It was cancelled."))


async def _issue(reply: Reply, opponent: Member | None, terms: Terms, *, thread: bool) -> None:
    reply.count_as_heavy()
    venue = venue_of(reply, thread=thread)
    issued = await challenges.issue(reply.club, venue, reply.member, opponent, terms, thread=thread)
    message_id = None
    try:
        message_id = await reply.bot.courier.send(reply.channel_id, messages.offer(issued), reply)
    finally:
        await challenges.posted(reply.club, issued, message_id)


async def _redraw(reply: Reply, challenge: Challenge, post: Post) -> None:
    # Someone quick can click before the message's id is stored; the button then says which message it is.
    if reply.clicked and challenge.message_id in (reply.clicked.id, None):
        with suppress(*DISCORD_ERRORS):
            await reply.edit(post)
    elif challenge.message_id:
        reply.bot.tasks.start(reply.bot.courier.edit(challenge.venue.channel_id, challenge.message_id, post))


SUBJECT = Subject(
    [challenge],
    {
        "accept-challenge": accept_challenge,
        "decline-challenge": decline_challenge,
        "cancel-challenge": cancel_challenge,
        "rematch": rematch,
        "computer": choose_level,
    },
)
