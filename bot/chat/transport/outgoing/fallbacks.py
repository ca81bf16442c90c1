"""Sending a post in a form that Discord will take, whichever route it goes by."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TypeVar

import discord

from bot.chat.transport.failures import BLOCKED_BY_AUTOMOD, TOO_LARGE, UPLOADS_LIMITED
from bot.chat.transport.outgoing.wording import Worded
from bot.chat.transport.user_text import escaped, marked, withheld
from bot.render.png import shrink_png
from engine.text import laid_out, say

T = TypeVar("T")

_TEXT_ONLY_SECONDS = 3600
_WHY_TEXT = laid_out("-# {}", say("Discord has limited uploads in this server, so pictures come as text."))


class Fallbacks:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._text_only_until: dict[int, float] = {}
        """By channel. Asking at every turn would earn refusals, and enough of those get the host blocked."""

    def is_text_only(self, channel_id: int) -> bool:
        return self._text_only_until.get(channel_id, 0) > self._now()

    def try_pictures_again(self, channel_id: int) -> None:
        self._text_only_until.pop(channel_id, None)

    async def send(self, channel_id: int, post: Worded, send: Callable[[Worded], Awaitable[T]]) -> T:
        """Each refusal gets its one cure: no users' text for AutoMod, a smaller picture, or text in its place."""
        is_withheld = is_shrunk = False
        while True:
            form = as_text(post) if post.png and self.is_text_only(channel_id) else post
            if is_withheld:
                form = replace(form, text=withheld(form.text), footer=withheld(form.footer))
            try:
                return await send(form)
            except discord.HTTPException as error:
                if error.code in BLOCKED_BY_AUTOMOD and not is_withheld:
                    is_withheld = True
                elif error.code in TOO_LARGE and form.png and not is_shrunk:
                    post, is_shrunk = replace(post, png=await asyncio.to_thread(shrink_png, form.png)), True
                elif error.code == UPLOADS_LIMITED and form.png:
                    self._note_limit(channel_id)
                else:
                    raise

    def _note_limit(self, channel_id: int) -> None:
        self._text_only_until = {key: until for key, until in self._text_only_until.items() if self.is_text_only(key)}
        self._text_only_until[channel_id] = self._now() + _TEXT_ONLY_SECONDS


def _picture_text(form: Worded) -> str:
    """What stands in for its picture: the picture's own text if there is room, or else as much of the alt text."""
    picture, why = form.post.picture, form.language.word(_WHY_TEXT)
    room = form.room - len(f"\n\n{why}")
    if picture and picture.as_text and len(text := picture.as_text(form.language)) <= room:
        return f"{text}\n{why}"
    if room <= 0:
        return ""
    alt_text = escaped(form.alt_text)[:room].rstrip("\\")  # It may hold names.
    return f"{marked(alt_text, '…')}\n{why}"


def as_text(form: Worded) -> Worded:
    """The text stands where the picture would."""
    parts = (_picture_text(form), form.footer) if form.uses_layout else (form.footer, _picture_text(form))
    return replace(form, png=None, footer="\n".join(filter(None, parts)))
