"""How the demo's server and the loopback Discord stop."""

import asyncio
import time

import aiohttp
import pytest
from aiohttp import web

from bot.demo.listening import HOST, listening


async def test_a_request_that_would_end_while_a_busy_machine_stops_the_server_is_dropped_quietly(caplog):
    has_arrived, may_end = asyncio.Event(), asyncio.Event()

    async def wait(_request):
        has_arrived.set()
        await may_end.wait()
        await asyncio.sleep(0.01)
        return web.Response()

    def stall():
        may_end.set()
        asyncio.get_running_loop().call_soon(time.sleep, 0.15)

    site = web.Application()
    site.router.add_get("/", wait)
    async with aiohttp.ClientSession() as client:
        async with listening(site) as port:
            answer = asyncio.ensure_future(client.get(f"http://{HOST}:{port}/"))
            await has_arrived.wait()
            stalling = asyncio.get_running_loop().call_later(0.02, stall)
        stalling.cancel()
        await asyncio.wait([answer])

    assert caplog.text == ""
    with pytest.raises(aiohttp.ClientConnectionError):
        answer.result()
