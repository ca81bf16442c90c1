"""Enough of Discord, over real HTTP and a real websocket, for the real process to run against."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Self

from aiohttp import ClientPayloadError, web
from aiohttp.typedefs import Handler

from harness.launcher import HOST
from harness.loopback.interactions import COMMAND, COMPONENT, Interaction, Option, command_data
from harness.loopback.limits import RateLimits
from harness.loopback.messages import MessageRoutes, path_of
from harness.loopback.payloads import APPLICATION_ID, BOT_USER, Channel, Json, Message, User
from harness.loopback.responses import Rejected, json_response
from harness.loopback.world import World

TOKEN = "loopback.test.token"

_BUGS = (40060, 50035)


class Discord(World):
    def __init__(self, *, deadline_seconds: float = 3, validates: bool = True) -> None:
        super().__init__(deadline_seconds=deadline_seconds, validates=validates)
        self.port = 0
        self.shard_count = 1
        """What it recommends to a bot that asks."""
        self.faults: list[str] = []
        """Requests that only a bug could have sent: a bad payload, a second response, an unknown route."""
        self.limits = RateLimits()
        self.commands: list[Json] = []
        self.synced = asyncio.Event()
        self.login_asked = asyncio.Event()
        self.login_allowed = asyncio.Event()
        """Clear it to leave a login waiting."""
        self.login_allowed.set()
        self._routes = MessageRoutes(self)

    async def command(self, user: User, channel: Channel, name: str, /, **options: Option) -> Interaction:
        """Sends it once the server's shard is connected, and does not wait for an answer."""
        return await self._interact(COMMAND, user, channel, command_data(name, options))

    async def click(self, user: User, message: Message, control: Json, values: Sequence[str] = ()) -> Interaction:
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        data |= {"values": list(values)} if values else {}
        return await self._interact(COMPONENT, user, message.channel, data, message)

    def stop_expecting_answers(self) -> None:
        """For when the bot has been killed."""
        for interaction in self.interactions.values():
            interaction.settled.set()

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[Self]:
        api = web.Application(middlewares=[self._gatekeeper], client_max_size=25 << 20)
        api.router.add_get("/users/@me", self._log_in)
        api.router.add_get("/oauth2/applications/@me", self._application)
        api.router.add_get("/gateway/bot", self._recommend)
        api.router.add_put("/applications/{application_id}/commands", self._sync)
        api.add_routes(self._routes.table())
        site = web.Application()
        site.router.add_get("/gateway", self.gateway.connect)
        site.add_subapp("/api/v10", api)
        runner = web.AppRunner(site, shutdown_timeout=0.1, access_log=None)
        await runner.setup()
        try:
            await web.TCPSite(runner, HOST, 0, backlog=1024).start()
            self.port = runner.addresses[0][1]
            self.gateway.url = f"ws://{HOST}:{self.port}/gateway"
            yield self
        finally:
            await runner.cleanup()

    async def _interact(
        self, kind: int, user: User, channel: Channel, data: Json, clicked: Message | None = None
    ) -> Interaction:
        session = await self.gateway.serving(channel.guild_id)
        interaction = Interaction(self.next_id(), kind, user, channel, data, clicked)
        self.interactions[interaction.token] = interaction
        await session.dispatch("INTERACTION_CREATE", interaction.json())
        return interaction

    @web.middleware
    async def _gatekeeper(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if request.match_info.http_exception:
            self.faults.append(f"{request.method} {request.path}: no such route")
            return json_response({"message": "404: Not Found", "code": 0}, 404)
        route = f"{request.method} {path_of(request)}"
        headers: dict[str, str] = {}
        response: web.StreamResponse | None = None
        if "_token}" not in route:
            if request.headers.get("Authorization") != f"Bot {TOKEN}":
                return json_response({"message": "401: Unauthorized", "code": 0}, 401)
            headers, response = self.limits.check(route, request.match_info.get("channel_id"))
        try:
            response = await handler(request) if response is None else response
        except Rejected as rejected:
            if rejected.code in _BUGS:
                self.faults.append(f"{route}: {rejected}")
            response = json_response({"message": str(rejected), "code": rejected.code}, rejected.status)
        except (ConnectionError, ClientPayloadError):
            return web.Response(status=400)  # The bot died while sending.
        response.headers.update(headers)
        return response

    async def _log_in(self, _request: web.Request) -> web.Response:
        self.login_asked.set()
        await self.login_allowed.wait()
        return json_response(BOT_USER)

    async def _application(self, _request: web.Request) -> web.Response:
        blank = {"description": "", "icon": None, "verify_key": "", "bot_public": True, "bot_require_code_grant": False}
        return json_response({"id": APPLICATION_ID, "name": "Backgammon", "owner": BOT_USER, **blank})

    async def _recommend(self, _request: web.Request) -> web.Response:
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return json_response({"url": self.gateway.url, "shards": self.shard_count, "session_start_limit": limit})

    async def _sync(self, request: web.Request) -> web.Response:
        commands, _ = await self._routes.read(request)
        self.commands = [
            {**command, "id": str(number), "application_id": APPLICATION_ID}
            for number, command in enumerate(commands, 2000)
        ]
        self.synced.set()
        return json_response(self.commands)
