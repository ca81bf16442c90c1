"""What the bot's own token can do in a channel: messages, threads and DMs."""

import time

from aiohttp import web

from harness.loopback.calls import Call, Routes
from harness.loopback.payloads import ANNOUNCEMENT_THREAD, ANNOUNCEMENTS, PUBLIC_THREAD, TEXT_CHANNEL, Channel, Message
from harness.loopback.responses import Rejected, json_response
from harness.loopback.routes import composing
from harness.loopback.routes.composing import channel_of
from harness.loopback.world import World

_LONGEST_NONCE = 25
_USUAL_PAGE, _LONGEST_PAGE = 50, 100
_THREAD_KINDS = {TEXT_CHANNEL: PUBLIC_THREAD, ANNOUNCEMENTS: ANNOUNCEMENT_THREAD}


class ChannelRoutes:
    def __init__(self, world: World) -> None:
        self._world = world
        self._nonces: dict[str, tuple[int, float]] = {}
        """The message that each made, and when. Discord compares them by author, whatever the channel."""

    def table(self) -> Routes:
        channel = "/channels/{channel_id}"
        message = channel + "/messages/{message_id}"
        return {
            ("POST", "/users/@me/channels"): self._open_dm,
            ("GET", channel): self._look_up,
            ("PATCH", channel): self._change_thread,
            ("DELETE", channel): self._delete_thread,
            ("POST", channel + "/threads"): self._open_thread,
            ("GET", channel + "/messages"): self._history,
            ("POST", channel + "/messages"): self._post,
            ("GET", message): self._fetch,
            ("PATCH", message): self._edit,
            ("DELETE", message): self._delete,
        }

    async def _open_dm(self, call: Call) -> web.Response:
        """It opens even for a user who refuses DMs. Only a post tells."""
        if not (user := self._world.users.get(int(call.body["recipient_id"]))):
            raise Rejected(400, 50033, "Invalid Recipient(s)")
        return json_response(self._world.bot_dm(user).json())

    async def _look_up(self, call: Call) -> web.Response:
        return json_response(channel_of(call).json())

    async def _open_thread(self, call: Call) -> web.Response:
        parent = channel_of(call)
        if not (kind := _THREAD_KINDS.get(parent.kind)):
            raise Rejected(400, 50024, "Cannot execute action on this channel type")
        if call.body.get("type") != kind:
            raise Rejected(400, 50035, f"a public thread of this channel is of type {kind}")
        thread = self._world.add_channel(parent.guild_id, parent, call.body["name"], kind=kind)
        await self._world.gateway.dispatch("THREAD_CREATE", {**thread.json(), "newly_created": True})
        return json_response(thread.json(), 201)

    async def _change_thread(self, call: Call) -> web.Response:
        thread = _thread_of(call)
        if thread.is_archived and call.body.get("archived") is not False:
            raise Rejected(400, 50083, "Thread is archived")
        thread.name = call.body.get("name", thread.name)
        thread.is_locked = call.body.get("locked", thread.is_locked)
        await self._world.set_archived(thread, call.body.get("archived", False))
        return json_response(thread.json())

    async def _delete_thread(self, call: Call) -> web.Response:
        thread = _thread_of(call)
        await self._world.delete_channel(thread)
        return json_response(thread.json())

    async def _history(self, call: Call) -> web.Response:
        """Newest first. With `after`, the page is the one that follows that message most closely."""
        query, messages = call.parameters, channel_of(call).messages
        limit = int(query.get("limit", _USUAL_PAGE))
        if not 1 <= limit <= _LONGEST_PAGE or "around" in query:
            raise Rejected(400, 50035, f"the page {query} is not served here")
        if "before" in query:
            messages = [each for each in messages if each.id < int(query["before"])]
        page = [each for each in messages if each.id > int(query["after"])][:limit] if "after" in query else messages
        return json_response([each.json() for each in reversed(page[-limit:])])

    async def _post(self, call: Call) -> web.Response:
        if self._world.dms_refused.intersection(channel_of(call).recipients):
            raise Rejected(403, 50007, "Cannot send messages to this user")
        nonce = str(call.body.get("nonce") or "")
        if len(nonce) > _LONGEST_NONCE:
            raise Rejected(400, 50035, "the nonce is too long")
        message = self._made_with(nonce) if call.body.get("enforce_nonce") else None
        if not message:
            message = composing.create(self._world, call)
            if nonce:
                self._nonces[nonce] = message.id, time.monotonic()
            await self._world.reopen_for(message)
        return json_response(message.json() | ({"nonce": nonce} if nonce else {}))

    async def _fetch(self, call: Call) -> web.Response:
        return json_response(self._public_message(call).json())

    async def _edit(self, call: Call) -> web.Response:
        return json_response(composing.edit(self._world, self._public_message(call), call).json())

    async def _delete(self, call: Call) -> web.Response:
        self._world.delete_message(self._public_message(call))
        return web.Response(status=204)

    def _made_with(self, nonce: str) -> Message | None:
        message_id, at = self._nonces.get(nonce, (0, 0))
        return self._world.messages.get(message_id) if time.monotonic() - at < self._world.nonce_seconds else None

    def _public_message(self, call: Call) -> Message:
        channel, message = channel_of(call), composing.stored(self._world, int(call.parameters["message_id"]))
        if message.is_private or message.channel is not channel:
            raise Rejected(404, 10008, "Unknown Message")
        return message


def _thread_of(call: Call) -> Channel:
    if not (channel := channel_of(call)).parent:
        raise Rejected(400, 50035, "the bot has no business changing a channel that is no thread")
    return channel
