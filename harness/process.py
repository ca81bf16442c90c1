"""The `backgammon` command as a process of its own, always through the launcher."""

import asyncio
import os
import re
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

PATIENCE_SECONDS = 25
"""Only so that a hang fails instead of waiting for ever."""
LAUNCHER = "harness.launcher"

_ROOT = Path(__file__).parents[1]


class Process:
    def __init__(self, child: asyncio.subprocess.Process) -> None:
        self._child = child
        self._reading = asyncio.create_task(self._read())
        self._printed = asyncio.Event()
        self._lines: list[str] = []
        self.pid = child.pid

    @property
    def output(self) -> str:
        """Standard output and standard error so far."""
        return "".join(self._lines)

    async def ended(self) -> None:
        """However long that takes."""
        await asyncio.wait([self._reading])
        # Its output closes first, and a signal sent in between would lose its exit status.
        await self._child.wait()

    def signal(self, number: int) -> None:
        with suppress(ProcessLookupError):
            self._child.send_signal(number)

    async def until(self, event: asyncio.Event) -> None:
        """Wait for an event; fail with the output if the process ends or hangs first."""
        waiting = asyncio.create_task(event.wait())
        await asyncio.wait([waiting, self._reading], timeout=PATIENCE_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        waiting.cancel()
        assert event.is_set(), self.output

    async def printed(self, pattern: str) -> str:
        while not (found := re.search(pattern, self.output)):
            self._printed.clear()
            await self.until(self._printed)
        return found[0]

    async def exit_status(self, patience_seconds: float = PATIENCE_SECONDS) -> int:
        await asyncio.wait([self._reading], timeout=patience_seconds)
        assert self._reading.done(), f"still running after:\n{self.output}"
        return await self._child.wait()

    async def stop(self, signal: int) -> int:
        self._child.send_signal(signal)
        return await self.exit_status()

    async def _read(self) -> None:
        assert self._child.stdout
        async for line in self._child.stdout:
            self._lines.append(line.decode())
            self._printed.set()


@asynccontextmanager
async def backgammon(
    *arguments: str, folder: Path, discord_port: int = 0, module: str = LAUNCHER, **settings: str
) -> AsyncIterator[Process]:
    """Runs in `folder`, and sees none of the developer's own settings. LOOPBACK_HURRY="1" shortens its waits."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("DISCORD_", "BACKGAMMON_"))}
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", module, str(discord_port), *arguments),
        cwd=folder,
        env={**inherited, "PYTHONPATH": str(_ROOT), "PYTHONUTF8": "1", "TMPDIR": str(folder), **settings},
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    process = Process(child)
    try:
        yield process
    finally:
        if child.returncode is None:
            child.kill()
        await process.exit_status()


async def refusal(process: Process) -> str:
    """The one line with which the process gives up; its log is left out."""
    assert await process.exit_status() == 1, process.output
    lines = [line for line in process.output.splitlines() if " INFO " not in line]
    assert len(lines) == 1, process.output
    return lines[0]
