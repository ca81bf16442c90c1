"""Work that falls due with nobody asking. It is found from stored state, so a restart loses none."""

import asyncio
import logging
from collections.abc import Sequence

from bot.chat.jobs.job import Job
from bot.chat.jobs.uptime import Uptime
from bot.chat.transport.tasks import Tasks
from bot.club.context import Club
from bot.club.play import pauses
from bot.model.errors import StoreError

logger = logging.getLogger(__name__)


class Sweep:
    def __init__(self, club: Club, tasks: Tasks, uptime: Uptime, jobs: Sequence[Job]) -> None:
        """The jobs run in this order."""
        self._club = club
        self._tasks = tasks
        self._uptime = uptime
        self._jobs = jobs
        self._lock = asyncio.Lock()
        self._hastenings_due = 1
        """Of the retries that an outage put off. An earlier process may have met one."""

    async def run(self) -> None:
        self._tasks.adopt_current()
        async with self._lock:
            for job in self._jobs if await self._settle_time() else ():
                try:
                    await job.run()
                except Exception:
                    logger.exception("looking for work failed, and will run again: %s", job.name)

    async def _settle_time(self) -> bool:
        """Whether the jobs can go ahead: a shard is connected, and the database can be written."""
        try:
            await self._uptime.check_api()
            is_connected = await self._uptime.report()
            if self._uptime.is_api_down:
                self._hastenings_due = 2  # A request that hangs as Discord returns fails only after the first.
            elif not is_connected:
                self._hastenings_due = max(self._hastenings_due, 1)
            elif self._hastenings_due:
                await pauses.discord_returned(self._club)
                for job in self._jobs:
                    job.hasten()
                self._hastenings_due -= 1
        except StoreError as error:
            # A post that cannot be recorded would be posted again at every sweep.
            logger.warning("the database cannot be written, so overdue work waits: %s", error)
            return False
        except Exception:
            logger.exception("settling the time failed, and will run again")
            return False
        return is_connected
