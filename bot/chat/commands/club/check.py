"""Trying, in one channel, everything that the bot depends on."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

import discord

from bot.chat.commands.club.admin import GROUP, require_manager
from bot.chat.commands.handlers import slash
from bot.chat.commands.venues import missing_here
from bot.chat.messages.club import check as messages
from bot.chat.messages.club.check import Finding, Trial
from bot.chat.transport.channels import Channels
from bot.chat.transport.failures import DISCORD_ERRORS
from bot.chat.transport.history import History
from bot.chat.transport.reply import Reply
from bot.chat.transport.sender import Sender


class _Failed(Exception):
    """Discord answered, but not as it should."""


@dataclass
class _Run:
    findings: list[Finding] = field(default_factory=list)
    message_ids: list[int] = field(default_factory=list)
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
        "check", "Try everything that I need in this channel, and say how to mend what fails", group=GROUP, heavy=True
    )
    async def check(self, reply: Reply) -> None:
        require_manager(reply)
        run = _Run()
        async with run.trying(Trial.ANSWER):
            await reply.whisper("Checking. I will post a few things here, and remove them again.")
        await self._try_posts(run, reply)
        await self._try_thread(run, reply)
        async with run.trying(Trial.CLEAN_UP):
            for message_id in run.message_ids:
                await self.sender.delete(reply.channel_id, message_id)
        is_left = await self._remove_thread(run, reply)
        await reply.whisper(messages.report(missing_here(reply), run.findings, thread_is_left=is_left))

    async def _try_posts(self, run: _Run, reply: Reply) -> None:
        """Through the channel, as reminders go: answers to commands need no permissions, and so prove nothing."""
        picture = await messages.sample_board("A test post.")
        async with run.trying(Trial.POST):
            run.message_ids.append(await self.sender.announce(reply.channel_id, picture))
        for posted in run.message_ids[:1]:
            picture = await messages.sample_board("A test post, edited.")
            async with run.trying(Trial.EDIT):
                await self.sender.edit_in_channel(reply.channel_id, posted, picture)
            async with run.trying(Trial.HISTORY):
                if posted not in [each.id for each in await self.history.recent(reply.channel_id)]:
                    raise _Failed
        async with run.trying(Trial.PING):
            run.message_ids.append(
                await self.sender.announce(reply.channel_id, messages.ping(reply.interaction.user.id))
            )

    async def _try_thread(self, run: _Run, reply: Reply) -> None:
        channel = reply.interaction.channel
        home_id = channel.parent_id if isinstance(channel, discord.Thread) else reply.channel_id
        async with run.trying(Trial.THREAD):
            run.thread = await self.channels.open_thread(home_id, "Backgammon check")
            if not run.thread:
                raise _Failed
            await self.sender.announce(run.thread.id, messages.in_thread())

    async def _remove_thread(self, run: _Run, reply: Reply) -> bool:
        """Whether it remains, archived: deleting it takes a permission that the bot has no other use for."""
        if not (thread := run.thread):
            return False
        may_delete = reply.interaction.app_permissions.manage_threads
        async with run.trying(Trial.CLOSE_THREAD):
            await self.channels.close_thread(thread, delete=may_delete)
            for each in await self.history.recent(thread.parent_id):
                if each.opens_thread == thread.id:
                    await self.sender.delete(thread.parent_id, each.id)
        return not may_delete
