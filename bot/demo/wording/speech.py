"""The one language of a running demo: that of its page, of its members' Discord, and of its server."""

import asyncio
from collections.abc import Sequence
from functools import partial

import discord

from bot.chat.messages.play.challenge import offer
from bot.chat.transport.outgoing.payloads import edit_arguments, send_arguments
from bot.chat.transport.outgoing.wording import in_words
from bot.demo.live import Live
from bot.demo.wording.welcome import welcome
from bot.language.spoken import ENGLISH, code_for, first_spoken
from bot.store.tables import challenges


class Speech:
    def __init__(self, live: Live, *, welcomes: bool) -> None:
        """The opening scene waits for the first visitor, whose language it is in."""
        self.language = ENGLISH
        self._live, self._stage = live, live.stage
        self._welcomes = welcomes
        self._welcome: discord.Message | None = None
        self._has_begun = False
        self._changing = asyncio.Lock()

    async def begin(self, wanted: Sequence[str]) -> None:
        """In the first of a browser's languages that the bot speaks. A later visitor finds the demo as it is."""
        await asyncio.shield(self._change(wanted, only_first=True))

    async def change(self, code: str) -> None:
        await asyncio.shield(self._change([code], only_first=False))

    async def _change(self, wanted: Sequence[str], *, only_first: bool) -> None:
        """It is shielded, since a page that is closed meanwhile would leave the scene half set."""
        async with self._changing:
            if only_first and self._has_begun:
                return
            self._has_begun, self.language = True, first_spoken(*wanted)
            stage, locale = self._stage, _discord_locale(self.language.code)
            for member in *stage.members, *stage.regulars:
                stage.chats.set_user_locale(member, locale)
            await self._live.perform(partial(stage.chats.set_server_locale, stage.guild, locale))
            if self._welcome:
                await self._reword_scene(self._welcome)
            elif self._welcomes:
                await self._set_scene()

    async def _set_scene(self) -> None:
        stage = self._stage
        channel = stage.bot.get_partial_messageable(stage.channel.id)
        self._welcome = await channel.send(**send_arguments(in_words(welcome(), self.language)))
        challenger, opponent = stage.organisers
        await self._live.perform(partial(challenger.slash, stage.channel, "challenge", opponent=opponent))

    async def _reword_scene(self, greeting: discord.Message) -> None:
        """The bot leaves what it has posted as it is, but a newcomer who could not read the scene needs it again."""
        stage = self._stage
        posts = {greeting.id: welcome()}
        for challenge in await challenges.open_in(stage.bot.club.db, stage.channel.id, stage.now):
            if challenge.message_id and challenge.opponent:
                posts[challenge.message_id] = offer(challenge)
        channel = stage.bot.get_partial_messageable(stage.channel.id)
        for message_id, post in posts.items():
            await channel.get_partial_message(message_id).edit(**edit_arguments(in_words(post, self.language)))


def _discord_locale(code: str) -> str:
    """English for a language that Discord itself lacks."""
    return next(
        (each for each in discord.Locale if code_for(each.value) == code), discord.Locale.american_english
    ).value
