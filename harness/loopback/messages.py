"""Discord's routes for answering interactions, and for messages and threads."""

import json
import time
from dataclasses import replace
from typing import Any

from aiohttp import BodyPartReader, web

from harness.loopback.interactions import Interaction
from harness.loopback.payloads import EPHEMERAL, Channel, Json, Message
from harness.loopback.responses import Rejected, json_response
from harness.loopback.validation import message_error, schema_error
from harness.loopback.world import World

_REPLY, _DEFER_UPDATE, _UPDATE = 4, 6, 7
_TOKEN_SECONDS = 15 * 60


class MessageRoutes:
    def __init__(self, discord: World) -> None:
        self._discord = discord

    def table(self) -> list[web.RouteDef]:
        """Paths are spelt as in Discord's OpenAPI file."""
        webhook = "/webhooks/{webhook_id}/{webhook_token}"
        return [
            web.post("/interactions/{interaction_id}/{interaction_token}/callback", self._respond),
            web.post(webhook, self._follow_up),
            web.get(webhook + "/messages/{message_id}", self._fetch_by_token),
            web.patch(webhook + "/messages/{message_id}", self._edit_by_token),
            web.post("/channels/{channel_id}/messages", self._post),
            web.patch("/channels/{channel_id}/messages/{message_id}", self._edit),
            web.post("/channels/{channel_id}/threads", self._open_thread),
        ]

    async def read(self, request: web.Request) -> tuple[Any, dict[str, int]]:
        """The request's payload, checked, and the size of each file that came with it."""
        payload, files = None, {}
        if request.content_type == "multipart/form-data":
            async for part in await request.multipart():
                assert isinstance(part, BodyPartReader)
                content = await part.read()
                if part.filename:
                    files[part.filename] = len(content)
                else:
                    payload = json.loads(content)
        else:
            payload = await request.json()
        if self._discord.validates and (error := schema_error(request.method, path_of(request), payload)):
            raise Rejected(400, 50035, error)
        return payload, files

    async def _respond(self, request: web.Request) -> web.Response:
        payload, files = await self.read(request)
        interaction, now = self._discord.interactions.get(request.match_info["interaction_token"]), time.perf_counter()
        if interaction and interaction.acknowledged_at:
            raise Rejected(400, 40060, "Interaction has already been acknowledged.")
        if not interaction or now - interaction.sent_at > self._discord.deadline_seconds:
            raise Rejected(404, 10062, "Unknown interaction")
        kind = payload["type"]
        summary: Json = {"id": str(interaction.id), "type": interaction.kind}
        if kind == _REPLY:
            interaction.original = self._create(interaction.channel, payload["data"], files, interaction)
        elif kind == _UPDATE and interaction.clicked:
            interaction.original = self._change(interaction.clicked.id, payload["data"], files, interaction)
        elif kind == _DEFER_UPDATE and interaction.clicked:
            interaction.original = interaction.clicked
        else:
            raise Rejected(400, 50035, f"a response of type {kind} is not served here")
        interaction.acknowledged_at = now
        if kind == _DEFER_UPDATE:
            return json_response({"interaction": summary})
        message = interaction.original
        summary |= {"response_message_id": str(message.id), "response_message_ephemeral": message.is_private}
        return json_response({"interaction": summary, "resource": {"type": kind, "message": message.json()}})

    async def _follow_up(self, request: web.Request) -> web.Response:
        interaction = self._token_holder(request)
        return json_response(self._create(interaction.channel, *await self.read(request), interaction).json())

    async def _fetch_by_token(self, request: web.Request) -> web.Response:
        return json_response(self._discord.messages[self._own_id(request, self._token_holder(request))].json())

    async def _edit_by_token(self, request: web.Request) -> web.Response:
        interaction = self._token_holder(request)
        message_id = self._own_id(request, interaction)
        return json_response(self._change(message_id, *await self.read(request), interaction).json())

    async def _post(self, request: web.Request) -> web.Response:
        return json_response(self._create(self._channel(request), *await self.read(request)).json())

    async def _edit(self, request: web.Request) -> web.Response:
        message = self._discord.messages.get(int(request.match_info["message_id"]))
        if not message or message.is_private or message.channel is not self._channel(request):
            raise Rejected(404, 10008, "Unknown Message")
        return json_response(self._change(message.id, *await self.read(request)).json())

    async def _open_thread(self, request: web.Request) -> web.Response:
        await self.read(request)
        parent = self._channel(request)
        thread = self._discord.add_channel(parent.guild_id, parent)
        await self._discord.gateway.dispatch("THREAD_CREATE", {**thread.json(), "newly_created": True})
        return json_response(thread.json(), 201)

    def _channel(self, request: web.Request) -> Channel:
        if channel := self._discord.channels.get(int(request.match_info["channel_id"])):
            return channel
        raise Rejected(404, 10003, "Unknown Channel")

    def _token_holder(self, request: web.Request) -> Interaction:
        interaction = self._discord.interactions.get(request.match_info["webhook_token"])
        if not interaction or not interaction.acknowledged_at:
            raise Rejected(404, 10015, "Unknown Webhook")
        if time.perf_counter() - interaction.sent_at > _TOKEN_SECONDS:
            raise Rejected(401, 50027, "Invalid Webhook Token")
        return interaction

    def _own_id(self, request: web.Request, interaction: Interaction) -> int:
        assert interaction.original
        wanted = request.match_info["message_id"]
        message_id = interaction.original.id if wanted == "@original" else int(wanted)
        if message_id not in [message.id for message in (interaction.original, *interaction.messages)]:
            raise Rejected(404, 10008, "Unknown Message")
        return message_id

    def _create(
        self, channel: Channel, payload: Json, files: dict[str, int], interaction: Interaction | None = None
    ) -> Message:
        blank = Message(self._discord.next_id(), channel, flags=payload.get("flags", 0) & EPHEMERAL)
        return self._store(_updated(blank, payload, files), interaction)

    def _change(
        self, message_id: int, payload: Json, files: dict[str, int], interaction: Interaction | None = None
    ) -> Message:
        return self._store(_updated(self._discord.messages[message_id], payload, files), interaction)

    def _store(self, message: Message, interaction: Interaction | None) -> Message:
        if error := message_error(message):
            raise Rejected(400, 50035, error)
        self._discord.messages[message.id] = message
        if interaction:
            interaction.note(message)
        if not message.is_private:
            message.channel.show(message)
        return message


def path_of(request: web.Request) -> str:
    """As Discord's OpenAPI file spells it."""
    resource = request.match_info.route.resource
    return (resource.canonical if resource else request.path).removeprefix("/api/v10")


def _updated(message: Message, payload: Json, files: dict[str, int]) -> Message:
    """What an edit leaves out is kept, and no flag is ever taken back."""
    return replace(
        message,
        content=payload.get("content", message.content) or "",
        components=payload.get("components", message.components) or [],
        flags=message.flags | payload.get("flags", 0) & ~EPHEMERAL,
        files=files if "attachments" in payload else message.files | files,
    )
