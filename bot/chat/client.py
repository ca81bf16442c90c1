"""The Discord client: it connects the commands, the buttons and the sweep to a club."""

from __future__ import annotations

import asyncio
import logging
from typing import Any

import discord
from discord import app_commands
from discord.ext import tasks

from bot.chat import clicks, sweeper
from bot.chat.commands import SUBJECTS
from bot.chat.computer import Computer
from bot.chat.courier import Courier
from bot.chat.gateway import GatewayClient
from bot.chat.notices import Notices
from bot.chat.publisher import Publisher
from bot.chat.reply import Reply, answering
from bot.chat.timing import Timing
from bot.chat.venues import PERMISSIONS
from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.limits import Throttle
from bot.club.play import boards
from bot.club.study.analyst import Analyst
from bot.model.matches import MatchRecord

logger = logging.getLogger(__name__)

_SHUTDOWN_GRACE_SECONDS = 5


def discord_now() -> float:
    """The wall clock as discord.py reads it, which a simulated Discord can move."""
    return discord.utils.utcnow().timestamp()


class _Tree(app_commands.CommandTree[Any]):
    async def on_error(self, interaction: discord.Interaction[Any], error: app_commands.AppCommandError) -> None:
        """Handlers answer their own errors, so this sees only commands that never reached one."""
        logger.warning("a command could not be dispatched: %s", type(error).__name__)
        async with answering(interaction):
            raise Refusal("I could not read that command. Check its options, or reload Discord and try again.")


class BackgammonBot(GatewayClient):
    def __init__(self, club: Club, analyst: Analyst, timing: Timing) -> None:
        super().__init__(club)
        self._sweep.change_interval(seconds=timing.sweep_seconds)
        self.courier = Courier(self, club.now)
        self.publisher = Publisher(self, club, self.courier)
        self.computer = Computer(club, self.publisher, self.courier)
        self.notices = Notices(club, self.courier)
        self.analyst = analyst
        self.throttle = Throttle(club.now)
        self._sweeping = asyncio.Lock()
        self.tree = _Tree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self._buttons: dict[str, clicks.Handler] = {}
        for subject in SUBJECTS:
            self._buttons |= subject.buttons
            for command in subject.commands:
                self.tree.add_command(command)

    async def setup_hook(self) -> None:
        await self.club.db.open()
        # Before any move can arrive, so that the time the bot was down is already given back.
        await self.uptime.report()
        if 0 in self.club.shards.ids:  # Commands are global, so one process is enough.
            # In the background, because a rate-limited sync would otherwise hold up every match.
            self.tasks.start(self.tree.sync())
        self._sweep.start()
        scopes = ("bot", "applications.commands")
        link = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS, scopes=scopes)
        logger.info("Invite the bot to a server: %s", link)

    async def on_interaction(self, interaction: discord.Interaction[Any]) -> None:
        if interaction.type is discord.InteractionType.component:
            await clicks.dispatch(interaction, self._buttons)

    async def on_shard_ready(self, shard_id: int) -> None:
        await super().on_shard_ready(shard_id)
        self.tasks.start(self._sweep())

    async def follow(self, match_id: int, reply: Reply | None = None, *, again: bool = False) -> MatchRecord:
        """After any change to a match: post it, then set off whatever that makes due."""
        record = await self.publisher.publish(match_id, reply, again=again)
        self.tasks.start(self._carry_on(record))
        return record

    def post_owed(self) -> None:
        """After a change that reaches beyond one match: post it now, not at the next sweep."""
        self.tasks.start(sweeper.post_owed(self))

    async def _carry_on(self, record: MatchRecord) -> None:
        if record.tournament_id and record.state.is_over:
            # While its own last board is still owed, that would come straight back here.
            if await boards.is_posted(self.club, record.id):
                await sweeper.post_owed(self)
        elif record.tournament_id:
            await self.notices.post_tournament(record.tournament_id)
        if record.computer_due:
            await self.computer.play(record.id)
        await self.analyst.catch_up()

    async def close(self) -> None:
        await self.stop_work()
        await super().close()

    async def stop_work(self) -> None:
        """Finish what is in flight and close the database."""
        self._sweep.cancel()
        self.analyst.stop()
        await self.tasks.finish(_SHUTDOWN_GRACE_SECONDS)
        await self.club.coach.close()
        await self.club.db.close()

    @tasks.loop(seconds=sweeper.INTERVAL_SECONDS)
    async def _sweep(self) -> None:
        self.tasks.adopt_current()
        async with self._sweeping:
            await sweeper.sweep(self)
