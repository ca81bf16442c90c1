"""Enough of Discord, over real HTTP and a real websocket, for the real process to run against."""

import asyncio
import time
from contextlib import asynccontextmanager

from aiohttp import ClientPayloadError, web

from harness.launcher import HOST
from harness.loopback.gateway import Gateway
from harness.loopback.interactions import COMMAND, COMPONENT, Interaction, command_data
from harness.loopback.limits import RateLimits
from harness.loopback.messages import MessageRoutes
from harness.loopback.payloads import APPLICATION_ID, BOT_USER, Channel, User
from harness.loopback.responses import Rejected, json_response

TOKEN = "loopback.test.token"

_EPOCH_SECONDS = 1420070400
_BUGS = (40060, 50035)


class Discord:
    def __init__(self, *, deadline_seconds=3, validates=True):
        self.deadline_seconds = deadline_seconds
        """For an interaction's first response."""
        self.validates = validates
        """Whether payloads are checked against Discord's OpenAPI file, if that is at hand."""
        self.port = None
        self.shard_count = 1
        """What it recommends to a bot that asks."""
        self.guilds = {}
        """Each server's channels."""
        self.channels, self.messages = {}, {}
        self.interactions = {}
        """By token."""
        self.faults = []
        """Requests that only a bug could have sent: a bad payload, a second response, an unknown route."""
        self.gateway = Gateway(self.guilds)
        self.limits = RateLimits()
        self.commands = []
        self.synced = asyncio.Event()
        self.login_asked = asyncio.Event()
        self.login_allowed = asyncio.Event()
        """Clear it to leave a login waiting."""
        self.login_allowed.set()
        self._routes = MessageRoutes(self)
        self._last_id = 0

    def next_id(self):
        self._last_id = max(self._last_id + 1, int((time.time() - _EPOCH_SECONDS) * 1000) << 22)
        return self._last_id

    def add_guild(self):
        """Before the bot connects. Successive servers fall to successive shards, starting with shard 0."""
        guild_id = (len(self.guilds) << 22) + 1
        self.guilds[guild_id] = []
        return guild_id

    def add_channel(self, guild_id, parent=None):
        channel = Channel(self.next_id(), guild_id, parent)
        self.channels[channel.id] = channel
        self.guilds[guild_id].append(channel)
        return channel

    def add_user(self):
        return User(self.next_id())

    async def command(self, user, channel, name, /, **options):
        """Sends it once the server's shard is connected, and does not wait for an answer."""
        return await self._interact(COMMAND, user, channel, command_data(name, options))

    async def click(self, user, message, control, values=()):
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        data |= {"values": list(values)} if values else {}
        return await self._interact(COMPONENT, user, message.channel, data, message)

    def stop_expecting_answers(self):
        """For when the bot has been killed."""
        for interaction in self.interactions.values():
            interaction.settled.set()

    @asynccontextmanager
    async def serving(self):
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

    async def _interact(self, kind, user, channel, data, clicked=None):
        session = await self.gateway.serving(channel.guild_id)
        interaction = Interaction(self.next_id(), kind, user, channel, data, clicked)
        self.interactions[interaction.token] = interaction
        await session.dispatch("INTERACTION_CREATE", interaction.json())
        return interaction

    @web.middleware
    async def _gatekeeper(self, request, handler):
        if request.match_info.http_exception:
            self.faults.append(f"{request.method} {request.path}: no such route")
            return json_response({"message": "404: Not Found", "code": 0}, 404)
        route, headers, response = f"{request.method} {request.match_info.route.resource.canonical}", {}, None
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

    async def _log_in(self, _request):
        self.login_asked.set()
        await self.login_allowed.wait()
        return json_response(BOT_USER)

    async def _application(self, _request):
        blank = {"description": "", "icon": None, "verify_key": "", "bot_public": True, "bot_require_code_grant": False}
        return json_response({"id": APPLICATION_ID, "name": "Backgammon", "owner": BOT_USER, **blank})

    async def _recommend(self, _request):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return json_response({"url": self.gateway.url, "shards": self.shard_count, "session_start_limit": limit})

    async def _sync(self, request):
        commands, _ = await self._routes.read(request)
        self.commands = [
            {**command, "id": str(number), "application_id": APPLICATION_ID}
            for number, command in enumerate(commands, 2000)
        ]
        self.synced.set()
        return json_response(self.commands)
