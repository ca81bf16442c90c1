"""The audit can fail: each fault that it looks for is planted in the remains of a sound run."""

import random
import shutil
import signal
from contextlib import contextmanager
from dataclasses import replace

import pytest
import pytest_asyncio

from bot.club.play import matches
from engine import legal_plays
from engine.actions import Move, TimeOut
from harness.audit import audit, every_match
from harness.audit.kinds import CHANGED, CORRUPT, LOST, MISRATED, REPEATED, STALLED, STRAY, TIMED_OUT, UNPOSTED
from harness.hosting import DATABASE, connected, stored
from harness.loopback.server import Discord
from harness.process import PATIENCE_SECONDS
from harness.seeding import club_of
from harness.storm import leftovers
from harness.table import Table

pytestmark = pytest.mark.asyncio(loop_scope="module")

FINISHED, LIVE = 1, 2


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def remains(tmp_path_factory):
    """Of one match that was resigned, and one that is under way."""
    folder = tmp_path_factory.mktemp("audit")
    async with Discord(deadline_seconds=PATIENCE_SECONDS).serving() as discord:
        table = Table(discord, discord.add_guild(), random.Random(1), resigning=1)
        async with connected(discord, folder, BACKGAMMON_BACKGROUND_ANALYSIS="off") as bot:
            await table.play_match()
            await table.start()
            await table.act()
            await table.ready()
            await table.tidy()
            assert await bot.stop(signal.SIGTERM) == 0
    return discord, table, folder


@pytest_asyncio.fixture(loop_scope="module")
async def db(remains, tmp_path):
    for file in remains[2].glob(f"{DATABASE}*"):
        shutil.copy(file, tmp_path)
    async with stored(tmp_path) as copy:
        yield copy


@pytest.fixture
def findings(remains, db):
    discord, table, _ = remains
    return lambda: audit(db, discord, [table])


@contextmanager
def also_showing(channel, messages):
    before = len(channel.history)
    channel.history.extend(messages)
    try:
        yield
    finally:
        del channel.history[before:]


async def test_a_sound_run_passes(findings):
    assert await findings() == {}


@pytest.mark.parametrize(
    ("sql", "kind"),
    [
        pytest.param("UPDATE standings SET wins = losses, losses = wins", MISRATED, id="wins and losses swapped"),
        pytest.param("UPDATE standings SET experience = 2 * experience", MISRATED, id="experience doubled"),
        pytest.param("UPDATE standings SET rating = rating + 1", MISRATED, id="a rating changed"),
        pytest.param("UPDATE results SET won = 1 - won", MISRATED, id="a result reversed"),
        pytest.param(f"UPDATE results SET void = 1 WHERE match_id = {FINISHED}", MISRATED, id="a result voided"),
        pytest.param("UPDATE matches SET deadline = NULL, remind_at = NULL", STALLED, id="a clock never started"),
        pytest.param(f"UPDATE matches SET paused_at = 1 WHERE id = {LIVE}", STALLED, id="paused for good"),
    ],
)
async def test_a_fault_in_the_database_is_found(db, findings, sql, kind):
    async with db.transaction() as tx:
        await tx.execute(sql)
    assert (await findings()).keys() == {kind}


async def test_extra_live_boards_are_found(remains, findings):
    discord, table, _ = remains
    with also_showing(table.channel, [replace(table.board, id=discord.next_id()) for _ in range(5)]):
        found = await findings()
    assert {kind: len(each) for kind, each in found.items()} == {STRAY: 5}


async def test_a_move_that_nobody_sent_is_found(db, findings):
    record = await matches.load(db, LIVE)
    state = record.state
    move = Move(state.on_roll, state.dice, legal_plays(state.position, state.dice)[0].steps)
    await matches.act(club_of(db), record, move)
    assert (await findings()).keys() == {REPEATED, UNPOSTED}


async def test_a_loss_on_time_is_found(db, findings):
    record = await matches.load(db, LIVE)
    await matches.act(club_of(db), record, TimeOut(record.state.to_act))
    assert (await findings()).keys() == {TIMED_OUT, UNPOSTED}


async def test_a_doubled_start_offer_or_thread_is_found_until_it_is_taken_back(remains, db):
    discord, table, _ = remains
    records = await every_match(db)

    async def doubles():
        return [kind async for kind, _ in leftovers.doubles(db, records, discord)]

    offer = next(each for each in table.channel.history if each.routed_to("accept-challenge"))
    extras = [replace(each, id=discord.next_id()) for each in (discord.messages[records[0].salt], offer)]
    for each in extras:
        discord.keep(each)
    thread = discord.add_channel(table.channel.guild_id, table.channel)
    found = await doubles()
    discord.delete_message(extras[0])
    discord.keep(replace(extras[1], components=[]))
    await discord.delete_channel(thread)
    assert (found, await doubles()) == (list(leftovers.KINDS), [])


async def test_a_lost_move_is_found(db, findings):
    async with db.transaction() as tx:
        await tx.execute("DELETE FROM actions WHERE match_id = ? AND seq > 1", LIVE)
    assert (await findings()).keys() >= {LOST, CHANGED, CORRUPT}
