"""Keeping the bot running, as a host's supervisor would, and noting how each of its lives went."""

import asyncio
import signal
from pathlib import Path

from harness.hosting import errors_in, launched
from harness.loopback.server import Discord
from harness.process import Process
from harness.storm.plan import Plan
from harness.storm.waiting import within

_RESTART_SECONDS = 0.5


class Host:
    def __init__(self, discord: Discord, folder: Path, plan: Plan) -> None:
        self.errors: list[str] = []
        self.kills = 0
        self.failed_starts = 0
        """A bot whose login fails may give up, and leave the next try to its supervisor."""
        self._discord, self._folder, self._plan = discord, folder, plan
        self._connected = asyncio.Event()
        self._bot: Process | None = None
        self._sent: int | None = None

    async def run(self) -> None:
        """Until `stop` has ended the bot, or this is cancelled."""
        settings = {"BACKGAMMON_BACKGROUND_ANALYSIS": "off", "LOOPBACK_HURRY": "1" if self._plan.hurried else ""}
        while self._sent != signal.SIGTERM:
            self._sent = None
            self._discord.gateway.ready.clear()
            async with launched(self._discord, self._folder, module=self._plan.module, **settings) as bot:
                await self._watch(bot)
            await asyncio.sleep(_RESTART_SECONDS)

    async def until_connected(self) -> bool:
        return await within(self._plan.patience_seconds, self._connected.wait())

    def kill(self) -> None:
        if self._bot:
            self.kills += 1
            self._signal(self._bot, signal.SIGKILL)

    async def stop(self) -> None:
        if not (bot := self._bot):
            self.errors.append("the bot was not running at the end")
            return
        self._signal(bot, signal.SIGTERM)
        if not await within(self._plan.patience_seconds, bot.ended()):
            self.errors.append("the bot ignored SIGTERM")
            bot.signal(signal.SIGKILL)
        elif status := await bot.exit_status():
            self.errors.append(f"SIGTERM ended the bot with status {status}")

    def _signal(self, bot: Process, number: int) -> None:
        self._sent, self._bot = number, None
        self._connected.clear()
        bot.signal(number)

    async def _watch(self, bot: Process) -> None:
        ready = self._discord.gateway.ready
        waits = [asyncio.create_task(each) for each in (ready.wait(), bot.ended())]
        try:
            done, _ = await asyncio.wait(waits, timeout=self._plan.patience_seconds, return_when="FIRST_COMPLETED")
        finally:
            for each in waits:
                each.cancel()
        if not ready.is_set():
            self.failed_starts += 1
            if not done:
                self.errors.append("a start hung")
            return
        self._bot = bot
        self._connected.set()
        try:
            await bot.ended()
        finally:
            self._bot = None
            self._connected.clear()
            self.errors += errors_in(bot.output)
        if not self._sent:
            self.errors.append(f"the bot ended by itself: {bot.output[-200:]}")
