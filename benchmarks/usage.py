"""What the evaluator's process has used, asked of the process itself."""

import resource
import sys
import time

from bot.coach.coach import Coach
from bot.coach.network import Network
from bot.coach.turnstile import Priority


async def cpu_seconds(coach: Coach) -> float:
    """This process's and the worker's together, so that the cost of talking to it is counted."""
    return await coach.ask(Priority.TURN, 0, _cpu_seconds) + time.process_time()


async def peak_megabytes(coach: Coach) -> float:
    return await coach.ask(Priority.TURN, 0, _peak_megabytes)


def _cpu_seconds(_: Network) -> float:
    return time.process_time()


def _peak_megabytes(_: Network) -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
