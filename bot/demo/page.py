"""The playable demo: a Discord-like page on this machine."""

import asyncio
import os
import signal
import sys
import threading
import webbrowser
from contextlib import suppress

from bot.demo.running import running_demo
from bot.demo.server import serving


async def run(port: int, *, open_browser: bool) -> None:
    async with running_demo(welcomes=True) as demo, serving(demo, port) as url:
        stop = asyncio.Event()
        with suppress(NotImplementedError):  # Windows has no signal handlers; Ctrl-C cancels this task instead.
            for number in (signal.SIGTERM, signal.SIGINT):
                asyncio.get_running_loop().add_signal_handler(number, stop.set)
        print(f"Open the demo in a browser on this computer: {url}")
        print("Play the computer or both sides, or run a tournament: the page says how.")
        print("Ctrl-C here stops the demo. Nothing is kept.")
        if open_browser and _has_desktop():
            # Some browsers do not return until they are closed, which must hold up neither the page nor the exit.
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        await stop.wait()
    print("The demo has stopped.")


def _has_desktop() -> bool:
    """Without one, Python would start a text browser, which takes over the terminal and cannot show the page."""
    return sys.platform != "linux" or any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
