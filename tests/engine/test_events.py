import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from engine.events.field import Field, Fixture
from engine.events.knockout import Knockout, rounds
from engine.events.league import DIVISION_SIZES, League
from engine.events.pages import Grid, TieBreak, entrants_on
from engine.events.round_robin import RoundRobin
from engine.events.swiss import Swiss


def play_out(kind, size, choose, rng, *, trouble=0):
    """Matches end in a random order, and nobody is ever in two at once. `trouble` brings withdrawals and voids."""
    field = Field(size)
    while True:
        fresh = kind.draw(field) if kind.awaits_draw(field) else kind.due(field)
        field = replace(field, fixtures=(*field.fixtures, *fresh))
        if not (live := [each for each in field.fixtures if not each.is_decided]):
            return field
        playing = [seeding for fixture in live for seeding in fixture.sides if seeding]
        assert kind.players_arrange or len(playing) == len(set(playing))
        if rng.random() < trouble:
            field = replace(field, withdrawn=field.withdrawn | {rng.choice(field.seedings)})
        ended = rng.choice(live)
        present = [seeding for seeding in ended.sides if seeding and seeding not in field.withdrawn]
        decided = replace(ended, is_decided=True, winner=choose(present) if present else None)
        if rng.random() >= trouble:
            field = replace(field, fixtures=tuple(decided if each is ended else each for each in field.fixtures))


def meetings(field):
    return Counter(frozenset(each.sides) for each in field.fixtures if all(each.sides))


def headings(table):
    return tuple(map(str, table.headings))


def history(size, *played):
    """Each round is like "AB CD E": A beat B, C beat D, and E had the bye."""
    fixtures = [
        Fixture(number, slot, (sides[0], sides[1]), is_decided=True, winner=sides[0])
        for number, results in enumerate(played, 1)
        for slot, pair in enumerate(results.split())
        for sides in [[*(ord(each) - ord("A") + 1 for each in pair), None]]
    ]
    return Field(size, tuple(fixtures))


def letters(fixtures):
    return {"".join(chr(ord("A") + side - 1) for side in each.sides if side) for each in fixtures}


@pytest.mark.parametrize("size", Knockout.sizes)
def test_a_knockout_eliminates_all_but_one_and_gives_byes_to_the_top_seeds(size):
    rng = random.Random(size)
    field = play_out(Knockout(), size, rng.choice, rng)
    assert sorted([*(loser for _, loser in field.victories()), *Knockout().contenders(field)]) == list(field.seedings)
    assert field.last_round == rounds(size)
    byes = sorted((each.round, each.winner) for each in field.fixtures if None in each.sides)
    assert byes == [(1, seeding) for seeding in range(1, 2 ** rounds(size) - size + 1)]

    for fixture in play_out(Knockout(), size, min, rng).fixtures:
        if None not in fixture.sides:
            assert sum(fixture.sides) == 2 ** (rounds(size) - fixture.round + 1) + 1, "the best left meets the worst"


@pytest.mark.parametrize("size", [4, 6, 8, 13, 32])
def test_a_consolation_gives_each_first_round_loser_a_second_life(size):
    rng = random.Random(size)
    field = play_out(Knockout(consolation=True), size, rng.choice, rng)
    early = {each.loser for each in field.fixtures if each.round == 1 and each.loser}
    losses = Counter(loser for _, loser in field.victories())
    assert sorted(losses[each] for each in early) == [1] + [2] * (len(early) - 1)
    assert early.isdisjoint(Knockout().contenders(field))


@pytest.mark.parametrize("size", RoundRobin.sizes)
def test_a_round_robin_pairs_everyone_once(size):
    rng = random.Random(size)
    field = play_out(RoundRobin(), size, rng.choice, rng)
    assert sorted(each.sides for each in field.fixtures) == list(combinations(field.seedings, 2))
    assert next(each.round for each in field.fixtures if each.sides == (1, 2)) == field.last_round


def test_a_tie_goes_to_the_winner_between_them_then_to_whoever_beat_stronger_players_then_to_the_seed():
    assert RoundRobin().contenders(history(4, "BA AC AD BC DB CD")) == [2, 1, 3, 4]
    assert RoundRobin().contenders(history(5, "BC CD DB AB AC DA BE CE ED AE")) == [1, 4, 2, 3, 5]


def test_swiss_rounds_that_other_programs_drew_wrongly():
    assert letters(Swiss(3).draw(history(4, "AB CD", "AC BD"))) == {"AD", "BC"}
    assert letters(Swiss(3).draw(history(5, "AB CD E", "AE BC D"))) & set("ABCDE") in ({"B"}, {"C"})
    assert letters(Swiss(4).draw(history(6, "AD BE CF", "AE BF CD"))) != {"AF", "BD", "CE"}
    dead_end = history(6, "AD BE CF", "AE BF CD", "AF BD CE")
    assert Swiss(4).awaits_draw(dead_end)
    assert len(Swiss(4).draw(dead_end)) == 3


