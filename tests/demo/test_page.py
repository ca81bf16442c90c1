"""`backgammon demo`. The browser test leaves its screenshots in its temporary folder."""

import re
import signal
import socket

import pytest

from harness.process import backgammon, refusal
from tests.demo.browser import PHONE, needs_chromium, open_page

ADDRESS = r"http://127\.0\.0\.1:\S+"
STEP = re.compile(r"\d+\/\d+")


async def on_turn(page):
    return re.search(r"@(Player \d) to play", await page.latest.inner_text())[1]


@needs_chromium
async def test_a_newcomer_challenges_and_plays_a_turn_each_way(tmp_path):
    async with backgammon("demo", "--no-browser", folder=tmp_path) as demo:
        async with open_page(await demo.printed(ADDRESS)) as page:
            assert "Viewing as" in await page.messages.first.inner_text()
            assert await page.buttons() == ["Accept", "Decline", "Cancel"]
            await page.screenshot(tmp_path / "1-welcome.png")
            await page.click("Decline")

            await page.slash("challenge", opponent="Player 1")
            await page.shows("Player 2 challenges @Player 1")
            await page.view_as("Player 1")
            await page.click("Accept")
            await page.shows("to play")
            first = await on_turn(page)
            second = "Player 2" if first == "Player 1" else "Player 1"

            await page.view_as(first)
            await page.screenshot(tmp_path / "2-opening.png")
            while "Confirm" not in await page.buttons():
                await page.click(STEP)
            await page.click("Confirm")
            await page.shows(f"@{second} to play")

            await page.view_as(second)
            await page.slash("move", play=(await page.buttons())[0].partition("/")[0] + "/")
            await page.shows(f"{second} played")
            await page.resize(PHONE)
            await page.screenshot(tmp_path / "3-phone.png")
            assert await page.latest.locator("img").last.evaluate("picture => picture.naturalWidth") > 0

        assert await demo.stop(signal.SIGINT) == 0
    assert not re.search("WARNING|ERROR|Traceback", demo.output), demo.output


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
async def test_with_no_token_the_demo_starts_and_leaves_nothing_behind(tmp_path, stop):
    async with backgammon(folder=tmp_path, BROWSER="true") as demo:
        await demo.printed(ADDRESS)
        assert await demo.stop(stop) == 0
    assert demo.output.startswith("DISCORD_TOKEN is not set, so this is the demo.")
    assert demo.output.rstrip().endswith("The demo has stopped.")
    assert not list(tmp_path.iterdir())


async def test_a_busy_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = str(busy.getsockname()[1])
        async with backgammon("demo", "--no-browser", "--port", port, folder=tmp_path) as demo:
            assert f"Port {port} is in use" in await refusal(demo)


async def test_an_impossible_port_is_a_usage_error(tmp_path):
    async with backgammon("demo", "--port", "70000", folder=tmp_path) as demo:
        assert await demo.exit_status() == 2
    assert "0 to 65535" in demo.output
