"""Interactions that reach the real process all at once."""

import asyncio
import random
import signal
from collections import Counter

import pytest
import pytest_asyncio

from bot.store.tables import log, matches
from bot.store.tables.ratings import results
from engine.actions import Move, Roll
from harness.audit import audit
from harness.audit.kinds import REPEATED
from harness.hosting import connected, errors_in, eventually, stored
from harness.loopback.server import Discord
from harness.process import PATIENCE_SECONDS
from harness.table import Table, answered


class Scene:
    def __init__(self, discord, db):
        self.discord, self.db = discord, db

    def table(self, **options):
        return Table(self.discord, next(iter(self.discord.guilds)), random.Random(1), **options)

    async def at_once(self, sending):
        return await asyncio.gather(*map(answered, await asyncio.gather(*sending)))

    async def match_at(self, table):
        return await matches.live_in(self.db, table.channel.id)


pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def scene(tmp_path_factory):
    """One process serves every test, each in a channel of its own."""
    folder = tmp_path_factory.mktemp("races")
    async with Discord(deadline_seconds=PATIENCE_SECONDS).serving() as discord:
        discord.add_guild()
        async with connected(discord, folder, BACKGAMMON_BACKGROUND_ANALYSIS="off") as bot, stored(folder) as db:
            yield Scene(discord, db)
            assert await bot.stop(signal.SIGTERM) == 0
            # The tests send their decisions themselves, so the audit cannot know of them.
            assert (await audit(db, discord, [])).keys() <= {REPEATED}
    assert not errors_in(bot.output), bot.output
    assert not discord.faults


async def test_the_same_button_fifty_times_makes_one_move(scene):
    table = scene.table(typing=0)
    await table.start()
    while not table.board.routed_to("confirm"):
        await table.act()
    board, mover, before = table.board, table.mover, await scene.match_at(table)

    clicks = await asyncio.gather(
        *(scene.discord.click(mover, board, board.routed_to("confirm")[0]) for _ in range(50))
    )
    await eventually(
        lambda: asyncio.sleep(0, all(each.acknowledged_at for each in clicks) and table.board is not board)
    )

    assert sum(click.succeeded for click in clicks) == 1
    assert not any(click.refusal for click in clicks)
    await table.ready()
    entries = await log.entries(scene.db, await scene.match_at(table), after=before.seq)
    assert [type(entry.action) for entry in entries] == [Move, Roll]
    await eventually(
        lambda: asyncio.sleep(0, [each for each in table.channel.messages if each.controls] == [table.board])
    )


async def test_both_players_resigning_at_once_gives_one_result(scene):
    table = scene.table()
    await table.start()
    await table.act()
    await table.act()
    record = await scene.match_at(table)

    sent = await scene.at_once(
        scene.discord.command(user, table.channel, "resign", what="match") for user in table.users.both * 10
    )

    [resigned] = [each for each in sent if each.succeeded]
    assert sum(bool(each.refusal) for each in sent) == 19
    _, loser = await results.of_match(scene.db, record.id)
    assert loser.player_id == record.players[record.color_of(resigned.user.id)].id
    assert len([message for message in table.channel.messages if message.routed_to("rematch")]) == 1


async def test_a_move_against_the_opponents_resignation_keeps_what_each_was_told(scene):
    tables = [scene.table() for _ in range(8)]
    for table in tables:
        await table.start()
        await table.act()
        await table.act()
        await table.ready()

    async def race(table, resigning_first):
        before = await scene.match_at(table)
        waiting = table.users[before.state.on_roll.opponent]

        async def resign():
            return await answered(await scene.discord.command(waiting, table.channel, "resign", what="match"))

        order = -1 if resigning_first else 1
        move, resignation = (await asyncio.gather(*[table.act(), resign()][::order]))[::order]
        entries = await log.entries(scene.db, await matches.get(scene.db, before.id), after=before.seq)
        made = Counter(type(entry.action) for entry in entries if entry.action.by is before.state.on_roll)
        assert made[Move] == move.succeeded
        assert entries[-1].state.is_over == resignation.succeeded
        assert move.succeeded or resignation.succeeded

    await asyncio.gather(*(race(table, number % 2) for number, table in enumerate(tables)))


async def test_many_accepting_one_open_challenge_start_one_match(scene):
    table = scene.table()
    await table.act()
    offer, rivals = table.challenge, [scene.discord.add_user() for _ in range(10)]

    clicks = await scene.at_once(
        scene.discord.click(rival, offer, offer.routed_to("accept-challenge")[0]) for rival in rivals
    )

    [accepted] = [click for click in clicks if click.succeeded]
    assert sum("no longer open" in (click.refusal or "") for click in clicks) == 9
    await eventually(lambda: asyncio.sleep(0, table.board))
    record = await scene.match_at(table)
    assert record.players.red.user_id == accepted.user.id
    assert [each.id for each in await matches.live_of(scene.db, record.players.white.id)] == [record.id]


async def test_many_equal_offers_at_once_give_each_member_one_match(scene):
    channel, members = scene.table().channel, [scene.discord.add_user() for _ in range(12)]

    await scene.at_once(scene.discord.command(user, channel, "challenge", thread=True) for user in members * 3)

    rows = await scene.db.rows(
        "SELECT user_id FROM matches m JOIN players p ON p.id IN (m.white_id, m.red_id) WHERE user_id >= ?",
        members[0].id,
    )
    assert sorted(row[0] for row in rows) == [user.id for user in members]
