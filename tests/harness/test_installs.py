"""User installs and DMs: who is offered what, what the bot is told, and how little it may do there."""

import itertools
from contextlib import AsyncExitStack

import aiohttp
import pytest
from discord import Permissions

from harness.loopback.installs import NotOffered
from harness.loopback.limits import Limit
from harness.loopback.payloads import APPLICATION_ID

HELLO = {"content": "Hello"}
BUTTON = {"type": 2, "style": 1, "custom_id": "a", "label": "Press"}
REPLY = {"type": 4, "data": {**HELLO, "components": [{"type": 1, "components": [BUTTON]}]}}
SYNC = f"/applications/{APPLICATION_ID}/commands"
ANYWHERE = {"name": "anywhere", "description": "x", "contexts": [0, 1, 2], "integration_types": [0, 1]}
SERVERS = {"name": "servers", "description": "x", "contexts": [0], "integration_types": [0]}
WITH_BOT = {"name": "with-bot", "description": "x", "contexts": [0, 1], "integration_types": [0]}
LACKING_BOT = ("dm", "group", "elsewhere")


@pytest.fixture
def ann(discord):
    return discord.add_installer()


@pytest.fixture
def bob(discord):
    return discord.add_user()


@pytest.fixture
def places(discord, channel, ann, bob):
    discord.limits.webhook = Limit(50, 1)
    return {
        "server": channel,
        "ann and the bot": discord.bot_dm(ann),
        "bob and the bot": discord.bot_dm(bob),
        "dm": discord.add_private_chat(ann, bob),
        "group": discord.add_private_chat(ann, bob, discord.add_user()),
        "elsewhere": discord.add_channel_elsewhere(),
    }


@pytest.fixture
async def shards(discord, ask):
    """The sockets of two shards that have logged in, with the commands registered."""
    await ask("PUT", SYNC, [ANYWHERE, SERVERS, WITH_BOT])
    async with aiohttp.ClientSession() as http, AsyncExitStack() as stack:
        sockets = [await stack.enter_async_context(http.ws_connect(discord.gateway.url)) for _ in range(2)]
        for shard_id, socket in enumerate(sockets):
            await socket.send_json({"op": 2, "d": {"shard": [shard_id, 2]}})
        yield sockets


async def heard(socket):
    """The next interaction that the shard is told of."""
    while (frame := await socket.receive_json(timeout=25)).get("t") != "INTERACTION_CREATE":
        pass
    return frame["d"]


async def respond(ask, interaction):
    await ask("POST", f"/interactions/1/{interaction.token}/callback", REPLY)
    return interaction.original


async def test_a_command_is_offered_by_its_contexts_and_the_users_install(discord, shards, places, ann, bob):
    async def offered(user, place):
        names = []
        for name in ("anywhere", "servers", "with-bot"):
            try:
                await discord.command(user, places[place], name)
            except NotOffered:
                continue
            names.append(name)
        return names

    assert await offered(bob, "server") == ["anywhere", "servers", "with-bot"]
    assert await offered(bob, "bob and the bot") == ["anywhere", "with-bot"]
    assert await offered(ann, "bob and the bot") == []
    for place in ("ann and the bot", *LACKING_BOT):
        assert (await offered(ann, place), await offered(bob, place)) == (["anywhere"], [])


async def test_an_interaction_tells_its_context_its_sender_and_whose_install_allows_it(
    discord, shards, places, ann, bob
):
    async def told(user, place):
        places[place].shard_ids = itertools.repeat(0)
        await discord.command(user, places[place], "anywhere")
        data = await heard(shards[0])
        sender = data.keys() & {"user", "member", "guild_id"}
        return data["context"], data["channel"]["type"], sender, data["authorizing_integration_owners"]

    member, servers, anns = {"member", "guild_id"}, {"0": str(places["server"].guild_id)}, {"1": str(ann.id)}
    assert await told(bob, "server") == (0, 0, member, servers)
    assert await told(ann, "server") == (0, 0, member, servers | anns)
    assert await told(bob, "bob and the bot") == (1, 1, {"user"}, {"0": "0"})
    assert await told(ann, "ann and the bot") == (1, 1, {"user"}, anns)
    assert await told(ann, "dm") == (2, 1, {"user"}, anns)
    assert await told(ann, "group") == (2, 3, {"user"}, anns)
    assert await told(ann, "elsewhere") == (0, 0, member, anns)
    assert places["elsewhere"].guild_id not in discord.guilds


