import random

import pytest

from bot.club.play import matches
from bot.club.study import fair_play
from bot.store.backends import database_at
from engine import legal_plays
from engine.actions import Move, ResignMatch
from engine.color import ByColor, Color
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
