import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from engine.bracket import Fixture, Format, champion, due_fixtures, ranking


def play_out(kind, size, choose, rng):
    """Matches end in a random order, and nobody is ever in two at once."""
    done, live = [], []
    while live := live + due_fixtures(kind, size, done + live):
        playing = [seeding for fixture in live for seeding in fixture.sides if seeding]
        assert len(playing) == len(set(playing))
        fixture = live.pop(rng.randrange(len(live)))
        done.append(replace(fixture, is_decided=True, winner=choose([seeding for seeding in fixture.sides if seeding])))
    return done


@pytest.mark.parametrize("size", Format.KNOCKOUT.sizes)
def test_a_knockout_eliminates_all_but_one_and_gives_byes_to_the_top_seeds(size):
    rng = random.Random(size)
    done = play_out(Format.KNOCKOUT, size, rng.choice, rng)
    losers = [seeding for each in done for seeding in each.sides if seeding and seeding != each.winner]
    assert sorted([*losers, champion(Format.KNOCKOUT, size, done, ())]) == list(range(1, size + 1))
    rounds = Format.KNOCKOUT.rounds(size)
    assert max(each.round for each in done) == rounds
    byes = sorted((each.round, each.winner) for each in done if None in each.sides)
    assert byes == [(1, seeding) for seeding in range(1, 2**rounds - size + 1)]

    for fixture in play_out(Format.KNOCKOUT, size, min, rng):
        if None not in fixture.sides:
            assert sum(fixture.sides) == 2 ** (rounds - fixture.round + 1) + 1, "the best left meets the worst left"


@pytest.mark.parametrize("size", Format.ROUND_ROBIN.sizes)
def test_a_round_robin_pairs_everyone_once_and_once_a_round(size):
    rng = random.Random(size)
    done = play_out(Format.ROUND_ROBIN, size, rng.choice, rng)
    assert sorted(each.sides for each in done) == list(combinations(range(1, size + 1), 2))
    assert max(Counter((each.round, seeding) for each in done for seeding in each.sides).values()) == 1
    assert next(each.round for each in done if each.sides == (1, 2)) == Format.ROUND_ROBIN.rounds(size)


def results(*wins):
    return [Fixture(1, slot, pair, is_decided=True, winner=pair[0]) for slot, pair in enumerate(wins)]


def test_a_tie_goes_to_the_winner_of_the_match_between_them():
    assert ranking(4, results((2, 1), (1, 3), (1, 4), (2, 3), (4, 2), (3, 4))) == [2, 1, 3, 4]


def test_then_to_whoever_beat_stronger_players_and_then_to_the_seed():
    circle = [(2, 3), (3, 4), (4, 2)]
    rest = [(1, 2), (1, 3), (4, 1), (2, 5), (3, 5), (5, 4), (1, 5)]
    assert ranking(5, results(*circle, *rest)) == [1, 4, 2, 3, 5]


def test_someone_who_withdrew_wins_nothing():
    assert champion(Format.ROUND_ROBIN, 3, results((1, 2), (1, 3), (3, 2)), {1}) == 3
    assert champion(Format.KNOCKOUT, 2, results((1, 2)), {1, 2}) is None
