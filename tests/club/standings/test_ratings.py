"""What results do to ratings and ranks, in matches that are played through the club."""

import random
import re
from dataclasses import replace
from functools import partial
from itertools import count

import pytest

from bot.club import house_rules, new_matches
from bot.club.play import matches
from bot.club.questions import Answers
from bot.club.reporting import reports
from bot.club.reporting.claims import Claim
from bot.club.servers import admin, forgetting
from bot.club.standings import early, leaderboard, rerating, seasons
from bot.model.homes import Server
from bot.model.players import Member
from bot.model.standings import Order, Season
from bot.model.terms import Terms, Venue
from bot.store.backends import database_at
from bot.store.schema import migrations
from bot.store.tables import players
from bot.store.tables.ratings import results
from engine.actions import Move, OfferResignation, Open, ResignMatch, Win
from engine.color import ByColor, Color
from engine.match import Ending, Outcome
from engine.rating import Rating, rate
from harness.boards import plausible_play
from harness.seeding import club_of
from tests.support.questions import answering

RESIGNING = ResignMatch(Color.RED)


class League:
    def __init__(self, db):
        self.club, self._rng, self._channels = club_of(db), random.Random(0), count(1)

    async def play(self, winner, loser, *, length=1, turns=2, giving_up=RESIGNING):
        """The loser gives up in each game after that many turns in all."""
        async with self.club.db.transaction() as tx:
            pair = ByColor(*[await players.enrol(tx, Member(Server(1), ord(name), name)) for name in (winner, loser)])
            record = await new_matches.create(
                tx, self.club, pair, Terms(length), Venue(Server(1), next(self._channels)), thread=False
            )
        record, made = await matches.begin(self.club, record, message_id=1), 0
        while not (state := record.state).is_over:
            if made >= turns:
                action, made = giving_up, 0
            elif state.dice:
                action, made = (
                    Move(state.on_roll, state.dice, plausible_play(state.position, state.dice, self._rng).steps),
                    made + 1,
                )
            else:
                action = matches.next_roll(self.club, record, state.on_roll)
            record = await matches.act(self.club, record, action)
        return record

    async def report(self, winner, loser):
        await house_rules.change_rules(self.club, 1, partial(replace, rates_reports=True))
        claim = Claim(*(Member(Server(1), ord(name), name) for name in (winner, loser)))
        await answering(
            partial(
                reports.make,
                self.club,
                Venue(Server(1), 1),
                Member(Server(1), 1, "Organiser"),
                claim,
                is_organiser=True,
            )
        )

    async def table(self, order=Order.RATING):
        page = await leaderboard.page(self.club, 1, order, None, 0)
        return {place.player.name: place for place in page.places}


@pytest.fixture
async def league(database):
    db = database_at(database)
    await db.open()
    yield League(db)
    await db.close()


@pytest.mark.parametrize(
    ("length", "giving_up"),
    [(1, ResignMatch(Color.RED)), (25, ResignMatch(Color.RED)), (7, OfferResignation(Color.RED, Win.BACKGAMMON))],
)
async def test_a_second_account_feeds_at_most_30_points_and_pays_in_full(league, length, giving_up):
    loser = Rating()
    for _ in range(20):
        before = (await league.table()).get("A")
        await league.play("A", "B", length=length, giving_up=giving_up)
        _, loser = rate(before.standing.rating if before else Rating(), loser, length)
    table = await league.table()
    assert 1529 < table["A"].standing.rating.points <= 1530
    assert table["A"].is_provisional
    assert table["B"].standing.rating == loser


async def test_whole_matches_are_rated_by_the_formula_alone(league):
    ratings = {"A": Rating(), "B": Rating()}
    for _ in range(10):
        record = await league.play("A", "B", turns=1000)
        winner, loser = (record.names[color] for color in (record.state.winner, record.state.winner.opponent))
        ratings[winner], ratings[loser] = rate(ratings[winner], ratings[loser], 1)
    table = await league.table()
    assert {name: place.standing.rating for name, place in table.items()} == ratings
    assert not any(place.is_provisional for place in table.values()), "each has met all that the server has"

    await league.play("C", "D", length=25)
    assert all(place.is_provisional for place in (await league.table()).values())


async def test_provisional_players_stand_below_ranked_ones_and_equals_share_a_rank(league):
    for winner in "BCDBCDBCDB":
        await league.play(winner, "A")
    await league.play("E", "F")
    await league.play("G", "H")
    table = await league.table()
    assert (table["A"].rank, table["A"].is_provisional) == (1, False)
    assert table["E"].rank == table["G"].rank == table["F"].rank - 2
    assert (await league.table(Order.WINS))["C"].rank == (await league.table(Order.WINS))["D"].rank == 2
    await forgetting.forget(league.club, ord("B"))
    assert "B" not in await league.table()


