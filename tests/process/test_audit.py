"""The audit can fail: each fault that it looks for is planted in the remains of a sound run."""

import random
import shutil
import signal
import time
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
import pytest_asyncio

from bot.club.play import matches
from bot.model.terms import Terms
from engine import legal_plays
from engine.actions import Move, ResignMatch, TimeOut
from engine.color import ByColor, Color
from harness.audit import audit, every_match, ratings
from harness.audit.kinds import (
    CHANGED,
    CORRUPT,
    LOST,
    MISPLACED,
    MISRATED,
    REPEATED,
    STALLED,
    STRAY,
    TIMED_OUT,
    UNPOSTED,
)
from harness.choices import Attempt
from harness.hosting import DATABASE, connected, stored
from harness.loopback.calls import Call
from harness.loopback.faults import ServerError, Slow
from harness.loopback.payloads import EPHEMERAL, Channel, Message, User
from harness.loopback.server import Discord
from harness.process import PATIENCE_SECONDS
from harness.seeding import begin_match, club_of
from harness.storm import leftovers, posts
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
    assert not discord.faults
    return discord, table, folder


@pytest_asyncio.fixture(loop_scope="module")
async def db(remains, tmp_path):
    for file in remains[2].glob(f"{DATABASE}*"):
        shutil.copy(file, tmp_path)
    async with stored(tmp_path) as db:
        yield db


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


async def test_outside_the_bots_servers_ratings_and_clocks_are_found_and_old_buttons_are_not(
    remains, findings, monkeypatch
):
    discord, table, _ = remains
    monkeypatch.setattr(table.channel, "lacks_bot", True)
    with also_showing(table.channel, [replace(table.board, id=discord.next_id())]):
        assert (await findings()).keys() == {MISPLACED}


async def test_only_outside_the_bots_servers_may_a_late_decision_get_a_board_and_nowhere_done(
    remains, findings, monkeypatch
):
    discord, table, _ = remains
    made = table.attempts[-1]
    late = Attempt(replace(made.choice, name="Double"), copy(made.interaction))
    monkeypatch.setattr(table, "attempts", [*table.attempts, late])
    assert LOST in await findings()
    monkeypatch.setattr(table.channel, "lacks_bot", True)
    assert LOST not in await findings()
    late.interaction.answer = Message(discord.next_id(), table.channel, "Done.", EPHEMERAL)
    assert LOST in await findings()


async def test_a_board_that_cannot_be_read_is_found(remains, findings):
    _, table, _ = remains
    garbled = [replace(each, description=each.description.replace(" on ", " ")) for each in table.board.attachments]
    with also_showing(table.channel, [replace(table.board, attachments=garbled), table.board]):
        assert (await findings()).keys() == {CHANGED}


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


async def test_a_doubled_start_offer_or_thread_is_found_until_it_is_taken_back(remains, db, monkeypatch):
    discord, table, _ = remains
    monkeypatch.setattr(table.channel, "history", list(table.channel.history))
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


@pytest.fixture
def count_posts(remains, db):
    async def count():
        problems, excused = await posts.count(db, await every_match(db), remains[0])
        return [kind for kind, _ in problems], excused

    return count


def first_of(discord, kind):
    return next(messages[0] for key, messages in posts.copies(discord).items() if key[0] == kind)


def copy_of(discord, message):
    return replace(message, id=discord.next_id(), shown_at=datetime.now(UTC) + timedelta(seconds=1))


@pytest.mark.parametrize("kind", [posts.OFFER, posts.START, posts.BOARD, posts.CLOSING])
async def test_a_post_that_is_doubled_or_missing_is_found_under_its_kind(remains, count_posts, monkeypatch, kind):
    discord, table, _ = remains
    message, channel = first_of(discord, kind), table.channel
    assert await count_posts() == ([], {})
    with also_showing(channel, [copy_of(discord, message)]):
        assert await count_posts() == ([kind], {})
    monkeypatch.setattr(channel, "history", [each for each in channel.history if each.id != message.id])
    assert await count_posts() == ([kind], {})


async def test_a_post_of_a_new_kind_is_found(remains, count_posts):
    discord, table, _ = remains
    with also_showing(table.channel, [Message(discord.next_id(), table.channel, "Well played!")]):
        assert await count_posts() == ([posts.UNKNOWN], {})


@pytest.mark.parametrize(
    ("kind", "method", "fault", "cause"),
    [
        (posts.CLOSING, "POST", Slow(8), posts.LATE),
        (posts.CLOSING, "GET", ServerError(), posts.UNSEEN),
        (posts.BOARD, "PATCH", ServerError(), posts.UNANSWERED),
        (posts.OFFER, "POST", ServerError(effect_first=True), posts.CLOSED),
        (posts.CLOSING, "POST", ServerError(effect_first=True), None),
        (posts.CLOSING, "POST", Slow(8, effect_first=True), None),
        (posts.CLOSING, "PATCH", ServerError(), None),
    ],
)
async def test_only_a_fitting_mishap_excuses_a_copy_and_only_one(
    remains, count_posts, monkeypatch, kind, method, fault, cause
):
    discord, table, _ = remains
    message, route = first_of(discord, kind), "/channels/{channel_id}/messages"
    call = Call(method, "", route, payload={"content": message.text}, channel=table.channel, fault=fault)
    monkeypatch.setattr(discord, "requests", [call])
    with also_showing(table.channel, [copy_of(discord, message)]):
        assert await count_posts() == (([], {cause: 1}) if cause else ([kind], {}))
        with also_showing(table.channel, [copy_of(discord, message)]):
            assert (await count_posts())[0] == [kind]
        call.at = time.perf_counter() + 60
        assert await count_posts() == ([kind], {})


async def test_outside_the_bots_servers_each_further_press_excuses_one_copy(remains, count_posts, monkeypatch):
    discord, table, _ = remains
    monkeypatch.setattr(table.channel, "lacks_bot", True)
    message = first_of(discord, posts.CLOSING)
    asked_for = replace(copy_of(discord, message), interaction_id=1)
    with also_showing(table.channel, [asked_for]):
        assert await count_posts() == ([], {posts.ASKED: 1})
        with also_showing(table.channel, [copy_of(discord, asked_for)]):
            assert (await count_posts())[0] == [posts.CLOSING]


async def test_its_arithmetic_gives_the_published_example():
    strong, weak = ratings.Standing(1700, experience=400), ratings.Standing(1500, experience=400)
    assert ratings.gain_and_loss(strong, weak, 5) == pytest.approx((3.346, 3.346), abs=0.001)
    assert ratings.gain_and_loss(weak, strong, 5) == pytest.approx((5.599, 5.599), abs=0.001)


async def test_it_knows_the_limit_on_gains_from_early_losses(remains, db, findings):
    _, table, _ = remains
    users, channel = ByColor(User(1), User(2)), Channel(1, table.channel.guild_id)
    for _ in range(3):
        record = await begin_match(db, channel, users, Terms(3), dice_seed=1)
        async with db.transaction() as tx:
            await matches.advance(tx, club_of(db), record, ResignMatch(Color.RED))
    gained = await db.value("SELECT rating - 1500 FROM standings WHERE player_id = ?", record.players.white.id)
    assert 29.99 <= gained <= 30
    assert MISRATED not in await findings()


async def test_a_lost_move_is_found(db, findings):
    async with db.transaction() as tx:
        await tx.execute("DELETE FROM actions WHERE match_id = ? AND seq > 1", LIVE)
    assert (await findings()).keys() >= {LOST, CHANGED, CORRUPT}
