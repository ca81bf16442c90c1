"""simcord's page, adapted for playing. Only this module and `static/` rely on simcord's insides."""

import asyncio
import re
from collections.abc import Mapping
from importlib.resources import files
from typing import Any, ClassVar

from aiohttp import web
from simcord.preview import Preview, _action_plans, _snapshot
from simcord.preview._media import MediaInfo, MediaWorker
from simcord.preview._pages import _Page
from simcord.preview._server import PreviewServer

from bot.demo.awaited import awaited
from bot.demo.stage import Stage

_OUR_FILES = {"/demo.css": "text/css", "/demo.js": "application/javascript"}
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
        self._operating = asyncio.Lock()
        """simcord refuses an operation that overlaps another."""
        self._shown: dict[str, int] = {}

    async def pass_time(self, seconds: float) -> None:
        async with self._operating:
            await self.env.advance_time(seconds)

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self._operating:
            return await super()._action(context_id, body)

    def catch_up(self, context_id: str) -> None:
        """Show a page what was posted in the background.

        It is done as the page asks, and only after a change, because simcord drops a tap made on an earlier revision.
        """
        page = self._pages.get(context_id)
        if page and not self._operating.locked() and self._shown.get(page.id) != self._channel_digest():
            self._publish(page, reason="refresh")

    def _initial_target(self, viewer: Any, channel_id: int) -> None:
        """With no message to centre on, a page shows the newest ones."""

    def _publish(self, page: _Page, *, reason: Any = "action") -> None:
        self._advance_presentation_time()
        self._shown[page.id] = self._channel_digest()
        super()._publish(page, reason=reason)

    def _channel_digest(self) -> int:
        messages = self.env.backend.messages.get(self.channel.id, {}).values()
        return hash(tuple((each.id, each.content, each.edited_timestamp) for each in messages))


class _Server(PreviewServer):
    _STATIC_FILES: ClassVar[dict[str, str]] = PreviewServer._STATIC_FILES | dict.fromkeys([*_OUR_FILES, "/awaited"], "")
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
        return web.json_response(await self._awaited(), headers=self._SECURITY_HEADERS)

    async def _awaited(self) -> dict[str, str | None] | None:
        """Ids go as strings: they are too long for JavaScript's numbers."""
        if not (wanted := await awaited(self._stage)):
            return None
        message = str(wanted.message_id) if wanted.message_id else None
        return {"member": str(wanted.member_id), "question": f"{wanted.question} {message}", "message": message}

    async def _state(self, request: web.Request) -> Any:
        if self._authorized(request):
            self.preview.catch_up(request.headers.get("X-Simcord-Context", ""))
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
