"""Each route by which a post goes, through real discord.py and real HTTP to the stand-in."""

import asyncio
import time

import discord
import pytest
from aiohttp.client_proto import ResponseHandler

from bot.chat.messages.pictures import drawn
from bot.chat.transport.connection.requests import Requests
from bot.chat.transport.failures import DISCORD_ERRORS, may_have_worked
from bot.chat.transport.history import History
from bot.chat.transport.outgoing.fallbacks import Fallbacks
from bot.chat.transport.outgoing.readers import Readers
from bot.chat.transport.post import Post, unsigned
from bot.chat.transport.reply import Reply
from bot.chat.transport.sender import Sender
from bot.language.spoken import first_spoken
from bot.model.homes import Place
from engine.text import say
from harness.launcher import HOST
from harness.loopback.faults import Drop, Hang, TooMany
from harness.loopback.interactions import COMMAND
from harness.loopback.server import TOKEN, Discord
from harness.process import PATIENCE_SECONDS

ROUTES = ["first response", "follow-up", "edit by token", "channel", "edit by channel"]


async def none_chosen(_):
    return None


class Wire:
    def __init__(self, server, client, requests):
        self.server, self.weather, self.requests = server, server.weather, requests
        self.channel = server.add_channel(server.add_guild())
        self.language_chosen = none_chosen
        fallbacks, readers = Fallbacks(time.time), Readers(client, none_chosen, lambda user: self.language_chosen(user))
        self.sender = Sender(
            client, requests, History(client, requests), fallbacks, readers, time.time, lambda *_: True
        )
        self.command = server.add_interaction(COMMAND, server.add_user(), self.channel, {})
        self.reply = Reply(
            discord.Interaction(data=self.command.json(), state=client._connection), requests, fallbacks, readers
        )

    async def by(self, route):
        """A function that sends a post by that route."""
        if route == "first response":
            return self.reply.send
        first_id = await self.reply.send(Post("First"))
        return {
            "follow-up": self.reply.send,
            "edit by token": lambda post: self.reply.edit_sent(first_id, post),
            "channel": lambda post: self.sender.announce(Place(self.channel.id), post),
            "edit by channel": lambda post: self.sender.edit_in_channel(Place(self.channel.id), first_id, post),
        }[route]

    def showing(self, text):
        return [each for each in self.channel.messages if unsigned(each.text) == text]


@pytest.fixture
async def wire(monkeypatch):
    async with Discord(deadline_seconds=PATIENCE_SECONDS, validates=False).serving() as server:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://{HOST}:{server.port}/api/v10")
        requests = Requests(PATIENCE_SECONDS)
        async with discord.Client(intents=discord.Intents.none(), http_trace=requests.trace) as client:
            await client.login(TOKEN)
            yield Wire(server, client, requests)
    assert not server.faults
    assert all(rule.calls for rule in server.weather.added)


@pytest.mark.parametrize("route", ROUTES)
async def test_a_short_rate_limit_is_waited_out_though_it_has_a_code(wire, route):
    send = await wire.by(route)
    for code in (20028, 20029, 40062):
        wire.weather.add("*", "*", TooMany(0.01, code=code))
    await send(Post("Hello"))
    assert len(wire.showing("Hello")) == 1


@pytest.mark.parametrize("route", ROUTES)
async def test_too_many_edits_of_old_messages_is_final(wire, route):
    send = await wire.by(route)
    wire.weather.add("*", "*", TooMany(0.01, code=30046))
    with pytest.raises(discord.HTTPException, match="30046"):
        await send(Post("Hello"))


@pytest.mark.parametrize(("is_stuck", "code"), [(False, "ru"), (True, "fr")])
async def test_the_word_to_wait_does_not_wait_for_a_stuck_database(wire, is_stuck, code):
    freed = asyncio.Event()

    async def russian(_):
        if is_stuck:
            await freed.wait()
        return "ru"

    wire.language_chosen, wire.reply.interaction.locale = russian, discord.Locale.french
    await asyncio.wait_for(wire.reply.hold(), PATIENCE_SECONDS)
    freed.set()
    [waiting] = wire.command.messages
    assert waiting.text == first_spoken(code).word(say("One moment…"))


@pytest.fixture(params=[54, 10054, 104], ids=["macOS", "Windows", "Linux"])
def _reset_numbered(request, monkeypatch):
    lost = ResponseHandler.connection_lost
    monkeypatch.setattr(
        ResponseHandler, "connection_lost", lambda self, error: lost(self, error and OSError(request.param, "reset"))
    )


@pytest.mark.usefixtures("_reset_numbered")
async def test_a_follow_up_whose_connection_is_reset_is_not_repeated_and_may_have_worked(wire):
    send = await wire.by("follow-up")
    wire.weather.add("POST", "*", Drop(effect_first=True, resets=True))
    with pytest.raises(DISCORD_ERRORS) as caught:
        await send(Post("Hello"))
    assert may_have_worked(caught.value)
    assert len(wire.showing("Hello")) == 1


@pytest.mark.usefixtures("_reset_numbered")
async def test_a_first_response_whose_connection_is_reset_is_found(wire):
    wire.weather.add("POST", "*", Drop(effect_first=True, resets=True))
    sent = await wire.sender.send(Place(wire.channel.id), Post("Hello", name="hello"), wire.reply)
    assert [each.id for each in wire.showing("Hello")] == [sent.id]
    assert sum(call.is_first_response for call in wire.server.requests) == 1


@pytest.mark.slow
@pytest.mark.parametrize("route", ROUTES[1:])
async def test_an_upload_may_outlast_the_usual_bound(wire, route):
    send = await wire.by(route)
    wire.requests._bound_seconds, wire.weather.uplink_bytes_a_second = 1, 4_000_000
    await send(Post("Hello", drawn(lambda _: bytes(6_000_000), "Large"), is_classic=True))
    assert [each.files for each in wire.showing("Hello")] == [{"board.png": 6_000_000}]


async def test_an_upload_that_hangs_is_still_given_up(wire):
    send = await wire.by("follow-up")
    wire.requests._bound_seconds = 0.05
    with wire.weather.outage(Hang()), pytest.raises(TimeoutError):
        await send(Post("Hello", file=("small.csv", bytes(50_000))))


@pytest.mark.parametrize(("size", "is_first"), [(20_000, True), (200_000, False)])
async def test_a_large_file_is_never_the_first_response_which_is_due_in_three_seconds(wire, size, is_first):
    await wire.reply.whisper(Post("Hello", file=("match.mat", bytes(size))))
    assert [call.is_first_response for call in wire.server.requests if call.files] == [is_first]
