"""Each fault does to a request, and to what it asked for, just what its name says."""

import asyncio
import time

import aiohttp
import pytest

from harness.hosting import eventually
from harness.loopback.calls import Call
from harness.loopback.faults import Drop, Hang, Refuse, ServerError, Slow, TooMany, every_fault
from harness.loopback.weather import Weather

HELLO = {"content": "Hello"}
POSTS = "/channels/*/messages"

either_way = pytest.mark.parametrize("effect_first", [False, True])


@either_way
async def test_a_server_error(discord, ask, channel, messages, effect_first):
    discord.weather.add("POST", POSTS, ServerError(502, effect_first=effect_first))
    assert ((await ask("POST", messages, HELLO)).status, len(channel.messages)) == (502, effect_first)


@either_way
async def test_a_dropped_connection(discord, ask, channel, messages, effect_first):
    discord.weather.add("POST", POSTS, Drop(effect_first=effect_first))
    with pytest.raises(aiohttp.ClientConnectionError):
        await ask("POST", messages, HELLO)
    assert ([each.status for each in discord.requests], len(channel.messages)) == ([None], effect_first)


@either_way
@pytest.mark.parametrize("kind", [Hang, lambda **options: Slow(3600, **options)], ids=["hung", "slow"])
async def test_an_answer_that_does_not_come(discord, ask, channel, messages, kind, effect_first):
    rule = discord.weather.add("POST", POSTS, kind(effect_first=effect_first))
    asking = asyncio.create_task(ask("POST", messages, HELLO))
    await rule.struck.wait()
    assert (await ask("GET", "/users/@me")).status == 200
    assert (asking.done(), len(channel.messages)) == (False, effect_first)
    asking.cancel()


async def test_a_slow_request_takes_effect_after_the_bot_has_given_up(discord, ask, channel, messages):
    rule = discord.weather.add("POST", POSTS, Slow(0.3))
    asking = asyncio.create_task(ask("POST", messages, HELLO))
    await rule.struck.wait()
    asking.cancel()
    [message] = await eventually(lambda: asyncio.sleep(0, channel.messages))
    assert message.text == "Hello"


async def test_latency_delays_every_answer(discord, ask):
    discord.weather.latency_seconds = 0.1, 0.2
    began = time.perf_counter()
    await ask("GET", "/users/@me")
    assert time.perf_counter() - began >= 0.1


async def test_a_forced_429_and_a_forced_refusal(discord, ask, channel, messages):
    discord.weather.add("POST", POSTS, TooMany(200))
    discord.weather.add("POST", POSTS, Refuse(403, 50013))
    refused, forced, earned = [await ask("POST", messages, HELLO) for _ in range(3)]
    assert (refused.code, forced.status, forced.body["retry_after"], earned.status) == (50013, 429, 200, 429)
    assert "Via" in forced.headers
    assert not channel.messages


async def test_a_rule_strikes_only_what_fits_and_only_so_often(discord, ask, messages):
    rule = discord.weather.add("POST", POSTS, ServerError(), times=2, when=lambda call: call.message.text == "b")
    assert (await ask("GET", messages)).status == 200
    assert [(await ask("POST", messages, {"content": each})).status for each in "abbb"] == [200, 502, 502, 200]
    assert len(rule.calls) == 2


async def test_an_outage_spares_only_the_gateway(discord, ask, pending):
    paths = ("/users/@me", "/gateway/bot", f"/webhooks/1/{pending().token}/messages/@original")
    with discord.weather.outage():
        assert [(await ask("GET", path)).status for path in paths] == [503] * 3
        async with aiohttp.ClientSession() as http, http.ws_connect(discord.gateway.url) as socket:
            assert "heartbeat_interval" in (await socket.receive_json())["d"]
    assert [(await ask("GET", path)).status for path in paths] == [200, 200, 404]


@either_way
async def test_a_second_response_is_a_bug_only_if_the_first_was_heard_to_work(discord, ask, pending, effect_first):
    discord.weather.add("POST", "*/callback", ServerError(effect_first=effect_first))
    path = f"/interactions/1/{pending().token}/callback"
    answers = [await ask("POST", path, {"type": 4, "data": HELLO}) for _ in range(3)]
    assert [each.code for each in answers] == [502, 40060 if effect_first else 200, 40060]
    assert len(discord.faults) == (0 if effect_first else 1)


def test_a_mix_follows_from_its_seed():
    faults = every_fault(8)

    def met(seed):
        weather = Weather()
        with weather.mix(faults, seed=seed, share=0.25):
            return [weather.fault_for(Call("GET", "/", "/")) for _ in range(2000)]

    assert met(1) == met(1) != met(2)
    assert set(met(1)) == {None, *faults}
    assert met(1).count(None) == pytest.approx(1500, rel=0.05)
