"""The page's web server. It answers only its own page, on this computer."""

import asyncio
import re
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import asdict
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.demo.errors import PageRefusal
from bot.demo.listening import HOST, listening
from bot.demo.live import TICK_SECONDS
from bot.demo.running import Demo
from bot.demo.screen import Screen
from bot.demo.visit import Visit
from bot.demo.wording.labels import labels
from bot.language.spoken import codes, own_name
from bot.settings import SettingsError
from engine.text import say

_STATIC = Path(__file__).with_name("static")
_LARGEST_UPLOAD_MEGABYTES = 10
_LONGEST_WAIT_SECONDS = 20
_SKIPS = {"hour": 3600, "day": 24 * 3600}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


@asynccontextmanager
async def serving(demo: Demo, port: int = 0) -> AsyncIterator[str]:
    """Gives the page's address."""
    api = _Api(demo)
    site = web.Application(middlewares=[_guard, api.word_refusals], client_max_size=_LARGEST_UPLOAD_MEGABYTES << 20)
    site.add_routes(
        [
            web.get("/", _index),
            web.static("/static", _STATIC),
            web.get("/files/{id}", api.file),
            web.get("/words", api.words),
            web.get("/screen", api.screen),
            web.get("/suggestions", api.suggestions),
            web.post("/send", api.send),
            web.post("/press", api.press),
            web.post("/skip", api.skip),
            web.post("/language", api.language),
        ]
    )
    async with AsyncExitStack() as stack:
        try:
            port = await stack.enter_async_context(listening(site, port, cancels_abandoned=True))
        except OSError as error:
            raise SettingsError(
                f"Port {port} is in use or not allowed: choose another, or leave --port out for any free one."
            ) from error
        yield f"http://{HOST}:{port}/"


@web.middleware
async def _guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Any site that the browser has open can send requests here, also under a name of its own for this address."""
    own_origin = f"http://{request.host}"
    is_local = request.host.partition(":")[0] in (HOST, "localhost")
    if not is_local or request.headers.get("Origin", own_origin) != own_origin:
        raise web.HTTPForbidden(text="The demo answers only its own page, on this computer.")
    response = await handler(request)
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response


async def _index(_request: web.Request) -> web.FileResponse:
    return web.FileResponse(_STATIC / "index.html")


class _Api:
    """Each request names the member and the place, so any number of pages can be open."""

    def __init__(self, demo: Demo) -> None:
        self._demo = demo
        self._speech = demo.speech
        self._screen = Screen(demo.stage)

    @web.middleware
    async def word_refusals(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            return await handler(request)
        except PageRefusal as refusal:
            reason, status = refusal.reason, 400
        except web.HTTPRequestEntityTooLarge:
            reason = say(
                "That file is over {size} MB, which is all that Discord takes.", size=_LARGEST_UPLOAD_MEGABYTES
            )
            status = 413
        return web.json_response({"refusal": self._speech.language.word(reason)}, status=status)

    async def words(self, request: web.Request) -> web.Response:
        await self._speech.begin(_browser_languages(request))
        language, offered = self._speech.language, [{"code": each, "name": own_name(each)} for each in codes()]
        return web.json_response({"code": language.code, "labels": labels(language), "languages": offered})

    async def language(self, request: web.Request) -> web.Response:
        if (code := str((await request.post()).get("code"))) not in codes():
            raise PageRefusal(say("Choose a language from the menu."))
        await self._speech.change(code)
        return web.json_response({})

    async def screen(self, request: web.Request) -> web.Response:
        """If the page has the present revision, the answer waits for the next."""
        await self._speech.begin(_browser_languages(request))
        visit = self._visit(request)
        with self._demo.watching(visit.place), suppress(TimeoutError):
            async with asyncio.timeout(_LONGEST_WAIT_SECONDS):
                while visit.live.revision == request.query.get("revision"):
                    await asyncio.sleep(TICK_SECONDS)
        return web.json_response(
            await self._screen.describe(visit, self._speech.language, _id(request.query, "oldest"))
        )

    async def suggestions(self, request: web.Request) -> web.Response:
        offer = await self._visit(request).suggest(request.query.get("line", ""))
        return web.json_response(asdict(offer) | {"hint": self._speech.language.word(offer.hint)})

    async def send(self, request: web.Request) -> web.Response:
        form = await request.post()
        file = form.get("file")
        upload = (file.filename, file.file.read()) if isinstance(file, web.FileField) else None
        await self._visit(request).send(str(form.get("line", "")), upload)
        return web.json_response({})

    async def press(self, request: web.Request) -> web.Response:
        form = await request.post()
        value = str(form["value"]) if "value" in form else None
        await self._visit(request).press(_id(form, "message"), str(form.get("control")), value)
        return web.json_response({})

    async def skip(self, request: web.Request) -> web.Response:
        if not (seconds := _SKIPS.get(str((await request.post()).get("by")))):
            raise PageRefusal(say("Skip ahead by an hour or by a day."))
        is_whole = await self._demo.skip(seconds, self._visit(request).member)
        return web.json_response({"isWhole": is_whole, "now": self._demo.stage.now})

    async def file(self, request: web.Request) -> web.Response:
        if not (attachment := self._screen.files.get(request.match_info["id"])):
            raise web.HTTPNotFound
        kind = "image/png" if attachment.content_type == "image/png" else "application/octet-stream"
        return web.Response(body=await attachment.read(), content_type=kind, headers={"Cache-Control": "max-age=3600"})

    def _visit(self, request: web.Request) -> Visit:
        """A page that has just opened is in the channel, as the member who was challenged there."""
        stage, live = self._demo.stage, self._demo.live
        member_id, place_id = _id(request.query, "member"), _id(request.query, "place")
        member = next((each for each in stage.members if each.id == member_id), stage.organisers[-1])
        return Visit(live, member, stage.room(member, place_id))


def _browser_languages(request: web.Request) -> list[str]:
    """Browsers list them with the best first."""
    return re.findall(r"(?:^|,)\s*([A-Za-z-]+)", request.headers.get("Accept-Language", ""))


def _id(fields: Mapping[str, object], name: str) -> int | None:
    text = str(fields.get(name, ""))
    return int(text[:20]) if text.isdecimal() else None
