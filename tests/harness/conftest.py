import json
from dataclasses import dataclass

import aiohttp
import pytest

from harness.launcher import HOST
from harness.loopback.interactions import COMMAND
from harness.loopback.server import TOKEN, Discord


@dataclass
class Answer:
    status: int
    headers: object
    body: object

    @property
    def code(self):
        """Discord's own number for an error, or else the status."""
        return self.body.get("code", self.status) if isinstance(self.body, dict) else self.status


@pytest.fixture
async def discord():
    async with Discord(deadline_seconds=60).serving() as server:
        yield server


@pytest.fixture
def channel(discord):
    return discord.add_channel(discord.add_guild())


@pytest.fixture
def messages(channel):
    return f"/channels/{channel.id}/messages"


@pytest.fixture
def pending(discord, channel):
    """Makes an interaction that awaits its first response."""

    def make(user=None, channel=channel):
        return discord.add_interaction(COMMAND, user or discord.add_user(), channel, {})

    return make


@pytest.fixture
async def ask(discord):
    """Sends a request as the bot, with `upload` as a picture's name."""
    headers = {"Authorization": f"Bot {TOKEN}"}
    async with aiohttp.ClientSession(f"http://{HOST}:{discord.port}", headers=headers) as http:

        async def send(method, path, payload=None, upload=None):
            content = {"json": payload}
            if upload:
                content = {"data": aiohttp.FormData({"payload_json": json.dumps(payload)})}
                content["data"].add_field("files[0]", b"picture", filename=upload)
            async with http.request(method, f"/api/v10{path}", **content) as response:
                is_json = response.content_type == "application/json"
                return Answer(response.status, response.headers, await response.json() if is_json else None)

        yield send
