"""The playable demo: a Discord-like page on this machine."""

import asyncio
import signal
import webbrowser
from contextlib import suppress

from bot.demo.stage import open_stage


async def run(port: int, *, open_browser: bool) -> None:
    async with open_stage() as stage:
        first, second = stage.members
        await first.slash(stage.channel, "challenge", opponent=second)
        await second.slash(stage.channel, "help")
        page = stage.env.preview(stage.channel, viewers=[second, first], layout="channel", port=port)
        async with page:
            print(f"The demo is at {page.url}")
            print(
                "You play both members: accept the challenge, then switch viewer at the top of the page "
                "when it is the other's turn. Type / for commands. Ctrl-C stops; nothing is kept."
            )
            if open_browser:
                # In a thread, because a text browser would otherwise block the server that it waits for.
                asyncio.get_running_loop().run_in_executor(None, webbrowser.open, page.url)
            closed = asyncio.ensure_future(page.wait_closed())
            with suppress(NotImplementedError):
                asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, closed.cancel)
            await asyncio.wait([closed])
