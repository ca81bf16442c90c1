"""Just enough of Discord, over real HTTP and a real websocket, for the real process to run against."""

import asyncio
import json
from contextlib import asynccontextmanager
from itertools import count

from aiohttp import WSMsgType, web

from tests.loopback.launcher import HOST

TOKEN = "loopback.test.token"
APPLICATION_ID = "1000"
BOT_USER = {"id": APPLICATION_ID, "username": "Backgammon", "discriminator": "0", "avatar": None, "bot": True}

_DISPATCH, _HEARTBEAT, _IDENTIFY, _HELLO, _HEARTBEAT_ACK = 0, 1, 2, 10, 11


def json_response(body, status=200):
    """discord.py reads a body as JSON only if its type has no charset."""
    return web.Response(body=json.dumps(body).encode(), status=status, content_type="application/json")


class Gateway:
    def __init__(self):
        self.url = None
        self.is_down = False
        self.refuse_with = None
        """A close code to answer IDENTIFY with."""
        self.identify = None
        self.close_code = None
        self.ready = asyncio.Event()
        self.closed = asyncio.Event()
        self._socket = None
        self._sequence = count(1)

    async def dispatch(self, event, data):
        await self._socket.send_json({"op": _DISPATCH, "t": event, "s": next(self._sequence), "d": data})

    async def connect(self, request):
        if self.is_down:
            raise web.HTTPServiceUnavailable
        self._socket = socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 41250}})
        while (message := await socket.receive()).type is WSMsgType.TEXT:
            payload = message.json()
            if payload["op"] == _HEARTBEAT:
                await socket.send_json({"op": _HEARTBEAT_ACK})
            elif payload["op"] == _IDENTIFY:
                await self._identified(payload["d"])
        self.close_code = message.data if message.type is WSMsgType.CLOSE else None
        self.closed.set()
        return socket

    async def _identified(self, identify):
        self.identify = identify
        if self.refuse_with:
            await self._socket.close(code=self.refuse_with)
            return
        session = {"session_id": "session", "resume_gateway_url": self.url}
        application = {"id": APPLICATION_ID, "flags": 0}
        await self.dispatch("READY", {"v": 10, "user": BOT_USER, "guilds": [], "application": application, **session})
        self.ready.set()


class Discord:
    def __init__(self):
        self.port = None
        self.gateway = Gateway()
        self.commands = []
        self.synced = asyncio.Event()
        self.login_asked = asyncio.Event()
        self.login_allowed = asyncio.Event()
        """Clear it to leave a login waiting."""
        self.login_allowed.set()

    @asynccontextmanager
    async def serving(self):
        api = web.Application(middlewares=[_require_token])
        api.router.add_get("/users/@me", self._log_in)
        api.router.add_get("/oauth2/applications/@me", self._application)
        api.router.add_put(f"/applications/{APPLICATION_ID}/commands", self._sync)
        site = web.Application()
        site.router.add_get("/gateway", self.gateway.connect)
        site.add_subapp("/api/v10", api)
        runner = web.AppRunner(site, shutdown_timeout=0.1)
        await runner.setup()
        try:
            await web.TCPSite(runner, HOST, 0).start()
            self.port = runner.addresses[0][1]
            self.gateway.url = f"ws://{HOST}:{self.port}/gateway"
            yield self
        finally:
            await runner.cleanup()

    async def _log_in(self, _request):
        self.login_asked.set()
        await self.login_allowed.wait()
        return json_response(BOT_USER)

    async def _application(self, _request):
        blank = {"description": "", "icon": None, "verify_key": "", "bot_public": True, "bot_require_code_grant": False}
        return json_response({"id": APPLICATION_ID, "name": "Backgammon", "owner": BOT_USER, **blank})

    async def _sync(self, request):
        self.commands = [
            {**command, "id": str(number), "application_id": APPLICATION_ID}
            for number, command in enumerate(await request.json(), 2000)
        ]
        self.synced.set()
        return json_response(self.commands)


@web.middleware
async def _require_token(request, handler):
    if request.headers.get("Authorization") != f"Bot {TOKEN}":
        return json_response({"message": "401: Unauthorized", "code": 0}, status=401)
    return await handler(request)
