"""Keeping a worker alive. Calls block, and belong in a thread.

Plain pipes and a timer thread work under every event loop, Windows' included, and keep to real time when a test's
loop runs on a virtual clock.
"""

import logging
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress

from bot.coach.errors import CoachFailed, CoachUnavailable
from bot.coach.process.availability import CANNOT_START
from engine.text import say

log = logging.getLogger(__name__)

WORKER = (sys.executable, "-P", "-m", "bot.coach.search.worker")
_START_SECONDS = 60.0
_ATTEMPTS = 2
_CLOSED = say("The bot is shutting down. Please try again when it is back.")
# What an interpreter needs in order to start, and nothing that could hold a secret.
_INHERITED = ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME", "PYTHONDONTWRITEBYTECODE")


class _WorkerLost(Exception):
    pass


class Supervisor:
    """One `call` at a time; `close` and the properties may be used from any thread."""

    def __init__(self, command: Sequence[str], timeout_seconds: float, rest_seconds: float) -> None:
        self._command = command
        self._timeout_seconds = timeout_seconds
        self._rest_seconds = rest_seconds
        self._resting_until: float | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False
        self._calling = threading.Lock()

    @property
    def pid(self) -> int | None:
        process = self._process
        return process.pid if process else None

    @property
    def is_resting(self) -> bool:
        """True for a while after a worker would not start, so that every request does not try again."""
        return self._resting_until is not None and time.monotonic() < self._resting_until

    def call(self, request: object) -> object:
        """The worker's answer. One that crashes or hangs is replaced, and the request is sent once more."""
        message = pickle.dumps(request)
        with self._calling:
            ever_started = False
            for _ in range(_ATTEMPTS):
                self._check_open()
                try:
                    process = self._running()
                    ever_started = True
                    return self._exchange(process, message, self._timeout_seconds)
                except _WorkerLost as lost:
                    status = self._stop()
                    self._check_open()
                    log.warning("The evaluator %s (exit status %s).", lost, status)
            if ever_started:
                raise CoachFailed
            self._resting_until = time.monotonic() + self._rest_seconds
            raise CoachUnavailable(CANNOT_START)

    def close(self) -> None:
        self._closed = True
        if process := self._process:
            process.kill()
        with self._calling:
            self._stop()

    def _check_open(self) -> None:
        if self._closed:
            raise CoachUnavailable(_CLOSED)
        if self.is_resting:
            raise CoachUnavailable(CANNOT_START)

    def _running(self) -> subprocess.Popen[bytes]:
        if self._process and self._process.poll() is None:
            return self._process
        if self._process:
            log.warning("The evaluator stopped while idle (exit status %s).", self._stop())
        try:
            self._process = _spawn(self._command)
        except OSError as error:
            raise _WorkerLost(f"could not be started: {error}") from error
        self._check_open()
        self._exchange(self._process, b"", _START_SECONDS)
        return self._process

    def _exchange(self, process: subprocess.Popen[bytes], message: bytes, seconds: float) -> object:
        assert process.stdin and process.stdout
        overdue = threading.Event()

        def give_up() -> None:
            overdue.set()
            process.kill()

        watchdog = threading.Timer(seconds, give_up)
        watchdog.daemon = True
        watchdog.start()
        try:
            process.stdin.write(message)
            process.stdin.flush()
            result, failure = pickle.load(process.stdout)
        except Exception as error:  # Unpickling half an answer can raise almost anything.
            raise _WorkerLost(f"gave no answer in {seconds:g} s" if overdue.is_set() else "crashed") from error
        finally:
            watchdog.cancel()
        if failure:
            log.error("The evaluator failed on a request:\n%s", failure)
            raise CoachFailed
        return result

    def _stop(self) -> int | None:
        process, self._process = self._process, None
        if not process:
            return None
        process.kill()
        for pipe in filter(None, (process.stdin, process.stdout)):
            with suppress(OSError):
                pipe.close()
        return process.wait()


def _spawn(command: Sequence[str]) -> subprocess.Popen[bytes]:
    environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    # The worker must find the same modules as the bot, however the bot was started.
    environment["PYTHONPATH"] = os.pathsep.join(folder or os.curdir for folder in sys.path)
    environment["OPENBLAS_NUM_THREADS"] = "1"
    # A process group of its own keeps the terminal's Ctrl-C from a worker that is still starting.
    if sys.platform == "win32":
        flags, group = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.BELOW_NORMAL_PRIORITY_CLASS, None
    else:
        flags, group = 0, 0
    return subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=environment,
        creationflags=flags,
        process_group=group,
    )
