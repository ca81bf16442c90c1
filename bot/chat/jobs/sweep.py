"""Work that falls due with nobody asking. It is found from stored state, so a restart loses none."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from functools import partial

from bot.chat.jobs.backlog import Backlog
from bot.chat.jobs.cleaner import Cleaner
from bot.chat.jobs.owed_work import OwedWork
from bot.chat.jobs.pings import Pinger
from bot.chat.jobs.publishers.board_publisher import BoardPublisher
from bot.chat.jobs.publishers.offer_publisher import OfferPublisher
from bot.chat.jobs.publishers.report_publisher import ReportPublisher
from bot.chat.jobs.publishers.standings_publisher import StandingsPublisher
from bot.chat.jobs.redrawer import Redrawer
from bot.chat.jobs.thread_opener import ThreadOpener
from bot.chat.jobs.timeouts import Timeouts
from bot.chat.jobs.tournament_duties import TournamentDuties
from bot.chat.jobs.uptime import Uptime
from bot.chat.transport.tasks import Tasks
from bot.club.context import Club
from bot.club.play import leftovers, pauses
from bot.club.servers import departures
from bot.club.study import fair_play, uploads
from bot.model.errors import StoreError

logger = logging.getLogger(__name__)


class Sweep:
    def __init__(
        self,
        club: Club,
        tasks: Tasks,
        uptime: Uptime,
        timeouts: Timeouts,
        owed: OwedWork,
        publisher: BoardPublisher,
        cleaner: Cleaner,
        redrawer: Redrawer,
        offers: OfferPublisher,
        reports: ReportPublisher,
        pinger: Pinger,
        standings: StandingsPublisher,
        duties: TournamentDuties,
        threads: ThreadOpener,
        forgetting: Sequence[Callable[[], None]],
    ) -> None:
        """`forgetting` drops whatever has aged out of memory."""
        self._club = club
        self._tasks = tasks
        self._uptime = uptime
        self._timeouts = timeouts
        self._forgetting = forgetting
        self._lock = asyncio.Lock()
        self._hastenings_due = 1
        """Of the retries that an outage put off. An earlier process may have met one."""
        self._pauses = Backlog("calling off match", partial(pauses.call_off, club), tasks, club.now)
        self._departures = Backlog("erasing server", partial(departures.erase_some, club), tasks, club.now)
        self._guards = Backlog("guarding match", partial(fair_play.guard, club), tasks, club.now)

        async def inspect(match_id: int) -> None:
            await threads.archive_extras(match_id)
            await cleaner.inspect(match_id, publisher.is_busy)

        self._inspections = Backlog[int]("inspecting match", inspect, tasks, club.now)
        self._needing_discord = (
            timeouts.backlog,
            cleaner.old_boards,
            redrawer.backlog,
            offers.backlog,
            reports.backlog,
            self._inspections,
            standings.placards,
            standings.season_ends,
            duties.reminders,
            duties.old_calls,
            duties.handovers,
            owed.notices,
        )
        self._jobs = (
            *(duties.keep_dates, self._end_pauses, owed.draw_rounds),
            *(owed.post_boards, owed.wake_the_coach, owed.post_overviews, owed.post_puzzles, duties.call_and_crown),
            *(owed.post_notices, pinger.ping_all, standings.publish_all, self._guard),
            *(redrawer.redraw_outdated, reports.close_ended, owed.take_back_imports),
            *(owed.rate_again, cleaner.retire_all, offers.publish_all, self._inspect, self._erase),
        )

    async def run(self) -> None:
        """Requests to Discord run as tasks of their own, so that one slow channel delays no other."""
        self._tasks.adopt_current()
        async with self._lock:
            for forget in self._forgetting:
                forget()
            for job in self._jobs if await self._judge_clocks() else ():
                try:
                    await job()
                except Exception:
                    logger.exception("%s failed, and will run again", job.__name__)

    async def _judge_clocks(self) -> bool:
        """Whether the rest can go ahead: a shard is connected, and the database can be written."""
        try:
            await self._uptime.check_api()
            judged_to = await self._uptime.report()
            if self._uptime.is_api_down:
                self._hastenings_due = 2  # A request that hangs as Discord returns fails only after the first.
            elif not judged_to:
                self._hastenings_due = max(self._hastenings_due, 1)
            elif self._hastenings_due:
                await pauses.discord_returned(self._club)
                for backlog in self._needing_discord:
                    backlog.hasten()
                self._hastenings_due -= 1
            await self._timeouts.judge_all({} if self._uptime.is_api_down else judged_to)
        except StoreError as error:
            # A post that cannot be recorded would be posted again at every sweep.
            logger.warning("the database cannot be written, so overdue work waits: %s", error)
            return False
        except Exception:
            logger.exception("judging clocks failed, and will run again")
            return False
        return bool(judged_to)

    async def _end_pauses(self) -> None:
        await self._pauses.do_all(await pauses.overlong(self._club))

    async def _guard(self) -> None:
        await self._guards.do_all(await fair_play.unguarded(self._club))

    async def _inspect(self) -> None:
        self._inspections.start_all(await leftovers.suspected(self._club))

    async def _erase(self) -> None:
        await uploads.expire(self._club)
        # This cannot be undone, so it does not rest on the stored mark alone.
        await self._departures.do_all(
            each for each in await departures.long_gone(self._club) if not self._uptime.is_in(each)
        )