async def test_a_button_works_by_its_messages_install_whoever_presses(discord, ask, shards, places, ann, bob):
    sent = await discord.command(ann, places["dm"], "anywhere")
    for _ in range(2):
        await heard(shards[0])
        sent = await discord.click(bob, await respond(ask, sent), BUTTON)
    data = await heard(shards[0])
    assert (data["user"]["id"], data["authorizing_integration_owners"]) == (str(bob.id), {"1": str(ann.id)})


async def test_a_server_that_lacks_the_bot_reaches_each_shard_in_turn(discord, shards, places, ann):
    sent = [str((await discord.command(ann, places["elsewhere"], "anywhere")).id) for _ in range(4)]
    assert [(await heard(socket))["id"] for socket in shards * 2] == sent


async def test_replies_are_private_for_a_member_without_external_apps(ask, pending, places, ann):
    elsewhere = places["elsewhere"]
    for may_use in (True, False):
        elsewhere.without_external_apps = set() if may_use else {ann}
        sent = pending(ann, elsewhere)
        await respond(ask, sent)
        await ask("POST", f"/webhooks/1/{sent.token}", HELLO)
        assert [each.is_private for each in sent.messages] == [not may_use] * 2
        assert Permissions(int(sent.json()["member"]["permissions"])).use_external_apps == may_use


@pytest.mark.parametrize(("place", "sixth", "faults"), [("server", 200, 0), ("dm", 40094, 1), ("elsewhere", 40094, 1)])
async def test_a_user_install_alone_allows_five_follow_ups(discord, ask, pending, places, ann, place, sixth, faults):
    sent = pending(ann, places[place])
    webhook = f"/webhooks/1/{sent.token}"
    await respond(ask, sent)
    assert [(await ask("POST", webhook, HELLO)).code for _ in range(6)] == [200] * 5 + [sixth]
    assert (await ask("PATCH", f"{webhook}/messages/@original", HELLO)).code == 200
    assert len(discord.faults) == faults


async def test_a_token_lasts_fifteen_minutes(ask, pending, places, ann):
    sent = pending(ann, places["dm"])
    await respond(ask, sent)
    sent.sent_at -= 14 * 60
    assert (await ask("POST", f"/webhooks/1/{sent.token}", HELLO)).code == 200
    sent.sent_at -= 60
    assert (await ask("POST", f"/webhooks/1/{sent.token}", HELLO)).code == 50027


@pytest.mark.parametrize("place", LACKING_BOT)
async def test_a_request_to_a_channel_that_lacks_the_bot_is_a_fault_in_any_weather(discord, ask, places, place):
    path = f"/channels/{places[place].id}"
    assert (await ask("GET", path)).code == 50001
    assert (await ask("POST", f"{path}/messages", HELLO)).code == 50001
    with discord.weather.outage():
        assert (await ask("GET", f"{path}/messages")).code == 503
    assert len(discord.faults) == 3
    assert not places[place].messages


async def test_with_user_installs_off_the_application_says_so_and_a_sync_that_names_them_fails(discord, ask):
    async def kinds():
        return (await ask("GET", "/oauth2/applications/@me")).body["integration_types_config"].keys()

    assert await kinds() == {"0", "1"}
    discord.installs.allows_users = False
    assert await kinds() == {"0"}
    assert (await ask("PUT", SYNC, [SERVERS, ANYWHERE])).code == 50035
    assert not discord.commands
    assert (await ask("PUT", SYNC, [SERVERS, WITH_BOT])).code == 200


async def test_the_bot_opens_a_dm_and_posts_there_unless_the_user_refuses(discord, ask, bob):
    async def write():
        opened = await ask("POST", "/users/@me/channels", {"recipient_id": bob.id})
        return (await ask("POST", f"/channels/{opened.body['id']}/messages", HELLO)).code

    assert await write() == 200
    discord.dms_refused.add(bob)
    assert await write() == 50007
    assert [each.text for each in discord.bot_dm(bob).messages] == ["Hello"]
    assert not discord.faults
