"""Rate limits. Discord documents only the global one, and tells clients to read the others from its headers."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass

from aiohttp import web

from harness.loopback.calls import Call
from harness.loopback.responses import json_response

_Bucket = tuple[str, int | str]
"""A name, and the channel, server or token that it is counted for."""
_GLOBAL: _Bucket = ("global", 0)


@dataclass(frozen=True)
class Limit:
    requests: int
    seconds: float


THREADS = Limit(50, 300)


@dataclass
class _Window:
    limit: Limit
    used: int = 0
    ends_at: float = 0

    def admit(self, now: float) -> bool:
        if now >= self.ends_at:
            self.used, self.ends_at = 0, now + self.limit.seconds
        self.used += 1
        return self.used <= self.limit.requests


class RateLimits:
    """A limit can be changed at any time, which starts its windows afresh."""

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self.overall = Limit(50, 1)
        """For all that bears the bot's token. Interactions' tokens are exempt."""
        self.threads = THREADS
        """Opened in a server."""
        self.posts = Limit(5, 5)
        """In a channel."""
        self.edits = Limit(5, 5)
        """In a channel."""
        self.webhook = Limit(5, 2)
        """For all that is done with one interaction's token after its first response."""
        self.others = Limit(5, 5)
        """For each other route in a channel or a server."""
        self._now = now
        self._windows: dict[tuple[_Bucket, Limit], _Window] = {}
        self._closed_until: dict[_Bucket, float] = {}

    def check(self, call: Call) -> tuple[dict[str, str], web.Response | None]:
        """The headers for the answer, and a 429 to give in its place if the request is over a limit."""
        now = self._now()
        if not call.bears_token and (wait := self._wait(_GLOBAL, self.overall, now)):
            return {}, _refusal(wait, is_global=True)
        bucket, limit = self._bucket_of(call)
        if not limit:
            wait = self._closed_until.get(bucket, now) - now
            return {}, _refusal(wait, is_global=False) if wait > 0 else None
        wait = self._wait(bucket, limit, now)
        window = self._windows[bucket, limit]
        reset_after = wait or window.ends_at - now
        headers = {
            "X-RateLimit-Bucket": bucket[0].encode().hex(),
            "X-RateLimit-Limit": str(limit.requests),
            "X-RateLimit-Remaining": str(0 if wait else limit.requests - window.used),
            "X-RateLimit-Reset": f"{time.time() + reset_after:.3f}",
            "X-RateLimit-Reset-After": f"{reset_after + 0.001:.3f}",
        }
        return headers, _refusal(wait, is_global=False) if wait else None

    def impose(self, call: Call, seconds: float, *, is_global: bool, code: int | None = None) -> web.Response:
        """A 429 whatever the count, which holds for as long as it says."""
        is_global = is_global and not call.bears_token
        self._closed_until[_GLOBAL if is_global else self._bucket_of(call)[0]] = self._now() + seconds
        return _refusal(seconds, is_global=is_global, code=code)

    def _wait(self, bucket: _Bucket, limit: Limit, now: float) -> float:
        """Zero if the request is admitted."""
        window = self._windows.setdefault((bucket, limit), _Window(limit))
        if (closed_until := self._closed_until.get(bucket, now)) > now:
            return closed_until - now
        return 0 if window.admit(now) else window.ends_at - now

    def _bucket_of(self, call: Call) -> tuple[_Bucket, Limit | None]:
        name, parameters = f"{call.method} {call.route}", call.parameters
        if call.is_first_response:
            return (name, parameters["interaction_token"]), None
        if call.bears_token:
            return ("webhook", parameters["webhook_token"]), self.webhook
        if name == "POST /channels/{channel_id}/threads" and call.channel:
            return (name, call.channel.guild_id), self.threads
        if place := parameters.get("channel_id") or parameters.get("guild_id"):
            own = {
                "POST /channels/{channel_id}/messages": self.posts,
                "PATCH /channels/{channel_id}/messages/{message_id}": self.edits,
            }
            return (name, place), own.get(name, self.others)
        return (name, 0), None


def _refusal(seconds: float, *, is_global: bool, code: int | None = None) -> web.Response:
    body = {"message": "You are being rate limited.", "retry_after": seconds, "global": is_global}
    body |= {"code": code} if code else {}
    # Without Via, discord.py takes a 429 for a ban by Cloudflare.
    headers = {"Via": "1.1 loopback", "Retry-After": str(math.ceil(seconds)), "X-RateLimit-Scope": "user"}
    if is_global:
        headers |= {"X-RateLimit-Global": "true", "X-RateLimit-Scope": "global"}
    return json_response(body, 429, headers)
