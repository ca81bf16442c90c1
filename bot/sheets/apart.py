"""Reading a results file in another process, which can be stopped and which gives its memory back.

Plain pipes in a thread work under every event loop, and keep to real time when a test's loop does not.
"""

import asyncio
import logging
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import fields, replace
from datetime import date
from operator import attrgetter
from time import monotonic
from typing import Any, TypeVar

from bot.sheets.errors import SheetError, UnreadableSheet, check_size
from bot.sheets.faults import Fault
from bot.sheets.limits import MEGABYTE
from bot.sheets.values import Choices, Row, Sheet

log = logging.getLogger(__name__)
T = TypeVar("T")

WORKER = (sys.executable, "-P", "-m", "bot.sheets.apart")
MOST_SECONDS = 180.0
_MOST_MEMORY_BYTES = 768 * MEGABYTE
_ROWS_A_PIECE = 100
"""A move needs many turns of the event loop, and waits for a piece at each."""
# What an interpreter needs in order to start, and nothing that could hold a secret.
_INHERITED = ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME", "PYTHONDONTWRITEBYTECODE")
_PLAINER = "Copy the results alone into a new spreadsheet, save that as CSV, and try again."
_ONE_AT_A_TIME = ThreadPoolExecutor(1, "sheets")


async def read_apart(data: bytes, choices: Choices, today: date) -> Sheet:
    """As `results.read`, with the event loop left free. Files wait their turn, and cancelling stops the process."""
    check_size(data)
    abandoned = threading.Event()
    try:
        answer = await asyncio.get_running_loop().run_in_executor(_ONE_AT_A_TIME, _ask, data, choices, today, abandoned)
    finally:
        abandoned.set()
    if isinstance(answer, SheetError):
        raise answer
    sheet: Sheet
    sheet, rows, faults = answer
    return replace(sheet, rows=await _unpack(Row, rows), faults=await _unpack(Fault, faults))


async def _unpack(kind: Callable[..., T], pieces: Iterable[bytes]) -> tuple[T, ...]:
    values: list[T] = []
    for piece in pieces:
        values += (kind(*each) for each in pickle.loads(piece))
        await asyncio.sleep(0)
    return tuple(values)


def _pack(kind: type[Row | Fault], values: Sequence[Row | Fault]) -> list[bytes]:
    plain = list(map(attrgetter(*(each.name for each in fields(kind))), values))
    return [pickle.dumps(plain[start : start + _ROWS_A_PIECE]) for start in range(0, len(plain), _ROWS_A_PIECE)]


def _ask(data: bytes, choices: Choices, today: date, abandoned: threading.Event) -> Any:
    environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    # The worker must find the same modules as the bot, however the bot was started.
    environment["PYTHONPATH"] = os.pathsep.join(folder or os.curdir for folder in sys.path)
    environment["OPENBLAS_NUM_THREADS"] = "1"
    pipe, deadline = subprocess.PIPE, monotonic() + MOST_SECONDS
    with subprocess.Popen(WORKER, stdin=pipe, stdout=pipe, stderr=pipe, env=environment) as process:

        def watch() -> None:
            abandoned.wait(MOST_SECONDS)
            process.kill()

        threading.Thread(target=watch, daemon=True).start()
        answer, complaint = process.communicate(pickle.dumps((data, choices, today)))
    if not process.returncode:
        return pickle.loads(answer)
    if abandoned.is_set() or monotonic() >= deadline:
        return UnreadableSheet(f"That file took too long to read. {_PLAINER}")
    log.warning(
        "Reading a results file failed (exit status %s):\n%s", process.returncode, complaint.decode(errors="replace")
    )
    return UnreadableSheet(f"That file could not be read. {_PLAINER}")


def _work() -> None:
    from bot.sheets.results import read  # Here, so that the bot never loads what reads a file.

    if sys.platform != "win32":
        import resource

        os.nice(10)
        with suppress(ValueError, OSError):  # macOS takes no such limit, and a host may have set a lower one.
            resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY_BYTES, _MOST_MEMORY_BYTES))
    answer: object
    try:
        sheet = read(*pickle.load(sys.stdin.buffer))
        answer = replace(sheet, rows=(), faults=()), _pack(Row, sheet.rows), _pack(Fault, sheet.faults)
    except SheetError as error:
        answer = error
    pickle.dump(answer, sys.stdout.buffer)


if __name__ == "__main__":
    _work()
