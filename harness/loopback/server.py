"""Enough of Discord, over real HTTP and a real websocket, for the real process to run against."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Self

from aiohttp import web

from bot.demo.listening import HOST, listening
from bot.language import spoken
from harness.loopback.calls import API, Call, Routes
from harness.loopback.installs import USER_INSTALL, check_offered, installs_of
from harness.loopback.interactions import COMMAND, COMPONENT, Interaction, Option, command_data
from harness.loopback.limits import RateLimits
from harness.loopback.payloads import APPLICATION_ID, BOT_MEMBER, BOT_USER, Attachment, Channel, Json, Message, User
from harness.loopback.responses import Rejected, json_response
from harness.loopback.routes.channels import ChannelRoutes
from harness.loopback.routes.front import TOKEN, Front
from harness.loopback.routes.validation import command_error
from harness.loopback.routes.webhooks import WebhookRoutes
from harness.loopback.weather import Weather
from harness.loopback.world import World

__all__ = ["APPLICATION_ID", "TOKEN", "Discord"]

_ATTACHMENT = 11


class Discord(World):
    def __init__(self, *, deadline_seconds: float = 3, validates: bool = True) -> None:
        super().__init__(deadline_seconds=deadline_seconds, validates=validates)
        self.port = 0
        self.shard_count = 1
        """What it recommends to a bot that asks."""
        self.limits = RateLimits()
        self.weather = Weather()
        self._front = Front(self, self.weather, self.limits)
        self.requests = self._front.log
        """Every request, in the order of arrival."""
        self.faults = self._front.bugs
        """Requests that only a bug could have sent: a bad payload, a second response, an unknown route, a sixth
        follow-up with only a user install, or any to a channel that lacks the bot."""
        self.commands: list[Json] = []
        self.synced = asyncio.Event()
        self.login_asked = asyncio.Event()
        self.login_allowed = asyncio.Event()
        """Clear it to leave a login waiting."""
        self.login_allowed.set()
        self._uploads: dict[str, bytes] = {}

    async def command(self, user: User, channel: Channel, name: str, /, **options: Option) -> Interaction:
        """Sends it once the server's shard is connected, and does not wait for an answer.

        Raises NotOffered unless the commands that are registered by then allow it.
        """
        return await self._interact(COMMAND, user, channel, command_data(name, options))

    async def upload(self, user: User, channel: Channel, name: str, content: bytes) -> Interaction:
        """A command whose one option is a `file`."""
        file = Attachment(self.next_id(), "upload", len(content)).json()
        file["url"], self._uploads[file["id"]] = f"http://{HOST}:{self.port}/uploads/{file['id']}", content
        data: Json = command_data(name, {}) | {"resolved": {"attachments": {file["id"]: file}}}
        innermost = data["options"][0] if data["options"] else data  # A subcommand holds the options.
        innermost["options"] = [{"name": "file", "type": _ATTACHMENT, "value": file["id"]}]
        return await self._interact(COMMAND, user, channel, data)

    async def click(self, user: User, message: Message, control: Json, values: Sequence[str] = ()) -> Interaction:
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        data |= {"values": list(values)} if values else {}
        return await self._interact(COMPONENT, user, message.channel, data, message)

    def add_interaction(
        self, kind: int, user: User, channel: Channel, data: Json, clicked: Message | None = None
    ) -> Interaction:
        """It awaits its first response, but the bot is not told of it."""
        owners = self.installs.owners(user, channel, clicked)
        interaction = Interaction(self.next_id(), kind, user, channel, data, owners, clicked)
        interaction.locale, interaction.guild_locale = self.locale_of(user.id), self.locale_of(channel.guild_id)
        self.interactions[interaction.token] = interaction
        return interaction

    def stop_expecting_answers(self) -> None:
        """For when the bot has been killed."""
        for interaction in self.interactions.values():
            interaction.settled.set()

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[Self]:
        spoken.every()  # Members read them all, and reading one later would hold up an answer.
        site = web.Application(client_max_size=25 << 20)
        site.router.add_get("/gateway", self.gateway.connect)
        site.router.add_get("/uploads/{id}", self._download)
        for (method, path), route in self._routes().items():
            site.router.add_route(method, API + path, self._front.handler(path, route))
        site.router.add_route("*", API + "/{rest:.*}", self._front.unknown)
        async with listening(site) as self.port:
            self.gateway.url = f"ws://{HOST}:{self.port}/gateway"
            yield self

    async def _interact(
        self, kind: int, user: User, channel: Channel, data: Json, clicked: Message | None = None
    ) -> Interaction:
        if kind == COMMAND:
            check_offered(self.commands, data["name"], channel, self.installs.owners(user, channel))
        session = await self.gateway.hearing(channel)
        interaction = self.add_interaction(kind, user, channel, data, clicked)
        await session.dispatch("INTERACTION_CREATE", interaction.json())
        return interaction

    def _routes(self) -> Routes:
        return {
            ("GET", "/users/@me"): self._log_in,
            ("GET", "/oauth2/applications/@me"): self._application,
            ("GET", "/gateway/bot"): self._recommend,
            ("PUT", "/applications/{application_id}/commands"): self._sync,
            ("GET", "/guilds/{guild_id}/members/{user_id}"): self._member,
            **ChannelRoutes(self).table(),
            **WebhookRoutes(self).table(),
        }

    async def _download(self, request: web.Request) -> web.Response:
        return web.Response(body=self._uploads[request.match_info["id"]])

    async def _log_in(self, _call: Call) -> web.Response:
        self.login_asked.set()
        await self.login_allowed.wait()
        return json_response(BOT_USER)

    async def _application(self, _call: Call) -> web.Response:
        blank = {"description": "", "icon": None, "verify_key": "", "bot_public": True, "bot_require_code_grant": False}
        installs = {"integration_types_config": self.installs.config_json()}
        return json_response({"id": APPLICATION_ID, "name": "Backgammon", "owner": BOT_USER, **installs, **blank})

    async def _recommend(self, _call: Call) -> web.Response:
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return json_response({"url": self.gateway.url, "shards": self.shard_count, "session_start_limit": limit})

    async def _sync(self, call: Call) -> web.Response:
        if not self.installs.allows_users and any(USER_INSTALL in installs_of(each) for each in call.payload):
            raise Rejected(400, 50035, "a command names user installs, which the application does not allow")
        if error := next(filter(None, map(command_error, call.payload)), None):
            raise Rejected(400, 50035, error)
        self.commands = [
            {"description": "", **command, "id": str(number), "application_id": APPLICATION_ID}
            for number, command in enumerate(call.payload, 2000)
        ]
        self.synced.set()
        return json_response(self.commands)

    async def _member(self, call: Call) -> web.Response:
        if int(call.parameters["guild_id"]) not in self.guilds:
            raise Rejected(404, 10004, "Unknown Guild")
        if call.parameters["user_id"] == APPLICATION_ID:
            return json_response(BOT_MEMBER)
        if user := self.users.get(int(call.parameters["user_id"])):
            return json_response(user.member_json())
        raise Rejected(404, 10007, "Unknown Member")
