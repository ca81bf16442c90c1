"""The demo while it runs: the work that goes on by itself, and skipping ahead."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

import simcord

from bot.chat.messages import routes
from bot.chat.transport.history import targets_on
from bot.chat.transport.tasks import cancel_all
from bot.club.context import Roller
from bot.club.play import seats
from bot.club.study.analyst import Analyst
from bot.demo.errors import PageRefusal
from bot.demo.live import Live
from bot.demo.regulars import Regulars
from bot.demo.stage import LONGEST_STEP_SECONDS, READING_SECONDS, Room, Stage, open_stage, text_of
from bot.demo.wording.speech import Speech
from bot.model.homes import Server
from bot.model.players import Member
from engine import dice
from engine.text import say

logger = logging.getLogger(__name__)

_REGULARS_REST_SECONDS = 0.2
_ANALYSIS_REST_SECONDS = 1
_BUSY_SECONDS = 5
_WATCHED_SECONDS = 2
"""How long a place counts as watched after a page has left it: time for a regular to read what was done there."""


class Demo:
    def __init__(self, stage: Stage, *, welcomes: bool) -> None:
        self.stage = stage
        self.live = Live(stage)
        self.speech = Speech(self.live, welcomes=welcomes)
        self._regulars = Regulars(self.live)
        self._regulars_turn = asyncio.Lock()
        self._watched: list[int] = []

    @contextmanager
    def watching(self, place: Room) -> Iterator[None]:
        self._watched.append(place.id)
        try:
            yield
        finally:
            asyncio.get_running_loop().call_later(_WATCHED_SECONDS, self._watched.remove, place.id)

    async def let_regulars_act(self) -> None:
        """Until none has anything to do just now."""
        has_acted = True
        while has_acted:
            async with self._regulars_turn:
                has_acted = await self._regulars_act()

    async def skip(self, seconds: float, member: simcord.MemberActor) -> bool:
        """Live through that time quickly. False if it stopped early, because `member` is wanted."""
        if not await self.live.is_free_within(_BUSY_SECONDS):
            raise PageRefusal(say("The bot is still at work. Skip ahead when it has finished."))
        async with self._regulars_turn:
            until, calls = self.stage.now + seconds, await self._calls_on(member)
            while self.stage.now < until:
                await self.live.jump(READING_SECONDS)
                if not await self._regulars_act():
                    await self.live.jump(max(min(until - self.stage.now, LONGEST_STEP_SECONDS), 0))
                if await self._calls_on(member) - calls:
                    return False
        return True

    async def _regulars_act(self) -> bool:
        with suppress(simcord.SetupError):  # The button went away as they reached for it.
            return await self._regulars.act(self._watched)
        return False

    async def _calls_on(self, member: simcord.MemberActor) -> set[int]:
        """The messages that call them to check in, and those that began their matches."""
        theirs = await seats.all_of(self.stage.bot.club, Member(Server(member.guild.id), member.id, member.name))
        return self._calls_to_check_in(member) | {seat.record.start.message_id for seat in theirs if seat.record.start}

    def _calls_to_check_in(self, member: simcord.MemberActor) -> set[int]:
        return {
            message.id
            for message in self.live.history(self.stage.channel)
            if any(map(routes.CHECK_IN.fits, targets_on(message))) and member.mention in text_of(message)
        }


@asynccontextmanager
async def running_demo(
    *, roll: Roller = dice.roll, analysing: bool = True, regulars_wait: bool = False, welcomes: bool = False
) -> AsyncIterator[Demo]:
    """Regulars who wait act only in `Demo.let_regulars_act` and `Demo.skip`, however much real time passes."""
    async with open_stage(roll) as stage:
        demo = Demo(stage, welcomes=welcomes)
        # Apart from the bot's own work, for which skipping ahead waits.
        analyst = Analyst(stage.bot.club, enabled=analysing)
        tasks = [
            asyncio.create_task(demo.live.keep_time()),
            asyncio.create_task(_repeat(analyst.catch_up, _ANALYSIS_REST_SECONDS)),
        ]
        if not regulars_wait:
            tasks.append(asyncio.create_task(_repeat(demo.let_regulars_act, _REGULARS_REST_SECONDS)))
        try:
            yield demo
        finally:
            await cancel_all(tasks)


async def _repeat(work: Callable[[], Awaitable[None]], rest_seconds: float) -> None:
    while True:
        try:
            await work()
        except Exception:
            logger.exception("%s failed, and will run again", work.__name__)
        await asyncio.sleep(rest_seconds)
