"""One HTTP request from the bot: what a route serves, the weather picks from, and the log keeps."""

import json
import time
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from aiohttp import BodyPartReader, web

from harness.loopback.faults import Fault
from harness.loopback.interactions import Interaction
from harness.loopback.payloads import Channel, Json, Message
from harness.loopback.world import World

API = "/api/v10"


@dataclass(eq=False)
class Call:
    method: str
    path: str
    """Such as `/channels/123/messages`."""
    route: str
    """Such as `/channels/{channel_id}/messages`."""
    parameters: Mapping[str, str] = field(default_factory=dict, repr=False)
    """From the path and the query."""
    payload: Any = field(default=None, repr=False)
    files: dict[str, int] = field(default_factory=dict)
    """Each upload's size, by name."""
    interaction: Interaction | None = field(default=None, repr=False)
    """The one whose token it bears."""
    channel: Channel | None = field(default=None, repr=False)
    """The one that it names, or else its interaction's."""
    at: float = field(default_factory=time.perf_counter)
    """When it arrived, on the clock of `Interaction.sent_at`."""
    fault: Fault | None = None
    status: int | None = None
    """None until it is answered, which may be never."""

    @property
    def uploaded_bytes(self) -> int:
        return sum(self.files.values())

    @property
    def bears_token(self) -> bool:
        """An interaction's, in place of the bot's."""
        return "_token}" in self.route

    @property
    def is_first_response(self) -> bool:
        return self.route.endswith("/callback")

    @property
    def body(self) -> Json:
        """The message's fields, whichever route they came by."""
        payload = self.payload if isinstance(self.payload, dict) else {}
        return payload.get("data") or {} if self.is_first_response else payload

    @property
    def message(self) -> Message:
        """What it asks to show, for reading its `text`, `controls` and the like. It is blank if it shows nothing."""
        body = self.body
        content, components = body.get("content") or "", body.get("components") or []
        return Message(0, self.channel or Channel(0, 0), content, body.get("flags") or 0, components)


Route = Callable[[Call], Awaitable[web.Response]]
Routes = dict[tuple[str, str], Route]
"""By method and path."""


async def read_call(request: web.Request, route: str, world: World) -> Call:
    """All of it, so that it can take effect even after the bot has stopped waiting."""
    parameters = {**request.query, **request.match_info}
    call = Call(request.method, request.path.removeprefix(API), route, parameters)
    if request.content_type == "multipart/form-data":
        async for part in await request.multipart():
            assert isinstance(part, BodyPartReader)
            content = await part.read()
            if part.filename:
                call.files[part.filename] = len(content)
            else:
                call.payload = json.loads(content)
    elif request.body_exists:
        call.payload = await request.json()
    if call.bears_token:
        call.interaction = world.interactions.get(parameters.get("interaction_token") or parameters["webhook_token"])
        call.channel = call.interaction.channel if call.interaction else None
    elif "channel_id" in parameters:
        call.channel = world.channels.get(int(parameters["channel_id"]))
    return call
