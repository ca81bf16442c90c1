"""The stand-in's rate limits, on a clock that the tests move."""

import json

import pytest

from harness.loopback.calls import Call
from harness.loopback.limits import Limit, RateLimits
from harness.loopback.payloads import Channel


@pytest.fixture
def now():
    return [0]


@pytest.fixture
def limits(now):
    return RateLimits(lambda: now[0])


def in_channel(method, route, channel_id, guild_id=1):
    route = "/channels/{channel_id}" + route
    return Call(method, "", route, {"channel_id": str(channel_id)}, channel=Channel(channel_id, guild_id))


def follow_up(token):
    return Call("POST", "", "/webhooks/{webhook_id}/{webhook_token}", {"webhook_token": token})


def admits(limits, call):
    return limits.check(call)[1] is None


def test_posts_and_edits_each_have_a_window_in_each_channel(limits, now):
    post = in_channel("POST", "/messages", 1)
    answers = [limits.check(post) for _ in range(6)]
    assert [headers["X-RateLimit-Remaining"] for headers, _ in answers] == list("432100")
    assert [refusal is None for _, refusal in answers] == [True] * 5 + [False]
    assert admits(limits, in_channel("POST", "/messages", 2))
    assert admits(limits, in_channel("PATCH", "/messages/{message_id}", 1))
    now[0] = 5
    assert admits(limits, post)


def test_threads_are_counted_for_the_whole_server(limits, now):
    for now[0] in range(50):
        assert admits(limits, in_channel("POST", "/threads", channel_id=now[0] + 1))
    headers, refusal = limits.check(in_channel("POST", "/threads", 99))
    assert (headers["X-RateLimit-Limit"], json.loads(refusal.body)["retry_after"]) == ("50", 300 - 49)
    assert admits(limits, in_channel("POST", "/threads", 100, guild_id=2))


def test_a_token_has_its_own_limit_and_escapes_the_global_one(limits):
    *admitted, (_, refusal) = [limits.check(in_channel("POST", "/messages", each)) for each in range(1, 52)]
    assert all(each is None for _, each in admitted)
    assert (refusal.status, json.loads(refusal.body)["global"]) == (429, True)
    assert [admits(limits, follow_up(token)) for token in "aaaaaab"] == [True] * 5 + [False, True]


def test_a_limit_can_be_changed(limits):
    limits.posts = Limit(1, 60)
    assert [admits(limits, in_channel("POST", "/messages", 1)) for _ in range(2)] == [True, False]


@pytest.mark.parametrize("is_global", [False, True])
def test_a_forced_429_holds_for_as_long_as_it_says(limits, now, is_global):
    post = in_channel("POST", "/messages", 1)
    limits.impose(post, 20, is_global=is_global)
    now[0] = 19
    assert not admits(limits, post)
    assert admits(limits, in_channel("POST", "/messages", 2)) is not is_global
    now[0] = 20
    assert admits(limits, post)
