"""What an interaction's token can do: the first response, and then follow-ups and their edits."""

import time

from aiohttp import web

from harness.loopback.calls import Call, Routes
from harness.loopback.interactions import Interaction
from harness.loopback.payloads import Json, Message
from harness.loopback.responses import Rejected, json_response
from harness.loopback.routes import composing
from harness.loopback.world import World

_REPLY, _DEFER_UPDATE, _UPDATE = 4, 6, 7
_TOKEN_SECONDS = 15 * 60
_MOST_FOLLOW_UPS = 5
"""With only a user install."""


class WebhookRoutes:
    def __init__(self, world: World) -> None:
        self._world = world

    def table(self) -> Routes:
        webhook = "/webhooks/{webhook_id}/{webhook_token}"
        message = webhook + "/messages/{message_id}"
        return {
            ("POST", "/interactions/{interaction_id}/{interaction_token}/callback"): self._respond,
            ("POST", webhook): self._follow_up,
            ("GET", message): self._fetch,
            ("PATCH", message): self._edit,
            ("DELETE", message): self._delete,
        }

    async def _respond(self, call: Call) -> web.Response:
        interaction, now, world = call.interaction, time.perf_counter(), self._world
        if interaction and interaction.acknowledged_at:
            raise Rejected(400, 40060, "Interaction has already been acknowledged.")
        if not interaction or now - interaction.sent_at > world.deadline_seconds:
            raise Rejected(404, 10062, "Unknown interaction")
        kind = call.payload["type"]
        if kind == _REPLY:
            message = composing.create(world, call)
        elif kind == _UPDATE and interaction.clicked:
            message = composing.edit(world, composing.stored(world, interaction.clicked.id), call)
        elif kind == _DEFER_UPDATE and interaction.clicked:
            message = interaction.clicked
        else:
            raise Rejected(400, 50035, f"a response of type {kind} is not served here")
        interaction.original, interaction.acknowledged_at = message, now
        summary: Json = {"id": str(interaction.id), "type": interaction.kind}
        if kind == _DEFER_UPDATE:
            if interaction.on_deferral:
                interaction.on_deferral()
            return json_response({"interaction": summary})
        summary |= {"response_message_id": str(message.id), "response_message_ephemeral": message.is_private}
        await world.reopen_for(message)
        return json_response({"interaction": summary, "resource": {"type": kind, "message": message.json()}})

    async def _follow_up(self, call: Call) -> web.Response:
        interaction = _token_holder(call)
        if interaction.has_only_user_install and interaction.follow_ups >= _MOST_FOLLOW_UPS:
            raise Rejected(400, 40094, "This interaction has hit the maximum number of follow up messages")
        message = composing.create(self._world, call)
        interaction.follow_ups += 1
        await self._world.reopen_for(message)
        return json_response(message.json())

    async def _fetch(self, call: Call) -> web.Response:
        return json_response(self._own_message(call).json())

    async def _edit(self, call: Call) -> web.Response:
        return json_response(composing.edit(self._world, self._own_message(call), call).json())

    async def _delete(self, call: Call) -> web.Response:
        self._world.delete_message(self._own_message(call))
        return web.Response(status=204)

    def _own_message(self, call: Call) -> Message:
        interaction, wanted = _token_holder(call), call.parameters["message_id"]
        assert interaction.original
        message_id = interaction.original.id if wanted == "@original" else int(wanted)
        if message_id not in [message.id for message in (interaction.original, *interaction.messages)]:
            raise Rejected(404, 10008, "Unknown Message")
        return composing.stored(self._world, message_id)


def _token_holder(call: Call) -> Interaction:
    if not call.interaction or not call.interaction.acknowledged_at:
        raise Rejected(404, 10015, "Unknown Webhook")
    if time.perf_counter() - call.interaction.sent_at > _TOKEN_SECONDS:
        raise Rejected(401, 50027, "Invalid Webhook Token")
    return call.interaction
