"""The load benchmarks count the turns that the bot stored, and not those that were sent or acknowledged."""

import math
from copy import copy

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

        refused, applied = await room.count_turns(load(illegal)), await room.count_turns(load(room.act))

    assert (refused.applied, refused.rate, refused.each(100)) == (0, 0, math.inf)
    assert (applied.applied, applied.each(100), applied.rate) == (SENT, 100 / SENT, SENT / applied.seconds)


async def test_an_acknowledgement_is_no_turn_and_a_play_without_one_is(tmp_path):
    async with hall(tmp_path, SENT, deadline_seconds=PATIENCE_SECONDS) as room:

        async def unacknowledged():
            interaction = copy(await room.act())
            interaction.answer = None
            return interaction

        unheard = await room.count_turns(flat_out(SENT, unacknowledged))
        room.play_by(typing=False)
        tables = (each for each in room.tables if not each.board.routed_to("confirm"))
        tapped = await room.count_turns(flat_out(1, next(tables).act))

    assert (unheard.applied, min(unheard.answered_ms)) == (SENT, math.inf)
    assert (tapped.applied, math.isfinite(*tapped.answered_ms)) == (0, True)


async def test_a_decision_by_buttons_counts_once_however_many_taps_it_took(tmp_path):
    async with hall(tmp_path, SENT, deadline_seconds=PATIENCE_SECONDS) as room:
        before = len(room.discord.interactions)
        sample = await room.count_turns(flat_out(SENT, room.decide_by_buttons))
        clicks = list(room.discord.interactions.values())[before:]

    assert sample.applied == SENT == sum(click.data["custom_id"].startswith("confirm:") for click in clicks)
    assert len(clicks) >= 2 * SENT
