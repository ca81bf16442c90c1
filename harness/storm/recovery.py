"""How long the matches take to move again once Discord is back, and what the last of them waited for."""

import time
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from bot.store.database import Reader
from harness.storm.waiting import comes_true


@dataclass(frozen=True)
class Recovery:
    seconds: float
    """Until the slowest match moved. At most the storm's patience."""
    last_match: int | None
    owed: list[tuple[float, str]]
    """What the bot owed that match, at each change, with the seconds since Discord's return."""
    stuck: list[int]
    """The matches that never moved."""

    def __str__(self) -> str:
        owed = "; ".join(f"from {seconds:.1f} s, {what}" for seconds, what in self.owed)
        return f"match {self.last_match} was the last to move, after {self.seconds:.1f} s. It was owed: {owed}"


async def recover(db: Reader, served_at: Mapping[int, float], idle_id: int, patience_seconds: float) -> Recovery:
    """Wait until each unfinished match but the idle one has served one of its players, or has ended."""
    returned_at, waiting = time.perf_counter(), set(await _owed(db)) - {idle_id}
    changes: defaultdict[int | None, list[tuple[float, str]]] = defaultdict(list)
    last = None

    async def all_moved() -> bool:
        nonlocal last
        owed = await _owed(db)
        waiting.intersection_update(each for each in owed if served_at.get(each, 0) <= returned_at)
        for each in waiting:
            if not changes[each] or changes[each][-1][1] != owed[each]:
                changes[each].append((time.perf_counter() - returned_at, owed[each]))
        last = min(waiting, default=last)
        return not waiting

    await comes_true(patience_seconds, all_moved)
    return Recovery(time.perf_counter() - returned_at, last, changes[last], sorted(waiting))


async def _owed(db: Reader) -> dict[int, str]:
    """For each match that is unfinished, or whose end is not posted yet."""
    rows = await db.rows(
        """SELECT id, seq,
               CASE WHEN channel_id IS NULL THEN 'a thread' WHEN salt IS NULL THEN 'its start message'
                    WHEN posted_seq < seq THEN 'a board' WHEN paused_at IS NOT NULL THEN 'its board again'
                    ELSE 'nothing' END,
               CASE WHEN paused_at IS NULL THEN '' WHEN queued = 1 THEN 'queued' WHEN retry_at IS NULL THEN 'no retry'
                    WHEN retry_at > ? THEN 'backing off' ELSE 'retry due' END,
               failures
           FROM matches WHERE finished_at IS NULL OR posted_seq < seq""",
        time.time(),
    )
    return {
        match_id: f"{what} at seq {seq}" + (f" (paused: {pause}, failures {failures})" if pause else "")
        for match_id, seq, what, pause, failures in rows
    }
