"""What the evaluator's process has used, asked of the process itself."""

import resource
import sys
import time
from pathlib import Path

from bot.coach.coach import Coach
from bot.coach.process.turnstile import Priority
from bot.coach.search.network import Network


async def cpu_seconds(coach: Coach) -> float:
    """This process's and the worker's together, so that the cost of talking to it is counted."""
    return await coach.ask(Priority.TURN, 0, _cpu_seconds) + time.process_time()


async def peak_megabytes(coach: Coach) -> float:
    return await coach.ask(Priority.TURN, 0, _peak_megabytes)


def _cpu_seconds(_: Network) -> float:
    return time.process_time()


def _peak_megabytes(_: Network) -> float:
    if sys.platform == "linux":  # Where getrusage would report the parent's peak, if that is higher.
        status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
        return int(status["VmHWM"].split()[0]) * 1024 / 1e6
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
