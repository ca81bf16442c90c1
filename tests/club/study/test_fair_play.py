import random
import tracemalloc
from dataclasses import replace

import pytest

from bot.club.play import matches
from bot.club.study import fair_play
from bot.store.backends import database_at
from bot.store.tables import matches as stored_matches
from engine import Position, legal_plays
from engine.actions import Move, ResignMatch
from engine.color import ByColor, Color
from engine.plays import longest_plays
from harness.loopback.payloads import Channel, User
from harness.seeding import club_of, seed_match


@pytest.fixture
async def club(database):
    db = database_at(database)
    await db.open()
    yield club_of(db)
    await db.close()


async def seeded(club, plays):
    return await seed_match(club.db, Channel(1, 1), ByColor(User(1), User(2)), random.Random(0), plays=plays)


async def test_a_live_position_and_those_one_play_on_are_locked_from_either_side_and_no_others(club):
    record, rng, hits = await seeded(club, plays=3), random.Random(2), 0
    for _ in range(25):
        if (state := record.state).is_over:
            break
        plays = legal_plays(state.position, state.dice)
        play = max(rng.sample(plays, min(len(plays), 8)), key=lambda each: each.result.theirs[25])
        hits += play.result.theirs[25] > state.position.theirs[25]
        for position in (state.position, play.result):
            assert await fair_play.is_locked(club, position)
            assert await fair_play.is_locked(club, position.flipped())
        record = await matches.act(club, record, Move(state.on_roll, state.dice, play.steps))
        assert not await fair_play.is_locked(club, state.position)
    assert hits


async def arranged(club, position, dice):
    record = await seeded(club, plays=3)
    async with club.db.transaction() as tx:
        await stored_matches.save(tx, replace(record, state=replace(record.state, position=position, dice=dice)))


@pytest.mark.parametrize("dice", [(1, 1), None])
async def test_a_play_that_hits_four_blots_is_locked_and_a_fifth_hit_is_not(club, dice):
    def hit(blots):
        return Position.of({20 - blots: 1, 2: 2}, {**dict.fromkeys(range(6 + blots, 11), 1), 3: 4, 25: blots + 1})

    await arranged(club, hit(0), dice)
    asked = [hit(4), hit(4).flipped(), hit(5), hit(5).flipped()]
    assert await fair_play.locked_among(club, asked) == set(asked[:2])


async def test_checkers_on_the_bar_cost_no_more_than_others(club):
    await seeded(club, plays=3)
    asked = [Position.of({25: 4, point: 11}, {25: 4, point: 11}) for point in range(1, 25)]
    await fair_play.is_locked(club, asked[0])
    tracemalloc.start()
    try:
        assert not await fair_play.locked_among(club, asked)
        assert tracemalloc.get_traced_memory()[1] < 1_000_000
    finally:
        tracemalloc.stop()


async def test_a_watch_follows_a_match_and_lists_each_positions_plays_once(club, monkeypatch):
    record = await seeded(club, plays=3)
    state, listed = record.state, []
    watch = fair_play.Watch([state.position, Position.of({1: 1}, {1: 1})])
    monkeypatch.setattr(fair_play, "legal_plays", lambda *roll: listed.append(roll) or legal_plays(*roll))
    assert [await watch.locked(club) for _ in range(3)] == [{state.position}] * 3
    assert len(listed) == 1
    await matches.act(club, record, Move(state.on_roll, state.dice, legal_plays(state.position, state.dice)[0].steps))
    assert not await watch.locked(club)


async def test_the_lock_yields_to_a_position_with_one_of_the_waiting_sides_checkers_moved(club):
    waiting = (await seeded(club, plays=6)).state.position.flipped()
    for play in longest_plays(waiting, (1,)):
        assert not await fair_play.is_locked(club, play.result.flipped())
    assert play


async def test_a_games_first_two_plays_are_free(club):
    record = await seeded(club, plays=0)
    for _ in range(2):
        state = record.state
        assert not await fair_play.is_locked(club, state.position)
        record = await matches.act(
            club, record, Move(state.on_roll, state.dice, legal_plays(state.position, state.dice)[0].steps)
        )
    assert await fair_play.is_locked(club, record.state.position)
    await matches.act(club, record, ResignMatch(Color.RED))
    assert not await fair_play.is_locked(club, record.state.position)


async def test_a_match_that_a_release_stored_is_locked_too(club):
    record = await seeded(club, plays=5)
    async with club.db.transaction() as tx:
        await tx.execute("UPDATE matches SET waiting_side = NULL")
    for match_id in await fair_play.unguarded(club):
        await fair_play.guard(club, match_id)
    assert await fair_play.is_locked(club, record.state.position)
