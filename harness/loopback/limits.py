"""Rate limits on the routes that need the bot's token. Interactions' routes have none."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from aiohttp import web

from harness.loopback.responses import json_response

GLOBAL_A_SECOND = 50
CHANNEL_REQUESTS, CHANNEL_SECONDS = 5, 5
"""For each route in each channel. Discord documents no figure, and tells clients to read the headers."""


@dataclass
class _Window:
    limit: int
    seconds: float
    used: int = 0
    ends_at: float = 0

    def admit(self, now: float) -> bool:
        if now >= self.ends_at:
            self.used, self.ends_at = 0, now + self.seconds
        self.used += 1
        return self.used <= self.limit


class RateLimits:
    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self.refused = 0
        self._now = now
        self._global = _Window(GLOBAL_A_SECOND, 1)
        self._routes: dict[tuple[str, str], _Window] = {}

    def check(self, route: str, channel_id: str | None) -> tuple[dict[str, str], web.Response | None]:
        """The headers for the answer, and a 429 to give in its place if the request is over a limit."""
        now = self._now()
        if not self._global.admit(now):
            headers = {"X-RateLimit-Global": "true", "X-RateLimit-Scope": "global"}
            return headers, self._refusal(self._global.ends_at - now, is_global=True)
        if channel_id is None:
            return {}, None
        window = self._routes.setdefault((route, channel_id), _Window(CHANNEL_REQUESTS, CHANNEL_SECONDS))
        admitted, wait = window.admit(now), window.ends_at - now
        headers = {
            "X-RateLimit-Bucket": route.encode().hex(),
            "X-RateLimit-Limit": str(window.limit),
            "X-RateLimit-Remaining": str(max(window.limit - window.used, 0)),
            "X-RateLimit-Reset": f"{time.time() + wait:.3f}",
            "X-RateLimit-Reset-After": f"{wait + 0.001:.3f}",
        }
        return headers, None if admitted else self._refusal(wait, is_global=False)

    def _refusal(self, seconds: float, *, is_global: bool) -> web.Response:
        self.refused += 1
        body = {"message": "You are being rate limited.", "retry_after": seconds, "global": is_global}
        # Without Via, discord.py takes a 429 for a ban by Cloudflare.
        return json_response(body, 429, {"Via": "1.1 loopback", "Retry-After": str(int(seconds) + 1)})
