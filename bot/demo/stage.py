"""A simulated server with the real bot in it, and reading what the bot posts there."""

from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import discord
import simcord

from bot.app import create_bot
from bot.chat.client import BackgammonBot
from bot.settings import Settings


@dataclass(frozen=True)
class Stage:
    env: simcord.Env
    bot: BackgammonBot
    channel: simcord.ChannelHandle
    members: tuple[simcord.MemberActor, simcord.MemberActor]


@asynccontextmanager
async def open_stage(*, analysing: bool = True) -> AsyncIterator[Stage]:
    with TemporaryDirectory(prefix="backgammon-demo-") as folder:
        bot = create_bot(Settings(database=Path(folder) / "demo.db", background_analysis=analysing))
        try:
            async with simcord.run(bot, settle_timeout=60) as env:
                guild = env.create_guild("Backgammon Club")
                first, second = (guild.add_member(env.create_user(name)) for name in ("Player 1", "Player 2"))
                channel = guild.create_text_channel("backgammon")
                await env.settle()
                yield Stage(env, bot, channel, (first, second))
        finally:
            await bot.stop_work()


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
