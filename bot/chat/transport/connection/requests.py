"""Every request to Discord: paced, bounded in time, and repeated only where that can do no harm.

Left alone, discord.py sleeps through any rate limit, and repeats a post that failed with a 5xx or a reset though it may
have been made. Its own bound, `max_ratelimit_timeout`, refuses requests that Discord would allow. So this watches its
HTTP session, and raises before it can do either.
"""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

import aiohttp
import discord

from bot.chat.transport.connection.pacing import Pacer
from bot.chat.transport.failures import DISCORD_ERRORS, TOO_MANY_EDITS, may_have_worked

T = TypeVar("T")

UPLINK_BYTES_A_SECOND = 64_000
"""The slowest that is allowed for: 0.5 Mbit/s, half of what an old DSL line gives."""
_RESET_ERRNOS = (54, 10054)
"""On macOS and on Windows. discord.py repeats a request after these, and not after Linux's."""
_A_SECOND, _BURST = 38, 8
"""At most 46 in any second, of the 50 that Discord allows a bot."""
_EVERY_BUCKET = object()


@dataclass(slots=True)
class _Terms:
    bucket: Hashable | None
    once: bool
    paced_seconds: float = 0
    """Spent waiting for a rate limit, which does not count towards the bound."""
    sent_bytes: int = 0

    @property
    def extra_seconds(self) -> float:
        """An upload earns its time as it goes, so one that stalls is given up early."""
        return self.paced_seconds + self.sent_bytes // UPLINK_BYTES_A_SECOND


_terms: ContextVar[_Terms] = ContextVar("terms")


class Requests:
    def __init__(self, bound_seconds: float) -> None:
        self.trace = aiohttp.TraceConfig()
        """For the client's `http_trace`."""
        self.trace.on_request_start.append(self._pace)
        self.trace.on_request_chunk_sent.append(_count_bytes)
        self.trace.on_request_end.append(self._watch)
        self.trace.on_request_exception.append(_disguise_reset)
        self.answered = self.unanswered = 0
        """How many so far, where a 5xx counts as no answer."""
        self._bound_seconds = bound_seconds
        self._longest_wait_seconds = 1.2 * bound_seconds
        """For a spent limit to be renewed. A channel's five seconds are waited out, and a server's threads are not."""
        self._pacer = Pacer(_A_SECOND, _BURST)
        self._blocked_until: dict[Hashable, float] = {}
        self._abandoned: set[asyncio.Task[object]] = set()

    async def by_token(self, request: Callable[[], Awaitable[T]], *, once: bool = False) -> T:
        """For an interaction's routes, which escape the bot's limits. With `once`, only a 429 is retried."""
        return await self._bounded(request, _Terms(None, once))

    async def as_bot(self, bucket: Hashable, request: Callable[[], Awaitable[T]], *, once: bool = False) -> T:
        """Requests with the same `bucket` share a rate limit. While that is spent for long, RateLimited is raised."""
        until = max(self._blocked_until.get(each, 0) for each in (bucket, _EVERY_BUCKET))
        if (wait := until - asyncio.get_running_loop().time()) > 0:
            if wait > self._longest_wait_seconds:
                raise discord.RateLimited(wait)
            await asyncio.sleep(wait)
        return await self._bounded(request, _Terms(bucket, once))

    async def _bounded(self, request: Callable[[], Awaitable[T]], terms: _Terms) -> T:
        async def run() -> T:
            _terms.set(terms)
            return await request()

        # A task of its own, because discord.py may sleep out a rate limit even while it is being cancelled.
        task = asyncio.create_task(run())
        try:
            waited = 0.0
            while not task.done() and (allowed := self._bound_seconds + terms.extra_seconds) > waited:
                await asyncio.wait([task], timeout=allowed - waited)
                waited = allowed
            if not task.done():
                raise TimeoutError
            result = task.result()
        except DISCORD_ERRORS as error:
            self.unanswered += may_have_worked(error)
            raise
        finally:
            if task.cancel():
                self._abandoned.add(task)
                task.add_done_callback(self._forget)
        self.answered += 1
        return result

    async def _pace(self, _session: object, _context: object, _started: object) -> None:
        if (terms := _terms.get(None)) and terms.bucket and (seconds := self._pacer.book()):
            terms.paced_seconds += seconds
            await asyncio.sleep(seconds)

    async def _watch(self, _session: object, _context: object, ended: aiohttp.TraceRequestEndParams) -> None:
        response = ended.response
        if not (terms := _terms.get(None)):
            return
        if terms.once:
            await response.read()  # Here, so that a reset halfway through the answer is traced too.
            if response.status >= 500:
                raise discord.DiscordServerError(response, await response.text())
        if response.status == 429 and response.content_type == "application/json":
            body = await response.json()
            if body.get("code") == TOO_MANY_EDITS:
                raise discord.HTTPException(response, body)
            is_global, wait = body.get("global"), float(body.get("retry_after", 0))
            self._block(_EVERY_BUCKET if is_global else terms.bucket, wait)
            # Cancelled during a global limit, discord.py would hold back every request for good.
            if is_global or wait > self._bound_seconds / 2:
                raise discord.RateLimited(wait)
        elif response.headers.get("X-RateLimit-Remaining") == "0":
            self._block(terms.bucket, wait := float(response.headers.get("X-RateLimit-Reset-After", 0)))
            if wait <= self._longest_wait_seconds:  # discord.py keeps back even this answer until then.
                terms.paced_seconds += wait

    def _block(self, bucket: Hashable | None, seconds: float) -> None:
        now = asyncio.get_running_loop().time()
        self._blocked_until = {key: until for key, until in self._blocked_until.items() if until > now}
        self._blocked_until[bucket] = now + seconds

    def _forget(self, task: asyncio.Task[object]) -> None:
        self._abandoned.discard(task)
        if not task.cancelled():
            task.exception()  # Marks it as seen: its caller has had a timeout instead.


async def _count_bytes(_session: object, _context: object, sent: aiohttp.TraceRequestChunkSentParams) -> None:
    if terms := _terms.get(None):
        terms.sent_bytes += len(sent.chunk)


async def _disguise_reset(_session: object, _context: object, failed: aiohttp.TraceRequestExceptionParams) -> None:
    """As an error that is no OSError, which discord.py lets through."""
    error = failed.exception
    if (terms := _terms.get(None)) and terms.once and isinstance(error, OSError) and error.errno in _RESET_ERRNOS:
        raise aiohttp.ServerDisconnectedError from error