async def test_a_void_keeps_the_limit_and_old_results_keep_their_weight(league):
    records = [await league.play("A", "B", length=25) for _ in range(4)]
    async with league.club.db.transaction() as tx:  # As a release stored it.
        await tx.execute("UPDATE results SET early = 0 WHERE match_id = ?", records[0].id)
    await admin.void(league.club, records[1], Answers())
    await rerating.rate_again(league.club, Season(1))
    gains = [(await results.of_match(league.club.db, each.id))[0].change for each in (records[0], *records[2:])]
    assert gains[0] == 50
    assert 29.9 < sum(gains[1:]) <= 30


async def test_being_forgotten_does_not_renew_the_30_points_even_when_rated_again(league):
    honest = await league.play("C", "D")
    for _ in range(12):
        await league.play("A", "B", length=25)
        await forgetting.forget(league.club, ord("B"))
    before = (await league.table())["A"]
    assert before.standing.shown_points == 1530
    assert before.is_provisional
    await admin.void(league.club, honest, Answers())
    await rerating.rate_again(league.club, Season(1))
    assert (await league.table())["A"].standing == before.standing


async def feed_under_three_names(league):
    """Reported results are never early. C and D make the table too big for one or two opponents to be enough."""
    honest = await league.play("C", "D")
    for matches_lost in (4, 4, 2):
        await forgetting.forget(league.club, ord("B"))
        for _ in range(matches_lost):
            await league.report("A", "B")
    return honest


async def standing_of_a(league):
    """Whether it is provisional, and against how many opponents."""
    page = await leaderboard.page(league.club, 1, Order.RATING, 1, 0, ord("A"))
    return page.own.is_provisional, page.opponents[page.own.player.id]


async def test_forgotten_members_together_are_one_opponent_even_when_rated_again(league):
    honest = await feed_under_three_names(league)
    await league.report("D", "C")
    assert await standing_of_a(league) == (True, 2)
    await admin.void(league.club, honest, Answers())
    await rerating.rate_again(league.club, Season(1))
    assert await standing_of_a(league) == (True, 2)
    await league.report("A", "C")
    assert await standing_of_a(league) == (False, 3)


async def test_opponents_become_one_as_they_are_forgotten_and_a_season_then_has_another_champion(league):
    for winner, loser in ["AB", "AC", "AD"] * 4 + ["EF", "EG", "HE"] * 4:
        await league.report(winner, loser)
    await forgetting.forget(league.club, ord("B"))
    assert await standing_of_a(league) == (False, 3)
    await forgetting.forget(league.club, ord("C"))
    assert await standing_of_a(league) == (True, 2)
    ended, _ = await seasons.start(league.club, 1, 2, 0, 1)
    assert ended.champion.name == "E"


async def test_an_upgrade_counts_the_forgotten_opponents_of_stored_standings_as_one(league):
    await feed_under_three_names(league)
    for loser in "DEF" * 4:
        await league.report("C", loser)
    await leaderboard.place_live_table(league.club, 1, 1, 1)
    before = await leaderboard.live_table_of(league.club, 1)
    async with league.club.db.transaction() as tx:
        await tx.execute("UPDATE standings SET reach = 3, ranked = 1 WHERE wins = 10")  # As format 10 stored it.
        for statement in re.findall(r"^UPDATE [^;]+", migrations()[10], re.MULTILINE):
            await tx.execute(statement.replace("guild_id", "home_id"))
    live_table, page = await leaderboard.live_table_of(league.club, 1)
    assert [place.player.name for place in page.places if not place.is_provisional] == ["C"]
    assert (page, live_table.version) == (before[1], before[0].version + 1)


async def test_giving_up_ten_matches_early_wins_no_season(league):
    for _ in range(10):
        await league.play("A", "B")
    ended, _ = await seasons.start(league.club, 1, 2, 0, 1)
    assert ended.champion.name == "A"


@pytest.mark.parametrize(
    ("ending", "points", "turns", "is_early"),
    [(Ending.PASSED, 16, 4, True), (Ending.MATCH_RESIGNED, 25, 11, True), (Ending.PASSED, 1, 4, False),
     (Ending.RESIGNED, 5, 15, False), (Ending.BORNE_OFF, 25, 12, False)],
)  # fmt: skip
def test_the_more_points_are_given_up_the_longer_the_game_must_have_been(ending, points, turns, is_early):
    actions = [Open(((3, 1),)), *[Move(Color.RED, (3, 1), ())] * turns]
    outcome = Outcome(winner=Color.WHITE, ending=ending, win=Win.SINGLE, points=points)
    assert early.was_given_up_early(actions, [outcome], Color.WHITE, points) is is_early
