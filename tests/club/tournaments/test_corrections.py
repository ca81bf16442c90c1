"""Random slips and corrections end as the right results would have, entered in the first place."""

import random
from dataclasses import replace
from functools import partial
from itertools import count

import pytest

from bot.club import house_rules
from bot.club.play import matches
from bot.club.questions import Answers, IsAnother, WhichFixture
from bot.club.reporting import reports
from bot.club.reporting.claims import Claim
from bot.club.servers import admin
from bot.club.standings import rerating
from bot.club.tournaments import draws, sign_up
from bot.model.homes import Server
from bot.model.players import Member
from bot.model.standings import Order, Season
from bot.model.terms import Terms, Venue
from bot.model.tournaments import Stage
from bot.store.backends import database_at
from bot.store.tables.events import tournaments
from bot.store.tables.ratings import standings
from engine.events.knockout import Knockout
from engine.events.league import League
from engine.events.round_robin import RoundRobin
from engine.events.swiss import Swiss
from harness.seeding import club_of
from tests.support.questions import answering

LENGTH = 5


class Desk:
    """An organiser with one event, in a server of its own. Each player's user id is their seeding."""

    def __init__(self, db, guild_id):
        self.club, self.guild_id, self.venue = (
            replace(club_of(db), now=count(10**9).__next__),
            guild_id,
            Venue(Server(guild_id), 1),
        )

    def member(self, seeding):
        return Member(Server(self.guild_id), seeding, f"Player {seeding}")

    async def open(self, kind, size):
        await house_rules.change_rules(self.club, self.guild_id, partial(replace, rates_reports=True))
        self.id = await sign_up.create(self.club, self.venue, "Event", kind, Terms(LENGTH))
        for seeding in range(1, size + 1):
            await sign_up.join(self.club, self.id, self.member(seeding))
        await sign_up.start(self.club, self.guild_id, self.id, Answers())

    async def event(self):
        await draws.draw(self.club, self.id)
        return await tournaments.get(self.club.db, self.id)

    async def enter(self, fixture, winner, score):
        claim = Claim(self.member(winner), self.member(fixture.opponent(winner)), None, score, self.id)
        old = next((each.result_id for each in (await self.event()).pairings if each.fixture == fixture), None)

        def choose(question):
            if isinstance(question, WhichFixture):
                return next(each for each in question.among if (each.settled_by and each.settled_by.match_id) == old)
            return question.recorded.match_id != old if isinstance(question, IsAnother) else True

        await answering(
            partial(reports.make, self.club, self.venue, self.member(999), claim, is_organiser=True), choose
        )

    async def void(self, pairing):
        await answering(partial(admin.void, self.club, await matches.load(self.club.db, pairing.match_id)))

    async def outcome(self):
        event, season = await self.event(), Season(self.guild_id)
        await rerating.rate_again(self.club, season)
        table = await standings.page(self.club.db, season, Order.RATING, 0, 100)
        assert event.stage is Stage.FINISHED
        assert await tournaments.reigning_champion_id(self.club.db, self.guild_id) == event.champion_id
        return {
            "fixtures": event.fixtures,
            "pages": event.format.pages(event.field),
            "champion": event.champion and event.champion.name,
            "ratings": {player.name: (round(each.rating.points, 6), each.wins, each.losses) for player, each in table},
        }


def truth(seed, fixture):
    rng = random.Random(f"{seed} {fixture.round} {sorted(fixture.sides)}")
    return rng.choice(sorted(fixture.sides)), rng.randrange(LENGTH)


async def run_with_slips(desk, seed):
    """Gives the fixtures that stand, in the order in which each was first entered."""
    rng, entered, slips = random.Random(seed), {}, 8
    while True:
        event = await desk.event()
        entered = {key: None for key in entered if key in {each.reopened() for each in event.fixtures}}
        played = [each for each in event.pairings if each.result_id]
        wrong = [each for each in played if (each.fixture.winner, each.fixture.points[1]) != truth(seed, each.fixture)]
        waiting = [each for each in event.fixtures if not each.is_decided]
        if not (wrong or waiting):
            return list(entered)
        if waiting and (not wrong or rng.random() < 0.75):
            fixture = rng.choice(waiting)
            fixture = next(each for each in waiting if set(each.sides) == set(fixture.sides))
            winner, score = truth(seed, fixture)
            if slips and rng.random() < 0.4:
                winner, score, slips = rng.choice(fixture.sides), rng.randrange(LENGTH), slips - 1
            entered.setdefault(fixture)
            await desk.enter(fixture, winner, score)
        elif rng.random() < 0.5 or any(set(each.sides) == set(wrong[0].fixture.sides) for each in waiting):
            await desk.void(rng.choice(wrong))
        else:
            await desk.enter(wrong[0].fixture, *truth(seed, wrong[0].fixture))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "kind", [Knockout(), Knockout(consolation=True), RoundRobin(), Swiss(), Swiss(lives=2), League(4, 1)], ids=str
)
async def test_corrections_end_as_the_right_results_would_have(tmp_path, monkeypatch, kind, seed):
    db, size = database_at(tmp_path / "club.db"), {"round robin": 4, "league": 8}.get(kind.name, 6) + seed % 2
    await db.open()
    try:
        careless, careful = Desk(db, 1), Desk(db, 2)
        await careless.open(kind, size)
        order = await run_with_slips(careless, seed)
        got = await careless.outcome()
        assert await db.value("SELECT count(*) FROM results WHERE void = 1"), "nothing was corrected"

        def next_round(_format, field):  # A Swiss round that was played stands, so the two must be given the same.
            return [each.reopened() for each in got["fixtures"] if each.round == field.last_round + 1]

        monkeypatch.setattr(Swiss, "draw", next_round)
        monkeypatch.setattr(Swiss, "awaits_draw", lambda own, field: field.is_settled and bool(next_round(own, field)))
        await careful.open(kind, size)
        for fixture in order:
            await careful.enter(fixture, *truth(seed, fixture))
        assert got == await careful.outcome()
    finally:
        await db.close()
