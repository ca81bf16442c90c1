"""One real evaluator process for many tests. Its answers depend on the question alone, so each is sought once."""

import atexit
from functools import cache

from bot.coach.coach import Coach
from bot.coach.process.supervisor import WORKER, Supervisor


@cache
def _supervisor():
    supervisor = Supervisor(WORKER, timeout_seconds=30, rest_seconds=60)
    supervisor.call = cache(supervisor.call)
    atexit.register(supervisor.close)
    return supervisor


class SharedCoach(Coach):
    """For any test that is not about the process itself."""

    def __init__(self, **settings):
        super().__init__(**settings)
        for each in (self, self.for_strangers):
            each._workers = dict.fromkeys(each._workers, _supervisor())

    async def close(self):
        """The process stays for the next test."""
