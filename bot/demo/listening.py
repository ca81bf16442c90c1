"""Starting and stopping a web server that only this computer can reach."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.chat.transport.tasks import Tasks

HOST = "127.0.0.1"


@asynccontextmanager
async def listening(site: web.Application, port: int = 0, *, cancels_abandoned: bool = False) -> AsyncIterator[int]:
    """Gives the port. `cancels_abandoned` stops work on a request once its sender has hung up.

    Requests that are open at the end are cancelled here. Left to aiohttp, one that ends just as `shutdown_timeout`
    runs out is logged as an unhandled error.
    """
    requests = Tasks()

    @web.middleware
    async def track(request: web.Request, handler: Handler) -> web.StreamResponse:
        if requests.is_stopping:
            raise web.HTTPServiceUnavailable
        requests.adopt_current()
        return await handler(request)

    site.middlewares.insert(0, track)
    runner = web.AppRunner(site, access_log=None, shutdown_timeout=0.1, handler_cancellation=cancels_abandoned)
    await runner.setup()
    try:
        await web.TCPSite(runner, HOST, port, backlog=1024).start()
        yield runner.addresses[0][1]
    finally:
        await requests.finish(grace_seconds=0)
        await runner.cleanup()
