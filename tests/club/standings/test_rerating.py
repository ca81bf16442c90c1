import asyncio
import random
from dataclasses import replace

import pytest

from bot.club import new_matches
from bot.club.questions import Answers
from bot.club.servers import admin
from bot.club.standings import rerating, results
from bot.model.errors import StoreError
from bot.model.homes import Server
from bot.model.players import Member
from bot.model.standings import Season, Standing
from bot.model.terms import Terms, Venue
from bot.store.tables import players
from bot.store.tables.ratings import standings
from engine.color import ByColor, Color
from engine.rating import rate
from harness.seeding import club_of
from tests.support.databases import Breakable

SEASON = Season(1)


class History:
    def __init__(self, db):
        self.club, self.played, self._rng = club_of(db), [], random.Random(0)

    async def add(self, count):
        async with self.club.db.transaction() as tx:
            for _ in range(count):
                pair = ByColor(
                    *[
                        await players.enrol(tx, Member(Server(1), each, ""))
                        for each in self._rng.sample(range(1, 30), 2)
                    ]
                )
                record = await new_matches.create(tx, self.club, pair, Terms(), Venue(Server(1), 1), thread=True)
                await results.record(tx, record, Color.WHITE, self.club.now())
                self.played.append(record)

    async def void(self, index):
        await admin.void(self.club, self.played.pop(index), Answers())

    async def check(self):
        expected = {}
        for record in self.played:
            winner, loser = (expected.get(each.id, Standing()) for each in record.players.both)
            won, lost = rate(winner.rating, loser.rating, 1)
            expected[record.players.white.id] = replace(winner, rating=won, wins=winner.wins + 1, is_ranked=True)
            expected[record.players.red.id] = replace(loser, rating=lost, losses=loser.losses + 1, is_ranked=True)
        db = self.club.db
        assert {key: await standings.get(db, SEASON, key) for key in await standings.player_ids(db, SEASON)} == expected
        assert await rerating.owed(self.club) == []


@pytest.fixture
async def history(database):
    db = Breakable(database, set())
    await db.open()
    history = History(db)
    await history.add(4 * rerating.BATCH + 10)
    yield history
    await db.close()


async def test_results_and_voids_that_arrive_meanwhile_are_counted(history):
    await history.void(0)
    rating = asyncio.create_task(rerating.rate_again(history.club, SEASON))
    await history.add(1)
    await history.void(5)
    meanwhile = 0
    while not rating.done():
        await history.add(1)
        meanwhile += 1
    await rating
    assert meanwhile > 2
    await history.check()


async def test_one_that_is_cut_short_stays_owed(history):
    await history.void(0)
    history.club.db.break_after(1)
    with pytest.raises(StoreError):
        await rerating.rate_again(history.club, SEASON)
    history.club.db.mend()
    assert await rerating.owed(history.club) == [SEASON]
    await rerating.rate_again(history.club, SEASON)
    await history.check()
