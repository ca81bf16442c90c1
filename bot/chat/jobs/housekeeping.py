"""The jobs that post nothing: ending what has waited too long, and erasing what has been kept long enough."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.chat.jobs.backlog import Backlog, DatabaseBacklog
from bot.chat.jobs.job import Chore, Job
from bot.chat.jobs.uptime import Uptime
from bot.chat.transport.tasks import Tasks
from bot.club.context import Club
from bot.club.importing.importer import Importer
from bot.club.play import pauses
from bot.club.servers import lifetimes
from bot.club.study import fair_play, uploads


def housekeeping(
    club: Club, tasks: Tasks, uptime: Uptime, importer: Importer, forgetting: Sequence[Callable[[], None]]
) -> list[Job]:
    """`forgetting` drops whatever has aged out of memory."""

    async def forget() -> None:
        for each in forgetting:
            each()

    async def long_gone() -> list[int]:
        # This cannot be undone, so it does not rest on the stored mark alone.
        return [each for each in await lifetimes.long_gone(club) if not uptime.is_in(each)]

    return [
        Chore("forgetting", forget),
        Chore("deleting old files", partial(uploads.expire, club)),
        Backlog("taking back import", importer.in_part, importer.take_back, tasks, club.now),
        *(
            DatabaseBacklog(name, find, partial(work, club), tasks, club.now)
            for name, find, work in (
                ("calling off match", partial(pauses.overlong, club), pauses.call_off),
                ("guarding match", partial(fair_play.unguarded, club), fair_play.guard),
                ("erasing server", long_gone, lifetimes.erase_some),
                ("erasing home", partial(lifetimes.long_unused, club), lifetimes.erase_unused),
                ("deleting challenge", partial(lifetimes.expired_challenges, club), lifetimes.delete_challenge),
            )
        ),
    ]
