"""The loopback Discord serves and refuses what the real one would, so that passing against it means something."""

import pytest

from harness.loopback.limits import Limit
from harness.loopback.payloads import APPLICATION_ID, COMPONENTS_V2, EPHEMERAL
from tests.support.data import outside

HELLO = {"content": "Hello"}
REPLY = {"type": 4, "data": HELLO}
GALLERY = {"type": 12, "items": [{"media": {"url": "attachment://board.png"}}]}
LAYOUT = {"flags": COMPONENTS_V2, "components": [GALLERY]}
UPLOADED = {**LAYOUT, "attachments": [{"id": 0, "filename": "board.png"}]}


@pytest.fixture(autouse=True)
def _unlimited(discord):
    discord.limits.posts = discord.limits.edits = discord.limits.webhook = discord.limits.others = Limit(50, 1)


def media_of(answer):
    return answer.body["components"][0]["items"][0]["media"]


async def test_an_interaction_takes_one_response_and_only_in_time(discord, ask, pending):
    prompt, late = pending(), pending()
    late.sent_at -= 61
    assert (await ask("POST", f"/webhooks/1/{prompt.token}", HELLO)).code == 10015
    answers = [await ask("POST", f"/interactions/1/{each.token}/callback", REPLY) for each in (prompt, prompt, late)]
    assert [each.code for each in answers] == [200, 40060, 10062]
    assert (await ask("POST", f"/webhooks/1/{prompt.token}", HELLO)).code == 200
    assert len(discord.faults) == 1


async def test_a_token_fetches_and_deletes_its_own_messages(ask, pending, channel, messages):
    webhook = f"/webhooks/1/{(token := pending().token)}"
    original = f"{webhook}/messages/@original"
    assert [(await ask(method, original)).code for method in ("GET", "DELETE")] == [10015, 10015]
    await ask("POST", f"/interactions/1/{token}/callback", REPLY)
    own, other = [(await ask("POST", path, HELLO)).body["id"] for path in (webhook, messages)]
    for path in (original, f"{webhook}/messages/{own}"):
        assert [(await ask(method, path)).code for method in ("GET", "DELETE", "GET")] == [200, 204, 10008]
    assert (await ask("DELETE", f"{webhook}/messages/{other}")).code == 10008
    assert [str(each.id) for each in channel.messages] == [other]


async def test_a_payload_is_checked_against_the_openapi_file(ask, messages):
    outside("discord-openapi.json")
    row = {"type": 1, "components": [{"type": 2, "style": 1, "custom_id": "a", "label": "x" * 81}]}
    assert (await ask("POST", messages, {**HELLO, "components": [row]})).code == 50035


async def test_a_repeated_custom_id_is_refused(ask, messages):
    row = {"type": 1, "components": [{"type": 2, "style": 1, "custom_id": "a", "label": "x"}] * 2}
    assert (await ask("POST", messages, {**HELLO, "components": [row]})).code == 50035


async def test_an_unknown_route_is_a_fault(discord, ask, channel):
    assert (await ask("PUT", f"/channels/{channel.id}")).status == 404
    assert len(discord.faults) == 1


async def test_an_enforced_nonce_returns_the_first_message_for_a_while(discord, ask, messages):
    async def posted(**fields):
        return (await ask("POST", messages, {**HELLO, "nonce": "a", **fields})).body["id"]

    first = await posted(enforce_nonce=True)
    assert await posted(enforce_nonce=True, content="Other words") == first
    others = [await posted(enforce_nonce=True, nonce="b"), await posted()]
    discord.nonce_seconds = 0
    assert len({first, *others, await posted(enforce_nonce=True)}) == len(discord.messages) == 4


async def test_history_is_public_newest_first_and_paged(ask, messages, pending):
    ids = [(await ask("POST", messages, HELLO)).body["id"] for _ in range(6)]
    await ask("POST", f"/interactions/1/{pending().token}/callback", {"type": 4, "data": {**HELLO, "flags": EPHEMERAL}})
    assert [(await ask("DELETE", f"{messages}/{ids[5]}")).code for _ in range(2)] == [204, 10008]

    async def page(query):
        return [ids.index(each["id"]) for each in (await ask("GET", f"{messages}?{query}")).body]

    assert await page("") == [4, 3, 2, 1, 0]
    assert await page("limit=2") == [4, 3]
    assert await page(f"limit=2&after={ids[0]}") == [2, 1]
    assert await page(f"limit=2&before={ids[4]}") == [3, 2]


