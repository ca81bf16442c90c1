"""Plays made by buttons, on the real process."""

import asyncio
from dataclasses import replace

import pytest

from bot.model.terms import Terms
from bot.store.tables import log, matches
from engine.actions import Move
from engine.draft import Draft
from harness.boards import decision_of, read_board
from harness.choices import Choice
from harness.hosting import stored
from harness.loopback.payloads import COMPONENTS_V2, UPLOAD
from harness.seeding import begin_match
from harness.table import answered
from harness.tapping import tap_out, to_play

DICE_SEED = 0
"""Its opening roll has too many plays to be offered whole."""


@pytest.fixture
async def table(stage):
    table = stage.table()
    async with stored(stage.folder) as db:
        await begin_match(db, table.channel, table.users, Terms(), dice_seed=DICE_SEED)
    async with stage.running():
        await stage.until(lambda: table.board)
        yield table


def a_step_for_each_die(table):
    """From different points, so that neither depends on the other. Also, where the two leave the checkers."""
    start = Draft.begin(*to_play(table))
    first = start.next_steps()[0]
    second = next(step for step in start.next_steps() if step.die != first.die and step.source != first.source)
    return first, second, start.after(first.source, first.die).after(second.source, second.die).position


def labelled(message, label):
    [control] = [each for each in message.controls if each.get("label") == str(label)]
    return control


async def plays_made(stage):
    entries = await log.entries(stage.db, await matches.get(stage.db, 1))
    return [entry.state.seen_by(entry.action.by) for entry in entries if isinstance(entry.action, Move)]


async def confirm(stage, table):
    return await answered(await stage.discord.click(table.mover, table.board, labelled(table.board, "Confirm")))


async def test_quick_taps_sent_together_all_count(stage, table):
    board, (*steps, wanted) = table.board, a_step_for_each_die(table)

    clicks = [await stage.discord.click(table.mover, board, labelled(board, step)) for step in steps]
    assert not any(click.acknowledged_at for click in clicks)
    assert all(click.succeeded for click in await asyncio.gather(*map(answered, clicks)))

    assert read_board(table.board).position == wanted
    assert (await confirm(stage, table)).succeeded
    assert await plays_made(stage) == [wanted]


def as_released(board, steps):
    """In Components V2, with buttons whose ids hold bare steps."""
    [picture], (match_id, seq) = board.attachments, decision_of(board)
    buttons = [
        {"type": 2, "style": 1, "label": str(step), "custom_id": f"step:{match_id}:{seq}:{step.source}{step.die}"}
        for step in steps
    ]
    components = [
        {"type": 10, "content": board.content},
        {"type": 12, "items": [{"media": {"url": UPLOAD + picture.name}, "description": picture.description}]},
        {"type": 1, "components": buttons},
    ]
    return replace(board, content="", flags=COMPONENTS_V2, components=components)


@pytest.mark.parametrize("is_tapped", [True, False], ids=["tapped", "typed"])
async def test_a_board_in_components_v2_is_played_from_and_loses_its_buttons(stage, table, is_tapped):
    *steps, wanted = a_step_for_each_die(table)
    stage.discord.keep(old := as_released(table.board, steps))
    await stage.execute("UPDATE matches SET last_layout_id = ?", old.id)

    if is_tapped:
        for step in steps:
            tap = await answered(await stage.discord.click(table.mover, table.board, labelled(table.board, step)))
            assert tap.answer.id == old.id
        assert (await confirm(stage, table)).succeeded
    else:
        assert (await table.make(Choice(decision_of(old), "Move", typed=" ".join(map(str, steps))))).succeeded
    await stage.until(lambda: not stage.discord.messages[old.id].controls)

    assert await plays_made(stage) == [wanted]
    assert stage.discord.messages[old.id].pictures
    assert not table.board.flags & COMPONENTS_V2
    assert not [call for call in stage.discord.requests if (call.status or 0) >= 400]


async def test_a_member_does_not_wait_for_an_answer_to_a_second_confirm(stage, table):
    *steps, wanted = a_step_for_each_die(table)
    for step in steps:
        await answered(await stage.discord.click(table.mover, table.board, labelled(table.board, step)))
    board = table.board
    assert (await confirm(stage, table)).succeeded
    table.board = board  # As for a member whose screen has not caught up.

    second = await table.act()

    assert second.acknowledged_at and second.settled.is_set()
    assert second.answer is None
    assert await plays_made(stage) == [wanted]


@pytest.mark.parametrize(("confirms", "taps"), [(True, 3), (False, 2)])
async def test_a_wanted_play_takes_a_tap_for_each_die_and_one_to_confirm(stage, table, confirms, taps):
    await answered(await stage.discord.command(table.mover, table.channel, "preferences", confirm=confirms))
    *_, wanted = a_step_for_each_die(table)

    sent = await tap_out(table, wanted, confirms=confirms)

    assert sum(each.choice.taps for each in sent) == taps
    assert await plays_made(stage) == [wanted]


async def test_a_separate_ping_leaves_the_board_to_be_played_from(stage, table):
    board = table.board
    await stage.execute("UPDATE matches SET ping_at = 1")
    await stage.until(lambda: table.channel.messages[-1].id != board.id)

    assert table.channel.messages[-1].pings == {table.mover.id}
    assert table.board is board
    assert (await table.act()).succeeded
