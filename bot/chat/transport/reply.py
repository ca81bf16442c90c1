"""The answer to one interaction: as a response while none is given, and after that by its token."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import discord

from bot.chat.transport.connection.requests import UPLINK_BYTES_A_SECOND, Requests
from bot.chat.transport.failures import DISCORD_ERRORS, may_have_worked
from bot.chat.transport.origins import OutsideServer, channel_of, is_forced_private, server_of
from bot.chat.transport.outgoing.fallbacks import Fallbacks
from bot.chat.transport.outgoing.payloads import edit_arguments, send_arguments
from bot.chat.transport.outgoing.readers import Destination, Readers
from bot.chat.transport.outgoing.wording import Worded, worded
from bot.chat.transport.post import Post
from bot.language.catalogue import Catalogue
from bot.language.spoken import first_spoken
from engine.text import Language, Text, Words, say

_WAIT = say("One moment…")
_LOOKUP_SECONDS = 0.1
_Response = discord.InteractionCallbackResponse[Any] | None


class Reply:
    def __init__(
        self, interaction: discord.Interaction[Any], requests: Requests, fallbacks: Fallbacks, readers: Readers
    ) -> None:
        self._readers = readers
        self.requests = requests
        self.fallbacks = fallbacks
        self.interaction = interaction
        self.channel_id = channel_of(interaction)
        self.is_forced_private = is_forced_private(interaction)
        self.clicked = interaction.message
        """The message whose button was pressed; None for a command."""
        self.is_hasty = False
        """The button was pressed before it can have been read, as by the second half of a double tap."""
        self.answers: Sequence[tuple[object, object]] = ()
        """Each question that the member has answered on the way here, with its answer."""
        self.afterword: Words = ""
        """To be said privately, once the handler has succeeded."""
        self._responding = asyncio.Lock()
        self._has_responded = self._is_unsure = False
        self._is_answered = self._has_sent_response = False
        self._languages: dict[int, Language] = {}
        """Of the messages that it has sent."""

    async def private_language(self) -> Catalogue:
        return await self._readers.in_private(self.interaction)

    async def public_language(self) -> Catalogue:
        """Outside servers, what a member asks to show is in their own."""
        guild_id = server_of(self.interaction)
        return await (self._readers.in_server(guild_id) if guild_id else self.private_language())

    @property
    def guild_id(self) -> int:
        """For what needs a server that the bot is in."""
        if guild_id := server_of(self.interaction):
            return guild_id
        raise OutsideServer

    @property
    def is_on_prompt(self) -> bool:
        """Whether the button was on a message that was meant to be private. Where all are, a picture marks the rest."""
        clicked = self.clicked
        return bool(clicked and clicked.flags.ephemeral and not (self.is_forced_private and clicked.attachments))

    async def keep_clicked_editable(self) -> bool:
        """A new message as the first response would take that from the token. False if one has."""
        if self.clicked:
            await self.hold()
        return self.clicked is not None and self._has_responded and not self._has_sent_response

    async def send(self, post: Post, *, private: bool = False) -> int:
        """Post a new message, and return its id."""
        return await self.deliver(await worded(post, await self._language_of(private=private)), private=private)

    async def deliver(self, form: Worded, *, private: bool = False) -> int:
        """The same for one that is worded already."""
        if (file := form.post.file) and len(file[1]) > UPLINK_BYTES_A_SECOND:
            await self.hold()  # Its upload could outlast the three seconds that a first response has.
        message_id = await self.fallbacks.send(self.channel_id, form, partial(self._send, private=private))
        self._is_answered, self._languages[message_id] = True, form.language
        return message_id

    async def whisper(self, post: Post | Words) -> int:
        return await self.send(post if isinstance(post, Post) else Post(post), private=True)

    async def edit(self, post: Post, place: Destination | None = None) -> None:
        """Redraw the message whose button was pressed. That of a match or a challenge has its `place`'s language."""
        is_private = bool(self.clicked and self.clicked.flags.ephemeral)
        language = await (self._readers.at(place) if place else self._language_of(private=is_private))
        await self.fallbacks.send(self.channel_id, await worded(post, language), self._edit)
        self._is_answered = True

    async def edit_sent(self, message_id: int, post: Post) -> None:
        """Redraw a message that this reply sent."""
        webhook = self.interaction.followup

        async def edit(form: Worded) -> None:
            await self.requests.by_token(lambda: webhook.edit_message(message_id, **edit_arguments(form)))

        await self.fallbacks.send(self.channel_id, await worded(post, self._languages[message_id]), edit)

    async def delete_sent(self, message_id: int) -> None:
        await self.requests.by_token(partial(self.interaction.followup.delete_message, message_id))

    async def close_prompt(self, text: Words) -> None:
        """If a private message's button was pressed, replace that message: its question is settled."""
        if self.is_on_prompt:
            with suppress(*DISCORD_ERRORS):
                await self.edit(Post(text))

    async def conclude(self, post: Post | Words) -> None:
        """Say this privately: in the place of a private question if that led here, and otherwise anew."""
        post = post if isinstance(post, Post) else Post(post)
        await (self.edit(post) if self.is_on_prompt else self.whisper(post))

    async def confirm(self, text: Post | Text) -> None:
        """Say this privately, unless the member has had an answer already."""
        if not self._is_answered:
            with suppress(*DISCORD_ERRORS):
                await self.whisper(text)

    async def acknowledge(self, text: Text) -> None:
        """The same for a command; a button needs no words."""
        await (self.hold() if self.clicked else self.confirm(text))

    async def hold(self) -> None:
        """Respond if nothing has yet. Never by "thinking", since the message that ends it pings nobody."""
        response = self.interaction.response
        wait = None if self.clicked or self._has_responded else (await self._language_at_once()).word(_WAIT)
        with suppress(*DISCORD_ERRORS):
            await self._respond(
                response.defer if self.clicked else partial(response.send_message, wait, ephemeral=True)
            )

    async def _language_at_once(self) -> Catalogue:
        """Discord's own, if the database is too slow to say which they have chosen."""
        with suppress(TimeoutError):
            return await asyncio.wait_for(asyncio.shield(self.private_language()), _LOOKUP_SECONDS)
        return first_spoken(self.interaction.locale.value)

    async def _language_of(self, *, private: bool) -> Catalogue:
        return await (self.private_language() if private else self.public_language())

    async def _send(self, post: Worded, *, private: bool) -> int:
        response, followup = self.interaction.response, self.interaction.followup
        if message_id := await self._respond(lambda: response.send_message(**send_arguments(post), ephemeral=private)):
            self._has_sent_response = True
            return message_id
        sent = await self.requests.by_token(
            lambda: followup.send(**send_arguments(post), ephemeral=private, wait=True), once=True
        )
        return sent.id

    async def _edit(self, post: Worded) -> None:
        arguments = partial(edit_arguments, post, was_layout=bool(self.clicked and self.clicked.flags.components_v2))
        if not await self._respond(lambda: self.interaction.response.edit_message(**arguments())):
            await self.requests.by_token(lambda: self.interaction.edit_original_response(**arguments()))

    async def _respond(self, respond: Callable[[], Awaitable[_Response]]) -> int | None:
        """Give the first response, and return its message's id. None if there has been one already."""
        async with self._responding:
            if self._has_responded:
                return None
            try:
                message_id = await self._try_to(respond)
            except DISCORD_ERRORS as error:
                if self._has_responded or not may_have_worked(error):
                    raise
                message_id = await self._try_to(respond)
            self._has_responded = True
            return message_id

    async def _try_to(self, respond: Callable[[], Awaitable[_Response]]) -> int:
        try:
            response = await self.requests.by_token(respond, once=True)
        except DISCORD_ERRORS as error:
            self._is_unsure |= may_have_worked(error)
            if not self._is_unsure:
                raise
            # Until Discord says that it has no response, a second one would be a fault.
            self._has_responded = True
            try:
                return await self._original_id()
            except discord.NotFound:
                self._has_responded = False
                raise error from None
        if self.clicked and not (response and response.message_id):
            return self.clicked.id
        return (response and response.message_id) or await self._original_id()

    async def _original_id(self) -> int:
        return (await self.requests.by_token(self.interaction.original_response)).id