async def test_a_thread_keeps_its_name_and_can_be_archived_and_deleted(ask, channel):
    opened = await ask("POST", f"/channels/{channel.id}/threads", {"name": "Ann vs Bob", "type": 11})
    thread = f"/channels/{opened.body['id']}"
    message = f"{thread}/messages/{(await ask('POST', f'{thread}/messages', HELLO)).body['id']}"
    assert (await ask("GET", thread)).body["name"] == "Ann vs Bob"
    assert (await ask("PATCH", thread, {"archived": True})).body["thread_metadata"]["archived"]
    assert (await ask("PATCH", message, HELLO)).code == 50083
    await ask("POST", f"{thread}/messages", HELLO)
    assert (await ask("PATCH", message, HELLO)).code == 200
    assert [(await ask(method, thread)).code for method in ("DELETE", "GET")] == [200, 10003]


async def test_a_member_can_be_looked_up(discord, ask, channel):
    wanted = (discord.add_user().id, APPLICATION_ID, 5)
    answers = [await ask("GET", f"/guilds/{channel.guild_id}/members/{each}") for each in wanted]
    assert [each.code for each in answers] == [200, 200, 10007]


async def test_components_keep_their_ids_and_the_rest_are_numbered(ask, messages):
    def texts(*ids):
        parts = [{"type": 10, "content": "x"} | ({"id": each} if each else {}) for each in ids]
        return {"flags": COMPONENTS_V2, "components": parts}

    assert [each["id"] for each in (await ask("POST", messages, texts(0, 1, 70))).body["components"]] == [2, 1, 70]
    assert (await ask("POST", messages, texts(3, 3))).code == 50035


@pytest.mark.parametrize(
    ("allowed", "pinged"),
    [(None, {1, 2}), ({"parse": ["users"]}, {1, 2}), ({"parse": []}, set()), ({"users": ["2", "3"]}, {2})],
)
async def test_a_message_pings_those_whom_it_mentions_and_may_ping(ask, channel, messages, allowed, pinged):
    posted = await ask("POST", messages, {"content": "<@1> <@2>", "allowed_mentions": allowed})
    await ask("PATCH", f"{messages}/{posted.body['id']}", {"content": "<@4>"})
    assert [each.pings for each in channel.history] == [pinged, pinged]


async def test_a_layout_shows_its_upload_only_in_its_gallery(ask, messages):
    posted = await ask("POST", messages, UPLOADED, "board.png")
    assert posted.body["attachments"] == []
    assert media_of(posted).keys() >= {"url", "proxy_url", "attachment_id"}
    assert not media_of(posted)["url"].startswith("attachment://")
    again = await ask("PATCH", f"{messages}/{posted.body['id']}", UPLOADED, "board.png")
    assert media_of(again)["attachment_id"] != media_of(posted)["attachment_id"]


async def test_a_layouts_edit_keeps_its_picture_only_by_id_and_name(ask, messages):
    posted = await ask("POST", messages, UPLOADED, "board.png")
    path, key = f"{messages}/{posted.body['id']}", media_of(posted)["attachment_id"]
    for listed in ({}, {"attachments": [{"id": key}]}, {"attachments": [{"id": "9", "filename": "board.png"}]}):
        assert (await ask("PATCH", path, LAYOUT | listed)).code == 50035
    kept = await ask("PATCH", path, LAYOUT | {"attachments": [{"id": key, "filename": "board.png"}]})
    assert media_of(kept) == media_of(posted)


async def test_requests_are_logged(discord, ask, messages):
    await ask("POST", messages, UPLOADED, "board.png")
    await ask("GET", "/channels/1")
    assert [(each.method, each.route, each.status, each.uploaded_bytes) for each in discord.requests] == [
        ("POST", "/channels/{channel_id}/messages", 200, len(b"picture")),
        ("GET", "/channels/{channel_id}", 404, 0),
    ]


def command(**fields):
    return {"name": "roll", "description": "Roll", **fields}


def with_choices(options, **localised):
    choices = [{"name": "a", "value": f"{number:02}", "name_localizations": localised} for number in range(25)]
    return command(options=[command(name=f"o{number}", type=3, choices=choices) for number in range(options)])


@pytest.mark.parametrize(
    ("registered", "code"),
    [
        (command(description_localizations={"de": "x" * 100}), 200),
        (command(description_localizations={"de": "x" * 101}), 50035),
        (command(description_localizations={"de": ""}), 50035),
        (command(description_localizations={"es": "Tira"}), 50035),
        (command(name_localizations={"de": "x" * 33}), 50035),
        (with_choices(1, de="x" * 101), 50035),
        (with_choices(3, de="x" * 100, fr="x" * 100), 200),
        (with_choices(4, de="x" * 100), 50035),
    ],
)
async def test_a_commands_localisations_obey_its_limits_and_count_once_at_their_longest(ask, registered, code):
    assert (await ask("PUT", f"/applications/{APPLICATION_ID}/commands", [registered])).code == code
