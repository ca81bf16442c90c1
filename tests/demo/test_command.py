"""`backgammon demo` as a process."""

import re
import signal
import socket

import aiohttp
import pytest

from harness.process import backgammon, refusal

ADDRESS = r"http://127\.0\.0\.1:\S+"


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
async def test_with_no_token_the_demo_starts_and_leaves_nothing_behind(tmp_path, stop):
    async with backgammon(folder=tmp_path, BROWSER="true") as demo:
        async with aiohttp.request("GET", f"{await demo.printed(ADDRESS)}screen") as response:
            assert "Welcome to the demo" in await response.text()
        assert await demo.stop(stop) == 0
    assert demo.output.startswith("DISCORD_TOKEN is not set, so this is the demo.")
    assert demo.output.rstrip().endswith("The demo has stopped.")
    assert not re.search("WARNING|ERROR|Traceback", demo.output), demo.output
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
async def test_a_busy_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = str(busy.getsockname()[1])
        async with backgammon("demo", "--no-browser", "--port", port, folder=tmp_path) as demo:
            assert f"Port {port} is in use" in await refusal(demo)


async def test_an_impossible_port_is_a_usage_error(tmp_path):
    async with backgammon("demo", "--port", "70000", folder=tmp_path) as demo:
        assert await demo.exit_status() == 2
    assert "0 to 65535" in demo.output
