"""The CPU for a turn, typed and by buttons, against an earlier release that is unpacked from git.

All that each bot spends is counted: sweeps, retiring old boards, and the pings that come a minute late.
"""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from shutil import unpack_archive
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.load.turns import MATCHES
from benchmarks.report import Report

RELEASE = "fa5895c"
_ROOT = Path(__file__).parents[1]
_SLICES, _SLICE_SECONDS = 30, 3
_LOADS = (("a typed turn", "typed", 12), ("a decision by buttons", "buttons", 4))
"""Each with its rate a second, which a slow machine can serve. A decision takes about three taps."""


class _Spent(NamedTuple):
    cpu_seconds: float
    turns: float
    boards: float


class _Version:
    def __init__(self, child: subprocess.Popen[str]) -> None:
        self._child = child
        self.spent = self._read()

    def load(self, kind: str, rate: int) -> None:
        print(kind, rate, _SLICE_SECONDS, file=self._child.stdin, flush=True)
        self.spent = self._read()

    def since(self, before: _Spent) -> _Spent:
        return _Spent(*(now - then for now, then in zip(self.spent, before, strict=True)))

    def _read(self) -> _Spent:
        assert self._child.stdout
        return _Spent(*map(float, self._child.stdout.readline().split()))


def run(report: Report) -> None:
    with _unpacked(RELEASE) as release, _running(release) as earlier, _running(_ROOT) as today:
        versions = {RELEASE: earlier, "today": today}
        for name, kind, rate in _LOADS:
            before = {label: version.spent for label, version in versions.items()}
            # In alternation, since a shared machine's speed drifts by a tenth within a minute.
            for version in (earlier, today) * _SLICES:
                version.load(kind, rate)
            turn_ms = {}
            for label, version in versions.items():
                spent = version.since(before[label])
                turn_ms[label] = 1000 * spent.cpu_seconds / spent.turns
                report.figure(f"{name}, {label}: stored, of {rate * _SLICES * _SLICE_SECONDS:,} sent", spent.turns)
                report.figure(f"{name}, {label}: boards posted for each", spent.boards / spent.turns)
                report.figure(f"{name}, {label}: CPU", turn_ms[label], "ms")
            report.at_most(f"{name}, against {RELEASE}", turn_ms["today"] / turn_ms[RELEASE], 0.8)


@contextmanager
def _unpacked(commit: str) -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        archive = Path(folder, "release.zip")
        subprocess.run(["git", "archive", "--output", archive, commit], cwd=_ROOT, check=True)
        unpack_archive(archive, folder)
        yield Path(folder)


@contextmanager
def _running(root: Path) -> Iterator[_Version]:
    command = [sys.executable, "-P", str(Path(__file__).with_name("_slices.py")), str(MATCHES)]
    environment = {**os.environ, "PYTHONPATH": str(root)}
    with subprocess.Popen(command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as child:
        yield _Version(child)
    if child.returncode:
        raise RuntimeError(f"the bot in {root} failed under load")
