"""The answer to one interaction: always given, given once, and given in time."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from functools import partial, wraps
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, cast

import discord

from bot.chat.delivery import deliver
from bot.chat.failures import DISCORD_ERRORS, describe, is_our_fault
from bot.chat.messages.board import style_of
from bot.chat.messages.words import channel_list, sentence
from bot.chat.post import Post, edit_arguments, send_arguments
from bot.club.errors import Refusal, WrongChannel
from bot.club.servers import members
from bot.coach.errors import CoachError
from bot.model.errors import StoreError
from bot.model.players import Member
from bot.render.board.scene import BoardStyle
from engine.errors import BackgammonError

if TYPE_CHECKING:
    from bot.chat.client import BackgammonBot

logger = logging.getLogger(__name__)
P = ParamSpec("P")

_PATIENCE_SECONDS = 1
"""Discord allows three seconds for the first response. Work that takes longer than this is acknowledged."""


class Reply:
    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self.interaction = interaction
        self.bot = cast("BackgammonBot", interaction.client)
        self.club = self.bot.club
        self.channel_id = interaction.channel_id or 0
        self.member = Member(interaction.guild_id or 0, interaction.user.id, interaction.user.display_name)
        self.clicked = interaction.message
        """The message whose button was pressed; None for a command."""
        self.route_name = ""
        """Which button or menu that was."""
        self._first_response = asyncio.Lock()
        self._is_answered = False

    async def send(self, post: Post, *, private: bool = False) -> int:
        """Post a new message, and return its id."""
        message_id = await deliver(post, partial(self._send, private=private))
        self._is_answered = True
        return message_id

    async def whisper(self, post: Post | str) -> int:
        return await self.send(Post(post) if isinstance(post, str) else post, private=True)

    async def edit(self, post: Post) -> None:
        """Redraw the message whose button was pressed."""
        await deliver(post, self._edit)
        self._is_answered = True

    def member_for(self, user: discord.abc.User | None) -> Member:
        """The member that an option names, or else the caller."""
        return Member(self.member.guild_id, user.id, user.display_name) if user else self.member

    async def board_style(self) -> BoardStyle:
        return style_of(await members.preferences_of(self.club, self.member))

    def refuse_if_stopping(self) -> None:
        if self.bot.tasks.is_stopping:
            raise Refusal("I am shutting down, so nothing was changed. Try again when I am back; clocks wait for me.")

    def count_as_heavy(self) -> None:
        """Refuse if the member has asked for too much costly work this minute."""
        self.bot.throttle.spend(self.member.user_id)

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


@asynccontextmanager
async def answering(interaction: discord.Interaction[Any]) -> AsyncIterator[Reply]:
    """The one place where refusals and faults become private replies."""
    reply = Reply(interaction)
    reply.bot.tasks.adopt_current()
    late = asyncio.get_running_loop().call_later(_PATIENCE_SECONDS, lambda: reply.bot.tasks.start(reply.hold()))
    try:
        yield reply
        await reply.acknowledge("Done.")
    except Exception as error:
        with suppress(*DISCORD_ERRORS):
            await reply.whisper(_explain(error, reply))
    finally:
        late.cancel()


def answered(
    handler: Callable[Concatenate[Reply, P], Coroutine[Any, Any, None]],
) -> Callable[Concatenate[discord.Interaction[Any], P], Coroutine[Any, Any, None]]:
    """Let a slash command take a Reply in place of its interaction."""

    @wraps(handler)
    async def command(interaction: discord.Interaction[Any], /, *args: P.args, **options: P.kwargs) -> None:
        async with answering(interaction) as reply:
            reply.refuse_if_stopping()
            if not interaction.guild_id:
                raise Refusal("Backgammon is played in a server's channels, not in direct messages.")
            await handler(reply, *args, **options)

    return command


def _explain(error: Exception, reply: Reply) -> str:
    if isinstance(error, WrongChannel):
        return f"In this server, backgammon is played in {channel_list(error.allowed)}."
    if isinstance(error, Refusal | CoachError):
        return str(error)
    if isinstance(error, BackgammonError):
        return sentence(str(error))
    if isinstance(error, StoreError):
        logger.error("channel %d: the database failed: %s", reply.channel_id, error)
        return "I cannot use my database just now. Try again shortly; `/board` shows where your match stands."
    if isinstance(error, DISCORD_ERRORS) and not is_our_fault(error):
        logger.warning("channel %d: a reply failed (%s)", reply.channel_id, describe(error))
        return "Discord did not take my answer. Try again; `/board` shows where your match stands."
    logger.error("unexpected error in channel %d", reply.channel_id, exc_info=error)
    return "Something went wrong on my side, and it has been logged. `/board` shows where your match stands."
