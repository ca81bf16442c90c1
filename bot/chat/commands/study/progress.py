"""A private message that shows how long work is going, and then becomes its result."""

import time
from contextlib import suppress

from bot.chat.transport.failures import DISCORD_ERRORS
from bot.chat.transport.post import Post
from bot.chat.transport.reply import Reply
from engine.text import plural

_UPDATE_SECONDS = 3
_BAR_CELLS = 12


class AnalysisProgress:
    def __init__(self, reply: Reply) -> None:
        self._reply = reply
        self._message_id: int | None = None
        self._most_left = 0
        self._shown_at = -float("inf")

    async def __call__(self, left: int) -> None:
        self._most_left = max(self._most_left, left)
        if time.monotonic() - self._shown_at >= _UPDATE_SECONDS:
            self._shown_at = time.monotonic()
            bar = ("▰" * round(_BAR_CELLS * (1 - left / self._most_left))).ljust(_BAR_CELLS, "▱")
            # Translators: {bar} is a progress bar. The turns are those of a match that are left to analyse.
            text = plural("Analysing… {bar} {count} turn to go", "Analysing… {bar} {count} turns to go", left, bar=bar)
            # The work outlives the token if it must: what it stores makes the next request quick.
            with suppress(*DISCORD_ERRORS):
                await self.show(Post(text))

    async def show(self, post: Post) -> None:
        if self._message_id is None:
            self._message_id = await self._reply.whisper(post)
        else:
            await self._reply.edit_sent(self._message_id, post)

    async def replace_clicked(self, post: Post) -> None:
        """For a button: the result takes its message's place, unless there was a wait to show."""
        await (self._reply.edit(post) if self._message_id is None else self.show(post))
