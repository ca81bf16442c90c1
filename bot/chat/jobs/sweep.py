"""Work that falls due with nobody asking. It is found from stored state, so a restart loses none."""

import asyncio
import logging
from dataclasses import dataclass, field

from bot.chat.jobs.owed_work import OwedWork
from bot.chat.jobs.timeouts import Timeouts
from bot.chat.jobs.uptime import Uptime
from bot.chat.messages.play import challenge as challenge_messages
from bot.chat.transport.sender import Sender
from bot.chat.transport.tasks import Tasks
from bot.club.context import Club
from bot.club.limits import Throttle
from bot.club.play import challenges, clocks, pauses
from bot.club.servers import departures
from bot.club.study import uploads
from bot.club.tournaments import organising
from bot.model.errors import StoreError

logger = logging.getLogger(__name__)

_TIMEOUTS_A_SWEEP = 20


@dataclass(frozen=True)
class Sweep:
    club: Club
    tasks: Tasks
    uptime: Uptime
    sender: Sender
    throttle: Throttle
    timeouts: Timeouts
    owed: OwedWork
    _lock: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def run(self) -> None:
        """Requests to Discord run as tasks of their own, so that one slow channel delays no other."""
        self.tasks.adopt_current()
        async with self._lock:
            self.sender.forget_expired()
            self.throttle.forget_idle()
            if not await self._judge_clocks():
                return
            for job in (self._expire_challenges, self._tidy, self.owed.post_all, self.owed.wake_the_coach):
                try:
                    await job()
                except Exception:
                    logger.exception("%s failed, and will run again", job.__name__)

    async def _judge_clocks(self) -> bool:
        """Whether the rest can go ahead: a shard is connected, and the database can be written."""
        try:
            judged_to = await self.uptime.report()
            for shard_id, moment in judged_to.items():
                for record in (await clocks.overdue(self.club, shard_id, moment))[:_TIMEOUTS_A_SWEEP]:
                    self.tasks.start(self.timeouts.judge(record, moment))
        except StoreError as error:
            # A post that cannot be recorded would be posted again at every sweep.
            logger.warning("the database cannot be written, so overdue work waits: %s", error)
            return False
        except Exception:
            logger.exception("judging clocks failed, and will run again")
            return False
        return bool(judged_to)

    async def _expire_challenges(self) -> None:
        for challenge in await challenges.expire(self.club):
            if challenge.message_id:
                post = challenge_messages.closed(challenge, "It expired unanswered.")
                self.tasks.start(self.sender.edit(challenge.venue.channel_id, challenge.message_id, post))

    async def _tidy(self) -> None:
        await organising.end_sign_ups(self.club)
        await pauses.abort_overdue(self.club)
        await uploads.expire(self.club)
        await departures.erase_departed(self.club, self.uptime.is_in)
