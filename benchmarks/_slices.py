"""Run in the root of either version of the project, with that version's own harness. See `benchmarks.turn`.

It opens a hall, and for each line that it reads, `KIND RATE SECONDS`, sends that load. Once the hall is open, and after
each line, it prints the bot's CPU seconds so far, the turns in its database, and the boards that it has posted.
"""

import asyncio
import sys
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.load.hall import cpu_seconds, hall
from benchmarks.load.pacing import paced
from harness import seeding

_TURNS = """SELECT count(*) FROM (SELECT DISTINCT match_id, made_at FROM actions WHERE action LIKE '["move"%')"""
"""A member's play is stored at the same instant as the forced ones that follow it."""


async def _serve(folder: Path, matches: int) -> None:
    async with hall(folder, matches) as room:
        while True:
            boards = sum(bool(message.files) for message in room.discord.messages.values())
            print(cpu_seconds(room.bot.pid), await room.db.value(_TURNS), boards, flush=True)
            if not (line := await asyncio.to_thread(sys.stdin.readline)):
                return
            kind, rate, seconds = line.split()
            await paced(float(rate), float(seconds), {"typed": room.act, "buttons": room.decide_by_buttons}[kind])
            await room.settle()


if __name__ == "__main__":
    # The same dice for both versions, since forced turns get boards of their own.
    begin_match, seeds = seeding.begin_match, count()
    with (
        TemporaryDirectory() as temporary,
        patch.object(seeding, "begin_match", lambda *match: begin_match(*match, dice_seed=next(seeds))),
    ):
        asyncio.run(_serve(Path(temporary), int(sys.argv[1])))
