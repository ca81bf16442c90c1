"""The answer to one interaction: as a response while none is given, and after that by its token."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from functools import partial
from typing import Any

import discord

from bot.chat.transport.failures import DISCORD_ERRORS
from bot.chat.transport.fallbacks import with_fallbacks
from bot.chat.transport.payloads import edit_arguments, send_arguments
from bot.chat.transport.post import Post


class Reply:
    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self.interaction = interaction
        self.guild_id = interaction.guild_id or 0
        self.channel_id = interaction.channel_id or 0
        self.clicked = interaction.message
        """The message whose button was pressed; None for a command."""
        self._first_response = asyncio.Lock()
        self._is_answered = False

    async def send(self, post: Post, *, private: bool = False) -> int:
        """Post a new message, and return its id."""
        message_id = await with_fallbacks(post, partial(self._send, private=private))
        self._is_answered = True
        return message_id

    async def whisper(self, post: Post | str) -> int:
        return await self.send(Post(post) if isinstance(post, str) else post, private=True)

    async def edit(self, post: Post) -> None:
        """Redraw the message whose button was pressed."""
        await with_fallbacks(post, self._edit)
        self._is_answered = True

    async def edit_sent(self, message_id: int, post: Post) -> None:
        """Redraw a message that this reply sent."""
        await self.interaction.followup.edit_message(message_id, **edit_arguments(post))

    async def close_prompt(self, text: str) -> None:
        """If a private message's button was pressed, replace that message: its question is settled."""
        if self.clicked and self.clicked.flags.ephemeral:
            with suppress(*DISCORD_ERRORS):
                await self.edit(Post(text))

    async def confirm(self, text: str) -> None:
        """Say this privately, unless the member has had an answer already."""
        if not self._is_answered:
            with suppress(*DISCORD_ERRORS):
                await self.whisper(text)

    async def acknowledge(self, text: str) -> None:
        """The same for a command; a button needs no words."""
        await (self.hold() if self.clicked else self.confirm(text))

    async def hold(self) -> None:
        """Respond if nothing has yet. Never by "thinking", since the message that ends it pings nobody."""
        async with self._first_response:
            if self.interaction.response.is_done():
                return
            with suppress(*DISCORD_ERRORS):
                if self.clicked:
                    await self.interaction.response.defer()
                else:
                    await self.interaction.response.send_message("One moment…", ephemeral=True)

    async def _send(self, post: Post, *, private: bool) -> int:
        async with self._first_response:
            if not self.interaction.response.is_done():
                response = await self.interaction.response.send_message(**send_arguments(post), ephemeral=private)
                return response.message_id or (await self.interaction.original_response()).id
        return (await self.interaction.followup.send(**send_arguments(post), ephemeral=private, wait=True)).id

    async def _edit(self, post: Post) -> None:
        arguments = edit_arguments(post, was_layout=bool(self.clicked and self.clicked.flags.components_v2))
        async with self._first_response:
            if not self.interaction.response.is_done():
                await self.interaction.response.edit_message(**arguments)
                return
        await self.interaction.edit_original_response(**arguments)
