"""Trying, in one channel, everything that the bot depends on."""

import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial

import discord

from bot.chat.commands.club.admin import GROUP, require_manager
from bot.chat.commands.handlers import slash
from bot.chat.commands.venues import here, is_shut_out, missing_here, thread_channel
from bot.chat.messages import errors
from bot.chat.messages.club import check as messages
from bot.chat.messages.club.check import Finding, Trial
from bot.chat.transport.channels import Channels
from bot.chat.transport.failures import DISCORD_ERRORS
from bot.chat.transport.history import History
from bot.chat.transport.reply import Reply
from bot.chat.transport.sender import Sender
from bot.model.homes import Server
from engine.text import Words, say


class _Failed(Exception):
    """Discord answered, but not as it should."""


@dataclass
class _Run:
    findings: list[Finding] = field(default_factory=list)
    obstacles: list[Words] = field(default_factory=list)
    remarks: list[Words] = field(default_factory=list)
    removals: list[Callable[[], Awaitable[None]]] = field(default_factory=list)
    board_id: int | None = None
    thread: discord.Thread | None = None

    @asynccontextmanager
    async def trying(self, trial: Trial) -> AsyncIterator[None]:
        began, failure = time.perf_counter(), None
        try:
            yield
        except (*DISCORD_ERRORS, _Failed) as error:
            failure = error
        self.findings.append(Finding(trial, time.perf_counter() - began, failure))


@dataclass(frozen=True)
class CheckCommands:
    sender: Sender
    channels: Channels
    history: History

    @slash(
        "check",
        say("Try everything that I need in this channel, and say how to mend what fails"),
        group=GROUP,
        heavy=True,
    )
    async def check(self, reply: Reply) -> None:
        require_manager(reply)
        run = _Run()
        async with run.trying(Trial.ANSWER):
            await reply.whisper(say("Checking. I will post a few things here, and remove them again."))
        await self._try_board(run, reply)
        if await is_shut_out(reply):
            run.obstacles.append(errors.SHUT_OUT)
        else:
            await self._try_unprompted(run, reply)
        if parent := thread_channel(reply):
            await self._try_thread(run, reply, parent.id)
        else:
            run.remarks.append(messages.NO_THREADS)
        async with run.trying(Trial.CLEAN_UP):
            for remove in run.removals:
                await remove()
        await self._remove_thread(run, reply)
        await reply.whisper(messages.report(missing_here(reply), run.obstacles, run.findings, run.remarks))

    async def _try_board(self, run: _Run, reply: Reply) -> None:
        """By the command's token, as a turn's board is posted, and redrawn after a tap."""
        board, edited = map(messages.sample_board, (say("A test post."), say("A test post, edited.")))
        reply.fallbacks.try_pictures_again(reply.channel_id)
        async with run.trying(Trial.POST):
            run.board_id = await reply.send(board)
            run.removals.append(partial(reply.delete_sent, run.board_id))
        if run.board_id:
            async with run.trying(Trial.EDIT):
                await reply.edit_sent(run.board_id, edited)
        if reply.fallbacks.is_text_only(reply.channel_id):
            run.obstacles.append(errors.UPLOADS_LIMITED)

    async def _try_unprompted(self, run: _Run, reply: Reply) -> None:
        """Through the channel, as all goes once a token has expired. Only this needs permissions."""
        channel_id, place = reply.channel_id, here(reply).place
        if run.board_id:
            async with run.trying(Trial.RETIRE):
                await self.sender.edit_in_channel(place, run.board_id, messages.retired())
            async with run.trying(Trial.HISTORY):
                if run.board_id not in [each.id for each in await self.history.recent(channel_id)]:
                    raise _Failed
        reminder = messages.reminder(reply.interaction.user.id)
        async with run.trying(Trial.PING):
            run.removals.append(partial(self.sender.delete, channel_id, await self.sender.announce(place, reminder)))

    async def _try_thread(self, run: _Run, reply: Reply, parent_id: int) -> None:
        name = (await reply.public_language()).word(messages.THREAD_NAME)
        async with run.trying(Trial.THREAD):
            run.thread = await self.channels.open_thread(parent_id, name)
            if not run.thread:
                raise _Failed
            await self.sender.announce(Server(reply.guild_id).place(run.thread.id), messages.in_thread())

    async def _remove_thread(self, run: _Run, reply: Reply) -> None:
        """Deleting it takes a permission that the bot has no other use for, so it may only be archived."""
        if not (thread := run.thread):
            return
        may_delete = reply.interaction.app_permissions.manage_threads
        async with run.trying(Trial.CLOSE_THREAD):
            await self.channels.close_thread(thread, delete=may_delete)
            for each in await self.history.recent(thread.parent_id):
                if each.opens_thread == thread.id:
                    await self.sender.delete(thread.parent_id, each.id)
        if not may_delete:
            run.remarks.append(messages.THREAD_IS_LEFT)
