"""Discord's gateway: a session for each shard, whichever process holds it, which can be cut and resumed."""

import asyncio
import json
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count

from aiohttp import WSMsgType, web

from harness.loopback.payloads import APPLICATION_ID, BOT_USER, IN_SERVER, Channel, Json, guild_json

_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _INVALID_SESSION, _HELLO, _HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11


class Connection:
    def __init__(self, socket: web.WebSocketResponse, transport: asyncio.Transport | None) -> None:
        self.is_silent = False
        """Set it and nothing gets through either way, though the socket stays open."""
        self.given_up = asyncio.Event()
        """The client has tried to close it."""
        self.ended = asyncio.Event()
        self.socket = socket
        self._transport = transport

    def drop(self) -> None:
        if self._transport:
            self._transport.abort()
        self.ended.set()

    async def send(self, text: str) -> None:
        if not self.is_silent:
            with suppress(ConnectionError):
                await self.socket.send_str(text)


class Session:
    def __init__(self, session_id: str, shard: tuple[int, int], connection: Connection) -> None:
        self.id = session_id
        self.shard_id, self.shard_count = shard
        self.connection = connection
        self.resumed = asyncio.Event()
        self._events: list[str] = []

    def serves(self, guild_id: int) -> bool:
        return (guild_id >> 22) % self.shard_count == self.shard_id

    async def dispatch(self, event: str, data: Json) -> None:
        self._events.append(json.dumps({"op": _DISPATCH, "t": event, "s": len(self._events) + 1, "d": data}))
        await self.connection.send(self._events[-1])

    async def resume(self, connection: Connection, last_seen: int) -> None:
        while last_seen < len(self._events):
            await connection.send(self._events[last_seen])
            last_seen += 1
        self.connection = connection
        await self.dispatch("RESUMED", {})
        self.resumed.set()


class Gateway:
    def __init__(self, guilds: dict[int, list[Channel]], locale_of: Callable[[int], str]) -> None:
        self.url = ""
        self.heartbeat_seconds = 41.25
        self.is_down = False
        self.asked = asyncio.Event()
        self.answering = asyncio.Event()
        """Clear it to leave new connections waiting."""
        self.answering.set()
        self.refuse_with: int | None = None
        """A close code to answer IDENTIFY with."""
        self.unavailable: set[int] = set()
        """Servers that a new session is told of, but never given."""
        self.identify: Json | None = None
        self.identified_at: float | None = None
        self.close_code: int | None = None
        self.ready = asyncio.Event()
        self.closed = asyncio.Event()
        self.sessions: dict[tuple[int, int], Session] = {}
        """The latest for each (shard id, shard count), in the order that they began."""
        self._guilds, self._locale_of = guilds, locale_of
        self._session_ids = count(1)
        self._connected = asyncio.Condition()

    def session_for(self, guild_id: int) -> Session | None:
        return next((each for each in reversed(self.sessions.values()) if each.serves(guild_id)), None)

    async def serving(self, guild_id: int) -> Session:
        """The session of the server's shard, once it is connected."""
        async with self._connected:
            while not (session := self.session_for(guild_id)) or session.connection.ended.is_set():
                await self._connected.wait()
        return session

    async def hearing(self, channel: Channel) -> Session:
        """The session that gets the channel's next interaction. From a server that lacks the bot, that may be any."""
        is_stray = channel.lacks_bot and channel.context == IN_SERVER
        return await self.serving(next(channel.shard_ids) << 22 if is_stray else channel.guild_id)

    async def dispatch(self, event: str, data: Json) -> None:
        """To the shard that `data`'s server belongs to. While that is disconnected, the event waits for a resume."""
        if session := self.session_for(int(data.get("guild_id") or data.get("id") or 0)):
            await session.dispatch(event, data)

    async def connect(self, request: web.Request) -> web.StreamResponse:
        self.asked.set()
        await self.answering.wait()
        if self.is_down:
            raise web.HTTPServiceUnavailable
        socket = web.WebSocketResponse(autoclose=False, compress=False)
        with suppress(ConnectionError):
            await socket.prepare(request)
            await self._converse(Connection(socket, request.transport))
        return socket if socket.prepared else web.Response()

    async def _converse(self, connection: Connection) -> None:
        try:
            await connection.send(_frame(_HELLO, {"heartbeat_interval": self.heartbeat_seconds * 1000}))
            while (message := await connection.socket.receive()).type is WSMsgType.TEXT:
                await self._hear(connection, message.json())
            connection.given_up.set()
            if connection.is_silent:
                await connection.ended.wait()
            self.close_code = message.data if message.type is WSMsgType.CLOSE else None
        finally:
            connection.ended.set()
            self.closed.set()

    async def _hear(self, connection: Connection, payload: Json) -> None:
        if payload["op"] == _HEARTBEAT:
            await connection.send(_frame(_HEARTBEAT_ACK, None))
        elif payload["op"] in (_IDENTIFY, _RESUME):
            await (self._identified if payload["op"] == _IDENTIFY else self._resumed)(connection, payload["d"])
            async with self._connected:
                self._connected.notify_all()

    async def _identified(self, connection: Connection, identify: Json) -> None:
        self.identify, self.identified_at = identify, time.time()
        if self.refuse_with:
            await connection.socket.close(code=self.refuse_with)
            return
        shard = tuple(identify.get("shard", (0, 1)))
        session = Session(f"session-{next(self._session_ids)}", shard, connection)
        guilds = {guild_id: channels for guild_id, channels in self._guilds.items() if session.serves(guild_id)}
        ready = {
            "v": 10,
            "user": BOT_USER,
            "application": {"id": APPLICATION_ID, "flags": 0},
            "shard": shard,
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "guilds": [{"id": str(guild_id), "unavailable": True} for guild_id in guilds],
        }
        await session.dispatch("READY", ready)
        for guild_id in guilds.keys() - self.unavailable:
            await session.dispatch("GUILD_CREATE", guild_json(guild_id, guilds[guild_id], self._locale_of(guild_id)))
        self.sessions.pop(shard, None)
        self.sessions[shard] = session
        self.ready.set()

    async def _resumed(self, connection: Connection, resume: Json) -> None:
        if session := next((each for each in self.sessions.values() if each.id == resume["session_id"]), None):
            await session.resume(connection, resume["seq"])
        else:
            await connection.send(_frame(_INVALID_SESSION, False))


def _frame(op: int, data: object) -> str:
    return json.dumps({"op": op, "d": data})
