"""The playable demo: a Discord-like page on this machine."""

import asyncio
import os
import signal
import sys
import threading
import time
import webbrowser
from contextlib import AsyncExitStack, suppress

import simcord

from bot.chat.messages.play.challenge import computer_menu
from bot.chat.transport.payloads import send_arguments
from bot.chat.transport.post import Post
from bot.demo.preview import DemoPreview
from bot.demo.regulars import Regulars
from bot.demo.stage import Stage, open_stage
from bot.settings import SettingsError

# It is posted in the channel, because the browser opens on top of whatever the terminal says.
_WELCOME = """### Welcome to the demo
This is the real bot on a simulated Discord, and nothing is kept.
- **To play the computer,** choose a level in the menu below.
- **To play both sides,** press **Accept**. The page follows whoever is to act; **Viewing as** switches by hand.
- **To run a tournament,** type `/tournament create`, with `format` swiss and `length` 1. Press **Join**, then \
**Start**. Players 3 to 6 play by themselves.

On your turn, tap the moves under the board, then **Confirm**.
New to backgammon? Type `/help`. Type `/` for every command."""

_TICK_SECONDS = 1
_IDLE_SECONDS = 0.2


async def run(port: int, *, open_browser: bool) -> None:
    async with open_stage() as stage, AsyncExitStack() as stack:
        await _set_scene(stage)
        page = DemoPreview(stage, port)
        try:
            await stack.enter_async_context(page)
        except simcord.SetupError as error:
            if isinstance(error.__cause__, OSError):
                raise SettingsError(
                    f"Port {port} is in use or not allowed: choose another, or leave --port out for any free one."
                ) from error
            raise

        closed = asyncio.ensure_future(page.wait_closed())
        with suppress(NotImplementedError):  # Windows has no signal handlers; Ctrl-C cancels this task instead.
            for number in (signal.SIGTERM, signal.SIGINT):
                asyncio.get_running_loop().add_signal_handler(number, closed.cancel)
        print(f"Open the demo in a browser on this computer: {page.url}")
        print("Play the computer or both sides, or run a tournament: the page says how.")
        print("Ctrl-C here stops the demo. Nothing is kept.")
        if open_browser and _has_desktop():
            # Some browsers do not return until they are closed, which must hold up neither the page nor the exit.
            threading.Thread(target=webbrowser.open, args=(page.url,), daemon=True).start()
        await _keep_going(page, Regulars(stage), closed)
    print("The demo has stopped.")


async def _keep_going(page: DemoPreview, regulars: Regulars, closed: asyncio.Future[None]) -> None:
    """Simulated time stands still unless it is moved, and then no clock would run and no reminder come."""
    before = time.perf_counter()
    while not closed.done():
        if (now := time.perf_counter()) >= before + _TICK_SECONDS:
            # A long gap means that the page was busy or the computer asleep, which should cost no player their time.
            await page.pass_time(min(now - before, 2 * _TICK_SECONDS))
            before = now
        async with page.operating:
            has_acted = await regulars.act(page.watched)
        await asyncio.wait([closed], timeout=0 if has_acted else _IDLE_SECONDS)


async def _set_scene(stage: Stage) -> None:
    stage.env.backend.bot_user.name = "Backgammon"
    welcome = Post(_WELCOME, rows=[[computer_menu()]])
    await stage.env.bot.get_partial_messageable(stage.channel.id).send(**send_arguments(welcome))
    challenger, opponent = stage.members
    await challenger.slash(stage.channel, "challenge", opponent=opponent)


def _has_desktop() -> bool:
    """Without one, Python would start a text browser, which takes over the terminal and cannot show the page."""
    return sys.platform != "linux" or any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
