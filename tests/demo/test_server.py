"""What the page's server shows, and to whom."""

from contextlib import asynccontextmanager
from io import BytesIO

import aiohttp
import pytest
from yarl import URL

from bot.chat.messages import routes
from bot.chat.transport.outgoing.payloads import send_arguments
from bot.chat.transport.outgoing.wording import in_words
from bot.chat.transport.post import Button, Post
from bot.demo.server import serving
from bot.demo.stage import text_of
from bot.language.spoken import ENGLISH
from tests.demo.scene import press, seeded_demo, send, visit


@asynccontextmanager
async def served():
    async with seeded_demo() as demo, serving(demo) as url, aiohttp.ClientSession(url) as client:
        yield demo, client, URL(url)


async def screen(client, visit, **query):
    response = await client.get("/screen", params={"member": visit.member.id, "place": visit.place.id, **query})
    return await response.json()


def texts(screen):
    return [part["html"] for message in screen["messages"] for part in message["parts"] if part["kind"] == "text"]


async def test_it_answers_only_its_own_page_on_this_computer():
    async with served() as (demo, client, url):
        assert url.host == "127.0.0.1"
        for headers, status in [
            ({"Host": f"rebound.example:{url.port}"}, 403),
            ({"Host": f"localhost.example:{url.port}"}, 403),
            ({"Origin": "https://elsewhere.example"}, 403),
            ({"Origin": "http://127.0.0.1:1"}, 403),
            ({"Origin": "null"}, 403),
            ({"Origin": str(url.origin())}, 200),
            ({"Host": f"localhost:{url.port}", "Origin": f"http://localhost:{url.port}"}, 200),
        ]:
            assert (await client.get("/screen", headers=headers)).status == status
            assert (await client.post("/send", data={"line": "hello"}, headers=headers)).status == status
        assert len(demo.stage.channel.history()) == 2
        assert "default-src 'self'" in (await client.get("/")).headers["Content-Security-Policy"]


async def test_a_private_reply_is_for_its_reader_alone():
    async with served() as (demo, client, _):
        reader, other = visit(demo, 1), visit(demo, 2)
        await send(reader, "/learn")
        [lesson] = (await screen(client, reader))["messages"]
        assert lesson["isPrivate"]
        assert (await screen(client, other))["messages"] == []

        picture = next(each for each in lesson["parts"] if each["kind"] == "picture")
        assert (await (await client.get(picture["url"])).read()).startswith(b"\x89PNG")
        control = next(each for each in lesson["parts"] if each["kind"] == "row")["controls"][0]
        form = {"message": lesson["id"], "control": control["id"]}
        assert (await client.post("/press", params={"member": other.member.id}, data=form)).status == 400


async def test_an_ordinary_member_has_no_admin_commands_and_cannot_organise():
    async with seeded_demo() as demo:
        assert "admin check" in [each.name for each in visit(demo, 1).commands]
        assert not [each for each in visit(demo, 3).commands if each.name.startswith("admin")]
        await send(visit(demo, 3), "/tournament create")
        assert visit(demo, 3).messages[-1].flags.ephemeral
        assert demo.stage.channel.history() == []


async def test_a_direct_message_is_a_place_of_its_reader_alone():
    async with served() as (demo, client, _):
        reader = visit(demo, 3)
        user = await demo.stage.bot.fetch_user(reader.member.id)
        post = Post("Γειά σου", rows=[[Button("Βοήθεια", routes.HELP(0))]])
        await user.send(**send_arguments(in_words(post, ENGLISH)))
        direct = visit(demo, 3, demo.stage.chats.with_bot(reader.member))

        assert [each["kind"] for each in (await screen(client, reader))["places"]] == ["channel", "direct", "group"]
        assert "Γειά σου" in texts(await screen(client, direct))[0]
        assert (await screen(client, visit(demo, 1, direct.place)))["messages"] == []
        await press(direct, routes.HELP)
        assert "Two players race" in text_of(direct.messages[0])
        assert await send(direct, "Ευχαριστώ") == "Ευχαριστώ"
        assert [each.author.bot for each in direct.messages] == [True, False]


async def test_the_latest_fifty_messages_are_shown_and_earlier_ones_on_request():
    async with served() as (demo, client, _):
        member = visit(demo, 1)
        for number in range(55):
            await member.send(f"Remark {number}")
        latest = await screen(client, member)
        whole = await screen(client, member, oldest=latest["earlier"])
        assert (len(latest["messages"]), len(whole["messages"]), whole["earlier"]) == (50, 55, None)


@pytest.mark.parametrize(
    ("path", "form", "advice"),
    [
        ("/send", {"line": " "}, "from 1 to 2,000 characters"),
        ("/send", {"line": "x" * 2001}, "from 1 to 2,000 characters"),
        ("/send", {"line": "/review file:a", "file": 11 << 20}, "over 10 MB"),
        ("/press", {"message": "²", "control": "dismiss"}, "did not count"),
        ("/skip", {"by": "year"}, "an hour or by a day"),
        ("/language", {"code": "../xx"}, "from the menu"),
    ],
)
async def test_bad_input_gets_a_sentence(path, form, advice):
    async with served() as (demo, client, _):
        form = {name: BytesIO(bytes(each)) if isinstance(each, int) else each for name, each in form.items()}
        assert advice in (await (await client.post(path, data=form)).json())["refusal"]
        assert list(map(text_of, visit(demo, 2).messages)) == []
