"""`python -m harness.launcher PORT ARGUMENT...` is `backgammon ARGUMENT...` with Discord at that port."""

import os
import sys
from dataclasses import replace
from functools import partialmethod
from typing import Any

import discord.gateway
import discord.http
from yarl import URL

from bot.chat.timing import Timing
from bot.cli import main
from bot.model.backoff import Backoff

HOST = "127.0.0.1"


def refuse_other_hosts(event: str, arguments: tuple[object, ...]) -> None:
    """An audit hook. Its error is no OSError, so that nothing mistakes it for an outage and retries."""
    match event, arguments:
        case ("socket.getaddrinfo", (host, *_)) | ("socket.connect", (_, (host, *_))) if host != HOST:
            raise RuntimeError(f"refused a connection to {host}: tests reach only {HOST}")


def point_at_loopback(port: str) -> None:
    sys.addaudithook(refuse_other_hosts)
    discord.http.Route.BASE = f"http://{HOST}:{port}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = URL(f"ws://{HOST}:{port}/gateway")


def _hurry(silence_seconds: float) -> None:
    """Shorten the waits for servers to arrive, between shards, for a silent gateway, and before each retry."""

    async def at_once(*_arguments: object, **_options: object) -> None:
        pass

    client: Any = discord.AutoShardedClient
    client.__init__ = partialmethod(client.__init__, guild_ready_timeout=0.1, heartbeat_timeout=silence_seconds)
    client.before_identify_hook = at_once
    backoff: Any = Backoff
    retry_at = backoff.retry_at
    backoff.retry_at = lambda usual, *when: retry_at(replace(usual, first_seconds=usual.first_seconds / 10), *when)


if __name__ == "__main__":
    port, *arguments = sys.argv[1:]
    point_at_loopback(port)
    timing = Timing()
    if os.environ.get("LOOPBACK_HURRY"):
        bound = float(os.environ.get("LOOPBACK_REQUEST_SECONDS", timing.request_seconds))
        timing = Timing(sweep_seconds=0.2, request_seconds=bound, straggling_seconds=3)
        _hurry(float(os.environ.get("LOOPBACK_SILENCE_SECONDS", 60)))
    raise SystemExit(main(arguments, timing=timing))
