"""A simulated server and some private chats with the real bot in them, and reading what the bot posts there."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord

from bot.app import create_bot
from bot.chat.client import BackgammonBot
from bot.chat.timing import Timing
from bot.chat.transport.history import parts_of
from bot.chat.transport.post import unsigned
from bot.club.context import Roller
from bot.demo.chats import Chat, Chats
from bot.settings import Settings
from engine import dice

Room = simcord.ChannelHandle | Chat
"""Wherever a member can read and type."""

READING_SECONDS = 1
"""A simulated member leaves a message this long before pressing its button, which would else be a double tap."""
LONGEST_STEP_SECONDS = 5 * 60
"""The clock can jump this far between two sweeps without the bot taking it for an outage."""

_ORGANISERS, _BY_HAND, _CLUB_SIZE = 2, 3, 8
_ORGANISING = discord.Permissions(manage_guild=True, manage_events=True, manage_roles=True)
# simcord would run the bot's own timer once for every ten seconds that are skipped, so `Live` sets off the sweeps.
_TIMING = Timing(sweep_seconds=100 * 365 * 24 * 3600, stall_seconds=2 * LONGEST_STEP_SECONDS)


@dataclass(frozen=True)
class Stage:
    env: simcord.Env
    bot: BackgammonBot
    guild: simcord.GuildHandle
    channel: simcord.ChannelHandle
    organisers: tuple[simcord.MemberActor, ...]
    members: tuple[simcord.MemberActor, ...]
    """Those whom the visitor plays by hand: the organisers, then an ordinary member."""
    regulars: tuple[simcord.MemberActor, ...]
    chats: Chats
    friends: Chat
    """A group DM of the visitor's members."""

    @property
    def installer(self) -> simcord.MemberActor:
        """The only one who has added the app to their account."""
        return next(each for each in self.members if each.id in self.chats.installers)

    @property
    def now(self) -> float:
        return self.env.now().timestamp()

    @property
    def places(self) -> list[simcord.ChannelHandle]:
        """The channel, then its threads from the oldest."""
        return [self.channel, *self.channel.threads]

    def place(self, channel_id: int) -> simcord.ChannelHandle:
        """The channel stands in for a thread that is gone."""
        return next((each for each in self.places if each.id == channel_id), self.channel)

    def rooms_of(self, member: simcord.MemberActor) -> list[Room]:
        """The server's places, their DM with the bot, and the friends' chat."""
        return [*self.places, self.chats.with_bot(member), self.friends]

    def room(self, member: simcord.MemberActor, channel_id: int | None) -> Room:
        """Their own DM stands in for another member's, and the channel for anything else that they cannot open."""
        is_direct = any(self.chats.with_bot(each).id == channel_id for each in self.members)
        fallback = self.chats.with_bot(member) if is_direct else self.channel
        return next((each for each in self.rooms_of(member) if each.id == channel_id), fallback)


@asynccontextmanager
async def open_stage(roll: Roller = dice.roll) -> AsyncIterator[Stage]:
    """Its clock starts at the real time, and stands still unless it is moved."""
    with TemporaryDirectory(prefix="backgammon-demo-") as folder:
        bot = create_bot(
            Settings(database=Path(folder) / "demo.db", background_analysis=False), roll=roll, timing=_TIMING
        )
        # simcord's calendar has a fixed first day. An idle client waits out the time since, which the bot never sees.
        idle = discord.Client(intents=discord.Intents(guilds=True))
        async with simcord.run(idle, settle_timeout=60, check_errors=False) as env:
            try:
                await env.advance_time(max(time.time() - env.now().timestamp(), 0))
                chats = Chats.of(env)
                await env.restart_bot(bot)
                yield await _furnish(env, bot, chats)
            finally:
                await bot.stop_work()


async def _furnish(env: simcord.Env, bot: BackgammonBot, chats: Chats) -> Stage:
    assert bot.user
    await bot.user.edit(username="Backgammon")
    guild = env.create_guild("Backgammon Club")
    organiser = guild.create_role("Organiser", permissions=_ORGANISING)
    guild.create_role("Champion")  # Made last and so the lowest, which lets an organiser choose it.
    club = tuple(
        guild.add_member(env.create_user(f"Player {number}"), roles=[organiser] * (number <= _ORGANISERS))
        for number in range(1, _CLUB_SIZE + 1)
    )
    channel = guild.create_text_channel("backgammon")
    members, regulars = club[:_BY_HAND], club[_BY_HAND:]
    chats.installers.add(members[0].id)
    friends = chats.between(*members, name="Friends")
    await env.settle()
    return Stage(env, bot, guild, channel, club[:_ORGANISERS], members, regulars, chats, friends)


def text_of(message: discord.Message) -> str:
    parts = [each.content for each in parts_of(message.components) if isinstance(each, discord.TextDisplay)]
    return unsigned("\n".join(filter(None, [message.content, *parts])))


def buttons_of(message: discord.Message) -> list[discord.Button]:
    return [each for each in parts_of(message.components) if isinstance(each, discord.Button)]


def menus_of(message: discord.Message) -> list[discord.SelectMenu]:
    return [each for each in parts_of(message.components) if isinstance(each, discord.SelectMenu)]
