"""Slowing a crash loop: Discord resets the token of a bot that logs in 1000 times in a day."""

import math
from pathlib import Path

from bot.cli.command import CommandError

_REMEMBERED_SECONDS = 3600
_GAPS_SECONDS = (0, 0, 5, 10, 20, 40, 80, 160, 300)
"""From one start to the next, by how many failed starts are remembered. That allows 20 in any hour at the most."""


class Starts:
    """The times of the starts since the last clean stop, one a line.

    Each is written beforehand, because a process that is killed cannot write anything.
    """

    def __init__(self, path: Path, shard_count: int = 1) -> None:
        """Every shard logs in, and all of them may be crashing, so all times stretch by `shard_count`."""
        self.path = path
        self._stretch = shard_count

    def wait_seconds(self, now: float) -> int:
        failed = self._recent(now)
        if not failed:
            return 0
        gap = self._stretch * _GAPS_SECONDS[min(len(failed), len(_GAPS_SECONDS) - 1)]
        # Never more than the gap, in case the clock was put back.
        return max(0, min(gap, math.ceil(failed[-1] + gap - now)))

    def record(self, now: float) -> None:
        """Refuses if it cannot, since a loop that goes unrecorded would never slow down."""
        self._write([*self._recent(now), int(now)][-len(_GAPS_SECONDS) :])

    def forget_last(self, now: float) -> None:
        """For a start that spent no login. Counted, an outage at Discord would keep the bot away after its end."""
        self._write(self._recent(now)[:-1])

    def _write(self, times: list[int]) -> None:
        draft = Path(f"{self.path}.partial")
        try:
            draft.write_text("".join(f"{each}\n" for each in times), encoding="ascii")
            draft.replace(self.path)
        except OSError as error:
            raise CommandError(f"cannot write {self.path}: {error.strerror}") from error

    def clear(self) -> None:
        self.path.unlink(missing_ok=True)

    def _recent(self, now: float) -> list[int]:
        try:
            words = self.path.read_bytes().split()
        except FileNotFoundError:
            return []
        times = (int(word) for word in words if word.isdigit() and len(word) <= 12)
        return [each for each in times if each > now - self._stretch * _REMEMBERED_SECONDS]
