"""`python -m tests.loopback.launcher PORT ARGUMENT...` is `backgammon ARGUMENT...` with Discord at that port."""

import sys

import discord.gateway
import discord.http
from yarl import URL

from bot.cli import main

HOST = "127.0.0.1"


def refuse_other_hosts(event, arguments):
    """An audit hook. Its error is no OSError, so that nothing mistakes it for an outage and retries."""
    match event, arguments:
        case ("socket.getaddrinfo", (host, *_)) | ("socket.connect", (_, (host, *_))) if host != HOST:
            raise RuntimeError(f"refused a connection to {host}: tests reach only {HOST}")


if __name__ == "__main__":
    port, *arguments = sys.argv[1:]
    sys.addaudithook(refuse_other_hosts)
    discord.http.Route.BASE = f"http://{HOST}:{port}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = URL(f"ws://{HOST}:{port}/gateway")
    raise SystemExit(main(arguments))
