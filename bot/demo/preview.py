"""simcord's page, adapted for playing. Only this module, `regulars` and `static/` rely on simcord's insides."""

import asyncio
import re
from collections.abc import Mapping
from importlib.resources import files
from typing import Any, ClassVar

import discord
from aiohttp import web
from simcord.components import walk_components
from simcord.preview import Preview, _action_plans, _snapshot
from simcord.preview._media import MediaInfo, MediaWorker
from simcord.preview._pages import _Page
from simcord.preview._server import PreviewServer

from bot.demo.places import describe_places
from bot.demo.stage import Stage

_OUR_FILES = {"/demo.css": "text/css", "/demo.js": "application/javascript", "/places.js": "application/javascript"}
_OUR_TAGS = '<link rel="stylesheet" href="/demo.css"><script type="module" src="/demo.js"></script>'
_PNG_HEADER = re.compile(rb"\x89PNG\r\n\x1a\n.{4}IHDR(.{4})(.{4})", re.DOTALL)
_MESSAGES_SHOWN = 16
"""A change of viewer draws them all again, pictures included. With simcord's 50, every turn begins with a wait."""


class DemoPreview(Preview):
    def __init__(self, stage: Stage, port: int) -> None:
        super().__init__(
            stage.env,
            stage.channel,
            stage.members,
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=port,
        )
        vars(_snapshot).update(HISTORY_WINDOW_SIZE=_MESSAGES_SHOWN)
        vars(_action_plans).update(HISTORY_WINDOW_SIZE=_MESSAGES_SHOWN, HISTORY_STEP=_MESSAGES_SHOWN // 2)
        self._server = _Server(self, stage, port)
        self._media_worker = _PlainPictures()
        self._stage = stage
        self.operating = asyncio.Lock()
        """simcord refuses an operation that overlaps another."""
        self._shown: dict[str, int] = {}
        self._buttons_since: dict[tuple[str, str], tuple[list[str | None], int]] = {}
        """For a page and a message: its buttons' ids, and the revision that first showed them."""

    @property
    def watched(self) -> set[int]:
        """The channels that a browser has open."""
        return {page.channel_id for page in self._pages.values() if page is not self._python}

    def channel_of(self, context_id: str | None) -> int:
        page = self._pages.get(context_id or "")
        return page.channel_id if page else self._stage.channel.id

    async def pass_time(self, seconds: float) -> None:
        async with self.operating:
            await self.env.advance_time(seconds)

    async def catch_up(self, context_id: str) -> None:
        """Show a page what was posted in the background, as it asks and only after a change."""
        async with self.operating:
            page = self._pages.get(context_id)
            if page and self._shown.get(page.id) != self._digest(page):
                self._publish(page, reason="refresh")

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self.operating:
            page = self._pages.get(context_id or "")
            if page and isinstance(body, Mapping) and self._still_stands(page, body):
                body = {**body, "published_revision": page.revision}
            # simcord has one channel for all pages, and reads it only while one of them acts or opens.
            self.channel = self._stage.place(self.channel_of(context_id))
            try:
                return await super()._action(context_id, body)
            finally:
                self.channel = self._stage.channel

    def _still_stands(self, page: _Page, body: Mapping[str, Any]) -> bool:
        """simcord drops whatever was done on an earlier revision, and while others play, most revisions are that."""
        shown, revision = self._buttons_since.get((page.id, str(body.get("target_id")))), body.get("published_revision")
        return not shown or (isinstance(revision, int) and revision >= shown[1])

    def _prepare_action(self, page: _Page, kind: str, body: Mapping[str, Any]) -> Any:
        """A viewer written as `member/channel` also moves the page, which simcord has no action for."""
        viewer_id, _, channel_id = str(body.get("viewer_id")).partition("/")
        if kind != "viewer" or not channel_id:
            return super()._prepare_action(page, kind, body)
        change_viewer = super()._prepare_action(page, kind, {**body, "viewer_id": viewer_id})
        page.channel_id = self._stage.place(int(channel_id)).id
        return change_viewer

    def _initial_target(self, viewer: Any, channel_id: int) -> None:
        """With no message to centre on, a page shows the newest ones."""

    def _publish(self, page: _Page, *, reason: Any = "action") -> None:
        self._advance_presentation_time()
        self._drop_thread_notices(page)
        self._shown[page.id] = self._digest(page)
        super()._publish(page, reason=reason)
        for message_id in page.snapshot["timeline"]:
            components = self.env.backend.get_message(page.channel_id, int(message_id)).components
            buttons = [each.get("custom_id") for each in walk_components(components)]
            if self._buttons_since.get((page.id, message_id), (None, 0))[0] != buttons:
                self._buttons_since[page.id, message_id] = buttons, page.revision

    def _drop_thread_notices(self, page: _Page) -> None:
        """They link to the real Discord, and a few rounds of them would push a tournament's table off the page."""
        messages = self.env.backend.messages.get(page.channel_id, {})
        for notice in [each for each in messages.values() if each.type == discord.MessageType.thread_created.value]:
            del messages[notice.id]

    def _digest(self, page: _Page) -> int:
        """Two edits can bear the same simulated time."""
        messages = self.env.backend.messages.get(page.channel_id, {}).values()
        return hash(tuple((each.id, each.content, each.edited_timestamp, repr(each.components)) for each in messages))


class _Server(PreviewServer):
    _STATIC_FILES: ClassVar[dict[str, str]] = PreviewServer._STATIC_FILES | dict.fromkeys([*_OUR_FILES, "/places"], "")
    preview: DemoPreview

    def __init__(self, preview: DemoPreview, stage: Stage, port: int) -> None:
        super().__init__(preview, port)
        self._stage = stage

    async def _index(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._index(request)
        html = (response.text or "").replace("SimCord Preview", "Backgammon demo")
        response.text = html.replace("</body>", f"{_OUR_TAGS}</body>")
        return response

    async def _static(self, request: web.Request) -> Any:
        if self._STATIC_FILES[request.path] or request.host not in self._allowed_hosts():
            return await super()._static(request)
        if content_type := _OUR_FILES.get(request.path):
            text = files("bot.demo").joinpath(f"static{request.path}").read_text(encoding="utf-8")
            return web.Response(text=text, content_type=content_type, headers=self._SECURITY_HEADERS)
        if not self._authorized(request):
            raise web.HTTPUnauthorized
        here = self.preview.channel_of(request.headers.get("X-Simcord-Context"))
        return web.json_response(await describe_places(self._stage, here), headers=self._SECURITY_HEADERS)

    async def _pages(self, request: web.Request) -> Any:
        """A page opens in the channel, even while another acts in a thread."""
        async with self.preview.operating:
            return await super()._pages(request)

    async def _state(self, request: web.Request) -> Any:
        if self._authorized(request):
            await self.preview.catch_up(request.headers.get("X-Simcord-Context", ""))
        return await super()._state(request)


class _PlainPictures(MediaWorker):
    """simcord starts a process to decode each picture, and again for all of them at each change of viewer.

    The bot's own PNGs can go to the browser as they are.
    """

    async def validate(self, key: str, blob: bytes, *, media_time: float | None = None) -> MediaInfo:
        if not (header := _PNG_HEADER.match(blob)):
            return await super().validate(key, blob, media_time=media_time)
        width, height = map(int.from_bytes, header.groups())
        return MediaInfo("PNG", width, height, 1, width * height * 4, blob, "image/png", capture=blob, poster=blob)
