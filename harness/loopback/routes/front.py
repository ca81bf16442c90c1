"""What a request passes on its way to a route and back: the token's check, the weather and the rate limits."""

import asyncio
import socket
import struct
from weakref import WeakSet

from aiohttp import ClientPayloadError, web
from aiohttp.typedefs import Handler

from harness.loopback.calls import Call, Route, read_call
from harness.loopback.faults import Drop, Fault, Hang, Refuse, ServerError, Slow, TooMany, hides_effect
from harness.loopback.interactions import Interaction
from harness.loopback.limits import RateLimits
from harness.loopback.responses import Rejected, json_response
from harness.loopback.routes.validation import schema_error
from harness.loopback.weather import Weather
from harness.loopback.world import World

TOKEN = "loopback.test.token"

_ANSWERED_TWICE, _TOO_MANY_FOLLOW_UPS, _BAD_PAYLOAD = 40060, 40094, 50035


class Front:
    def __init__(self, world: World, weather: Weather, limits: RateLimits) -> None:
        self.log: list[Call] = []
        self.bugs: list[str] = []
        self._world, self._weather, self._limits = world, weather, limits
        self._in_doubt: WeakSet[Interaction] = WeakSet()
        """The bot cannot know whether these have had their first response, so it may well send another."""

    def handler(self, path: str, route: Route) -> Handler:
        async def handle(request: web.Request) -> web.Response:
            try:
                call = await read_call(request, path, self._world)
            except (ConnectionError, ClientPayloadError):
                return web.Response(status=400)  # The bot died while sending.
            self.log.append(call)
            if _trespasses(call):  # Noted here, since the weather may answer before the route can refuse.
                self.bugs.append(f"{call.method} {call.route}: the bot is not in that channel")
            if call.bears_token or request.headers.get("Authorization") == f"Bot {TOKEN}":
                response = await self._through_weather(call, route)
            else:
                response = _error(401, 0, "401: Unauthorized")
            if response is None:
                return await _leave_unanswered(request, call.fault)
            call.status = response.status
            return response

        return handle

    async def unknown(self, request: web.Request) -> web.Response:
        self.bugs.append(f"{request.method} {request.path}: no such route")
        return _error(404, 0, "404: Not Found")

    async def _through_weather(self, call: Call, route: Route) -> web.Response | None:
        fault = call.fault = self._weather.fault_for(call)
        if call.interaction and call.is_first_response and hides_effect(fault):
            self._in_doubt.add(call.interaction)
        await self._weather.travel(call.uploaded_bytes)
        response = None
        match fault:
            case None:
                response = await self._serve(call, route)
            case Slow(seconds):
                await asyncio.sleep(0 if fault.effect_first else seconds)
                response = await self._serve(call, route)
                await asyncio.sleep(seconds if fault.effect_first else 0)
            case TooMany(seconds):
                response = self._limits.impose(call, seconds, is_global=fault.is_global, code=fault.code)
            case Refuse(status, code):
                response = _error(status, code, "Refused")
            case Hang() | Drop() | ServerError():
                if fault.effect_first:
                    await self._serve(call, route)
                if isinstance(fault, ServerError):
                    # It comes from a proxy, so it is neither JSON nor has a limit's headers.
                    response = web.Response(status=fault.status, text="upstream error")
        await self._weather.travel()
        return response

    async def _serve(self, call: Call, route: Route) -> web.Response:
        headers, response = self._limits.check(call)
        try:
            if response is None:
                self._check_access(call)
                self._validate(call)
                response = await route(call)
        except Rejected as rejected:
            code = rejected.code
            is_needless_repeat = code == _ANSWERED_TWICE and call.interaction not in self._in_doubt
            if code in (_BAD_PAYLOAD, _TOO_MANY_FOLLOW_UPS) or is_needless_repeat:
                self.bugs.append(f"{call.method} {call.route}: {rejected}")
            response = _error(rejected.status, code, str(rejected))
        response.headers.update(headers)
        return response

    def _check_access(self, call: Call) -> None:
        if not (channel := call.channel):
            return
        if (channel.is_hidden or channel.lacks_bot) and not call.bears_token:
            raise Rejected(403, 50001, "Missing Access")
        if call.files and channel.guild_id in self._world.uploads_limited:
            raise Rejected(403, 400001, "Access to file uploads has been limited for this guild")

    def _validate(self, call: Call) -> None:
        is_checked = self._world.validates and call.method in ("POST", "PUT", "PATCH")
        if is_checked and (error := schema_error(call.method, call.route, call.payload)):
            raise Rejected(400, _BAD_PAYLOAD, error)


def _trespasses(call: Call) -> bool:
    return bool(call.channel and call.channel.lacks_bot and not call.bears_token)


def _error(status: int, code: int, message: str) -> web.Response:
    return json_response({"message": message, "code": code}, status)


async def _leave_unanswered(request: web.Request, fault: Fault | None) -> web.Response:
    """aiohttp wants a response all the same, which goes nowhere."""
    while isinstance(fault, Hang) and request.transport:
        await asyncio.sleep(0.1)
    if request.transport:
        if isinstance(fault, Drop) and fault.resets:
            no_lingering = struct.pack("ii", 1, 0)
            request.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, no_lingering)
        request.transport.abort()
    return web.Response()