@pytest.mark.parametrize("size", [*range(4, 18), 33])
def test_a_swiss_has_no_rematch_no_second_bye_and_at_most_one_unbeaten(size):
    rng = random.Random(size)
    field = play_out(Swiss(), size, rng.choice, rng)
    assert field.last_round == rounds(size)
    assert max(meetings(field).values()) == 1
    assert max(Counter(each.winner for each in field.fixtures if None in each.sides).values(), default=1) == 1
    assert size - len({loser for _, loser in field.victories()}) <= 1


@pytest.mark.parametrize("size", range(4, 9))
@pytest.mark.parametrize("seed", range(5))
def test_a_swiss_of_as_many_rounds_as_opponents_avoids_every_dead_end(size, seed):
    rng = random.Random(seed)
    field = play_out(Swiss(size - 1 + size % 2), size, rng.choice, rng)
    assert list(meetings(field).values()) == [1] * (size * (size - 1) // 2)


@pytest.mark.parametrize("size", [4, 5, 9, 16])
@pytest.mark.parametrize("lives", [2, 5])
def test_with_lives_everyone_but_the_winner_loses_that_often(size, lives):
    rng = random.Random(size)
    field = play_out(Swiss(lives=lives), size, rng.choice, rng)
    [winner], losses = Swiss(lives=lives).contenders(field), Counter(loser for _, loser in field.victories())
    assert [each for each in field.seedings if losses[each] != lives] == [winner]


@pytest.mark.parametrize(
    "kind", [Knockout(), Knockout(7, True), RoundRobin(), Swiss(), Swiss(9), Swiss(lives=3), League(4)], ids=str
)
def test_with_withdrawals_and_replays_every_format_ends_and_shows_everyone(kind):
    for size in range(kind.sizes[0], 13):
        rng = random.Random(size)
        field = play_out(kind, size, rng.choice, rng, trouble=0.15)
        assert field.is_settled and not kind.awaits_draw(field)
        assert {each for page in kind.pages(field) for each in entrants_on(page)} == set(field.seedings)


@pytest.mark.parametrize("division_size", DIVISION_SIZES)
def test_every_league_has_even_divisions_of_neighbouring_seeds_in_which_all_meet_once(division_size):
    for size in League.sizes:
        league = League(division_size)
        fixtures, divisions = league.due(Field(size)), league.divisions(Field(size))
        sizes = list(map(len, divisions))
        assert [each for division in divisions for each in division] == list(range(1, size + 1))
        assert max(3, max(sizes) - 1) <= min(sizes) <= max(sizes) <= max(division_size, 5)
        assert sorted(each.sides for each in fixtures) == [pair for each in divisions for pair in combinations(each, 2)]
        assert len({each.place for each in fixtures}) == len(fixtures)


@pytest.mark.parametrize("seed", range(20))
def test_season_after_season_the_divisions_are_even_however_many_come(seed):
    rng = random.Random(seed)
    league, size = League(rng.choice(DIVISION_SIZES), rng.randint(1, 3)), rng.randint(4, 24)
    for _ in range(4):
        field = play_out(league, size, rng.choice, rng, trouble=0.02)
        tables = [page for page in league.pages(field) if not isinstance(page, Grid)]
        earned = {line.seeding: at - line.moves for at, page in enumerate(tables) for line in page.lines}
        league, divisions = league.next_season(field)
        assert {each: at for at, group in enumerate(divisions) for each in group} == earned
        size += (newcomers := rng.randint(0, 4))
        claims = [at for at, group in enumerate(divisions[:-1]) for _ in group]
        sizes = league.division_sizes(claims + [None] * (size - len(claims)), league)
        assert newcomers or sizes == list(map(len, divisions))
        assert sum(sizes) == size
        assert 3 <= min(sizes) <= max(sizes) <= min(league.division_size + 2, min(sizes) + 1)
        league = league.with_divisions(sizes)


@pytest.mark.parametrize(
    ("before", "now", "sizes"),
    [
        ((4, 4), 12, [6, 6]),
        ((4, 4), 18, [6, 6, 6]),
        ((6, 6), 13, [6, 7]),
        ((6, 6), 15, [7, 8]),
        ((6, 6), 16, [6, 5, 5]),
        ((6, 6), 10, [5, 5]),
        ((8, 8), 17, [6, 6, 5]),
        ((5,), 11, [6, 5]),
    ],
)
def test_divisions_stay_even_as_a_club_grows(before, now, sizes):
    claims = [at for at, count in enumerate(before[:-1]) for _ in range(count)]
    assert League().division_sizes(claims + [None] * (now - len(claims)), League()) == sizes


@pytest.mark.parametrize("kind", [League(4), League(4, meetings=2), RoundRobin()], ids=repr)
@pytest.mark.parametrize("size", [7, 8])
def test_a_latecomer_meets_their_whole_group_and_nobody_plays_twice_in_a_round(kind, size):
    before = Field(size, tuple(kind.foreseen(Field(size))))
    field = Field(size + 1, tuple(kind.admitting(before, 1, 0)))
    group = kind.divisions(before)[0]
    assert [sorted(each) for each in kind.divisions(field)] == [[*group, size + 1], *kind.divisions(before)[1:]]
    added = meetings(field) - meetings(before)
    assert added == {frozenset((each, size + 1)): getattr(kind, "meetings", 1) for each in group}
    seats = [(each.round, side) for each in field.fixtures for side in each.sides]
    assert (len(seats), len(field.fixtures)) == (len(set(seats)), len(field.by_place()))
    own = sorted(number for number, side in seats if side == size + 1)
    assert own == list(range(2, len(own) + 2)), "they play in every round from the next"
    assert field.last_round <= len(own) + 4
    assert kind.due(field) == []


def test_a_knockouts_latecomer_takes_a_bye_and_a_swisss_has_lost_the_rounds_that_they_missed():
    three = Field(3, (Fixture(1, 0, (1, None), True, 1), Fixture(1, 1, (2, 3))))
    assert [each.sides for each in Knockout().admitting(three, 1, 0)] == [(1, 4), (2, 3)]
    assert Knockout().admitting(Field(4, tuple(Knockout().due(Field(4)))), 1, 0) is None
    field = history(4, "AB CD", "AC BD")
    assert Swiss(3).losses(replace(field, size=5))[5] == 2
    assert [bool(each.admitting(field, 2, 0)) for each in (Swiss(3), Swiss(2), Swiss(lives=2))] == [True, False, False]


def test_points_reward_a_played_loss_and_the_lower_pr_but_not_a_walkovers_loser():
    fixtures = history(4, "AB AC BD CD").fixtures
    played = [replace(each, points=(3, 0)) for each in fixtures[:3]]
    field = Field(4, (replace(played[0], sharper=2), *played[1:], fixtures[3], Fixture(2, 0, (1, 4))))
    league = League(win_points=2, loss_points=1, pr_point=True)
    assert league.table_points(field) == {1: 4, 2: 4, 3: 3, 4: 1}
    table = league.pages(field)[0]
    assert headings(table)[:3] == ("Played", "Won", "Pts")
    assert [(each.seeding, *each.cells[:3], each.cells[5]) for each in table.lines[:2]] == [
        (1, "2", "2", "4", "1"),
        (2, "2", "1", "4", "0"),
    ]


def test_a_win_stays_worth_more_than_a_loss():
    league = League().choosing("loss_points", 2)
    assert (league.win_points, league.choosing("win_points", 2).loss_points) == (3, 1)


def test_a_table_gives_places_and_points_and_only_the_tie_breaks_that_decide_one():
    def table(results):
        field = history(4, results)
        return RoundRobin().pages(
            replace(field, fixtures=tuple(replace(each, points=(5, 2)) for each in field.fixtures))
        )[0]

    clear = table("DA DB DC CA CB BA")
    assert (headings(clear), clear.tie_breaks) == (("Played", "Won", "Lost", "For", "Against"), ())
    assert [(each.place, each.seeding, *each.cells) for each in clear.lines[:2]] == [
        (1, 4, "3", "3", "0", "15", "6"),
        (2, 3, "3", "2", "1", "12", "9"),
    ]
    tied = table("BA AC AD BC DB CD")
    assert (headings(tied)[5:], tied.tie_breaks) == (("H2H",), (TieBreak.AMONG_TIED,))
    circle = table("AB AC AD BC CD DB")
    assert (circle.headings[5:], circle.tie_breaks) == ((), (TieBreak.SEED,))
    assert RoundRobin().pages(Field(4))[0].tie_breaks == ()


@pytest.mark.parametrize(("played", "wins"), [(1, {}), (2, {1: 1, 2: 1, 3: 1})])
def test_a_league_strikes_the_results_of_whoever_withdraws_with_under_half_played(played, wins):
    fixtures = history(4, "AD BD CD").fixtures
    field = Field(
        4,
        tuple(replace(each, points=(3, 0) if at < played else None) for at, each in enumerate(fixtures)),
        frozenset({4}),
    )
    assert League().counted(field).wins() == wins
    assert League(strikes_leavers=False).counted(field) == field


def test_no_move_is_marked_for_someone_who_has_yet_to_play():
    league = League(4)
    first, *rest = league.due(Field(8))

    def marks(*fixtures):
        return {
            line.seeding: line.moves for page in league.pages(Field(8, fixtures)) for line in page.lines if line.moves
        }

    assert marks(first, *rest) == {}
    assert marks(first.won_by(4), *rest) == {}, "the last place is held by someone who has not played"
    assert marks(first.won_by(1), *rest) == {4: -1}


def test_a_consolations_winner_is_placed_above_those_who_won_nothing():
    kind = Knockout(consolation=True)
    field = play_out(kind, 6, max, random.Random(0))
    assert kind.ranking(field) == [6, 5, 4, 1, 2, 3], "1 and 2 had byes and lost; 4 won the consolation"
