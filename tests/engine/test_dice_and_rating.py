import hmac
from collections import Counter

import pytest

from engine.dice import roll
from engine.rating import Rating, rate

SEED = bytes(range(32))


def test_a_roll_is_the_first_two_fair_bytes_of_the_hmac():
    discarded = 0
    for number in range(1, 500):
        digest = hmac.digest(SEED, f"77:{number}".encode(), "sha256")
        discarded += max(digest[:2]) >= 252
        assert list(roll(SEED, 77, number)) == [byte % 6 + 1 for byte in digest if byte < 252][:2]
    assert discarded


def test_all_36_rolls_are_about_equally_likely():
    counts = Counter(roll(SEED, 1, number) for number in range(36_000))
    assert len(counts) == 36
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 66.6  # chi-squared, p = 0.001


def test_ratings_follow_the_published_example():
    strong, weak = Rating(1700, 400), Rating(1500, 900)
    assert [each.points for each in rate(strong, weak, 5)] == pytest.approx([1703.346, 1496.654], abs=1e-3)
    assert [each.points for each in rate(weak, strong, 5)] == pytest.approx([1505.599, 1694.401], abs=1e-3)


def test_a_newcomer_moves_five_times_as_far():
    assert rate(Rating(), Rating(1500, 400), 1) == (Rating(1510, 1), Rating(1498, 401))
