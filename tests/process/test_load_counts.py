"""The load benchmarks count what the bot applied, and not what they sent."""

import math

import pytest

from benchmarks.load.hall import hall
from benchmarks.load.pacing import flat_out, paced
from harness.process import PATIENCE_SECONDS
from harness.table import answered

SENT = 4


@pytest.mark.parametrize(
    "load", [lambda send: flat_out(SENT, send), lambda send: paced(10 * SENT, 0.1, send)], ids=["flat out", "paced"]
)
async def test_a_refused_move_is_no_turn(tmp_path, load):
    async with hall(tmp_path, SENT, deadline_seconds=PATIENCE_SECONDS) as room:
        table = room.tables[0]

        async def illegal():
            return await answered(await room.discord.command(table.mover, table.channel, "move", play="1/24"))

        refused, applied = await load(illegal), await load(room.act)

    assert (refused.applied, refused.rate, refused.each(100)) == (0, 0, math.inf)
    both = refused + applied
    assert (both.applied, both.each(100), both.rate) == (SENT, 100 / SENT, SENT / both.seconds)


async def test_a_decision_by_buttons_counts_once_however_many_taps_it_took(tmp_path):
    async with hall(tmp_path, SENT, deadline_seconds=PATIENCE_SECONDS) as room:
        before = len(room.discord.interactions)
        sample = await flat_out(SENT, room.decide_by_buttons)
        clicks = list(room.discord.interactions.values())[before:]

    assert sample.applied == SENT == sum(click.data["custom_id"].startswith("confirm:") for click in clicks)
    assert len(clicks) >= 2 * SENT
