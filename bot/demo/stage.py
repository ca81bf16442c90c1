"""A simulated server with the real bot in it, and reading what the bot posts there."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import discord
import simcord

from bot.app import create_bot
from bot.chat.client import BackgammonBot
from bot.club.study.analyst import Analyst
from bot.settings import Settings

_CLUB_SIZE = 6
_ORGANISING = discord.Permissions(manage_guild=True, manage_events=True, manage_roles=True)
_ANALYSIS_REST_SECONDS = 1


@dataclass(frozen=True)
class Stage:
    env: simcord.Env
    bot: BackgammonBot
    guild: simcord.GuildHandle
    channel: simcord.ChannelHandle
    members: tuple[simcord.MemberActor, simcord.MemberActor]
    """Organisers, whom the visitor plays by hand."""
    regulars: tuple[simcord.MemberActor, ...]

    @property
    def places(self) -> list[simcord.ChannelHandle]:
        """The channel, then its threads from the oldest."""
        return [self.channel, *self.channel.threads]

    def place(self, channel_id: int) -> simcord.ChannelHandle:
        """The channel stands in for a thread that is gone."""
        return next((each for each in self.places if each.id == channel_id), self.channel)


@asynccontextmanager
async def open_stage(*, analysing: bool = True) -> AsyncIterator[Stage]:
    with TemporaryDirectory(prefix="backgammon-demo-") as folder:
        bot = create_bot(Settings(database=Path(folder) / "demo.db", background_analysis=False))
        try:
            async with simcord.run(bot, settle_timeout=60) as env, _analysis(Analyst(bot.club, enabled=analysing)):
                guild = env.create_guild("Backgammon Club")
                organiser = guild.create_role("Organiser", permissions=_ORGANISING)
                guild.create_role("Champion")  # Made last and so the lowest, which lets an organiser choose it.
                users = [env.create_user(f"Player {number}") for number in range(1, _CLUB_SIZE + 1)]
                first, second = (guild.add_member(each, roles=[organiser]) for each in users[:2])
                regulars = tuple(guild.add_member(each) for each in users[2:])
                channel = guild.create_text_channel("backgammon")
                await env.settle()
                yield Stage(env, bot, guild, channel, (first, second), regulars)
        finally:
            await bot.stop_work()


@asynccontextmanager
async def _analysis(analyst: Analyst) -> AsyncIterator[None]:
    """simcord finishes a tap only when all of the bot's own tasks have, so analysis in one would hold up the page."""

    async def keep_up() -> None:
        while True:
            await analyst.catch_up()
            await asyncio.sleep(_ANALYSIS_REST_SECONDS)

    task = asyncio.create_task(keep_up())
    try:
        yield
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task


def text_of(message: discord.Message) -> str:
    parts = [each.content for each in _walk(message.components) if isinstance(each, discord.TextDisplay)]
    return "\n".join(filter(None, [message.content, *parts]))


def buttons_of(message: discord.Message) -> list[discord.Button]:
    return [each for each in _walk(message.components) if isinstance(each, discord.Button)]


def menus_of(message: discord.Message) -> list[discord.SelectMenu]:
    return [each for each in _walk(message.components) if isinstance(each, discord.SelectMenu)]


def _walk(components: Iterable[Any]) -> Iterator[Any]:
    for component in components:
        yield component
        yield from _walk(getattr(component, "children", ()))
