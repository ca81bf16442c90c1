"""The loopback Discord refuses what the real one would, so that passing against it means something."""

import json

import aiohttp
import pytest

from harness.launcher import HOST
from harness.loopback.interactions import COMMAND, Interaction
from harness.loopback.limits import RateLimits
from harness.loopback.server import TOKEN, Discord
from tests.support.data import outside


@pytest.fixture
async def discord():
    async with Discord(deadline_seconds=60).serving() as server:
        server.channel = server.add_channel(server.add_guild())
        yield server


@pytest.fixture
async def post(discord):
    async with aiohttp.ClientSession(
        f"http://{HOST}:{discord.port}", headers={"Authorization": f"Bot {TOKEN}"}
    ) as http:

        async def code(path, payload):
            async with http.post(f"/api/v10{path}", json=payload) as response:
                return (await response.json()).get("code", response.status)

        yield code


def pending(discord):
    interaction = Interaction(discord.next_id(), COMMAND, discord.add_user(), discord.channel, {})
    discord.interactions[interaction.token] = interaction
    return interaction


async def test_an_interaction_takes_one_response_and_only_in_time(discord, post):
    prompt, late, reply = pending(discord), pending(discord), {"type": 4, "data": {"content": "Hello"}}
    late.sent_at -= 61
    assert await post(f"/webhooks/1/{prompt.token}", reply["data"]) == 10015
    assert [await post(f"/interactions/1/{each.token}/callback", reply) for each in (prompt, prompt, late)] == [
        *(200, 40060, 10062)
    ]
    assert await post(f"/webhooks/1/{prompt.token}", reply["data"]) == 200
    assert len(discord.faults) == 1


async def test_a_payload_is_checked_against_the_openapi_file(discord, post):
    outside("discord-openapi.json")
    row = {"type": 1, "components": [{"type": 2, "style": 1, "custom_id": "a", "label": "x" * 81}]}
    assert await post(f"/channels/{discord.channel.id}/messages", {"content": "Hello", "components": [row]}) == 50035


async def test_a_repeated_custom_id_is_refused(discord, post):
    row = {"type": 1, "components": [{"type": 2, "style": 1, "custom_id": "a", "label": "x"}] * 2}
    assert await post(f"/channels/{discord.channel.id}/messages", {"content": "Hello", "components": [row]}) == 50035


def test_a_channel_and_the_whole_bot_have_rate_limits():
    now = [0]
    limits = RateLimits(lambda: now[0])
    answers = [limits.check("POST", 1) for _ in range(6)]
    assert [headers["X-RateLimit-Remaining"] for headers, _ in answers] == list("432100")
    assert [refusal is None for _, refusal in answers] == [True] * 5 + [False]
    now[0] = 5
    *admitted, (_, refusal) = [limits.check("POST", channel) for channel in range(51)]
    assert all(each is None for _, each in admitted)
    assert (refusal.status, json.loads(refusal.body)["global"]) == (429, True)
