"""Doing a long job in another process, which can be stopped and which gives its memory back.

Plain pipes in a thread work under every event loop, and keep to real time when a test's loop does not.
"""

import asyncio
import logging
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from bot.sheets.errors import JobFailed, JobOverdue, SheetError
from bot.sheets.limits import MAX_MEMORY_BYTES, MAX_SECONDS

logger = logging.getLogger(__name__)
T = TypeVar("T")

_WORKER = (sys.executable, "-P", "-m", "bot.sheets.process")
# What an interpreter needs in order to start and to keep scratch files, and nothing that could hold a secret.
_INHERITED = (
    *("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME", "PYTHONDONTWRITEBYTECODE"),
    *("TMPDIR", "TEMP", "TMP"),
)
_ONE_AT_A_TIME = ThreadPoolExecutor(1, "sheets")


async def run_apart(job: Callable[[], T]) -> T:
    """Jobs wait their turn, and cancelling one stops its process. A job and its answer must be quick to pickle."""
    over = threading.Event()
    try:
        output = await asyncio.get_running_loop().run_in_executor(_ONE_AT_A_TIME, _supervise, pickle.dumps(job), over)
    finally:
        over.set()
    answer: T | SheetError = pickle.loads(output)
    if isinstance(answer, SheetError):
        raise answer
    return answer


def _supervise(job: bytes, over: threading.Event) -> bytes:
    environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    # The worker must find the same modules as the bot, however the bot was started.
    environment["PYTHONPATH"] = os.pathsep.join(folder or os.curdir for folder in sys.path)
    environment["OPENBLAS_NUM_THREADS"] = "1"
    pipe = subprocess.PIPE
    with subprocess.Popen(_WORKER, stdin=pipe, stdout=pipe, stderr=pipe, env=environment) as process:

        def watch() -> None:
            over.wait(MAX_SECONDS)
            over.set()
            process.kill()

        threading.Thread(target=watch, daemon=True).start()
        output, complaint = process.communicate(job)
    if process.returncode == 0:
        return output
    if over.is_set():
        raise JobOverdue
    logger.warning(
        "A spreadsheet's process failed (status %s).\n%s", process.returncode, complaint.decode(errors="replace")
    )
    raise JobFailed


def _work() -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # macOS takes no such limit, and a host may have set a lower one.
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    try:
        answer = pickle.load(sys.stdin.buffer)()
    except SheetError as error:
        answer = error
    pickle.dump(answer, sys.stdout.buffer)


if __name__ == "__main__":
    _work()
