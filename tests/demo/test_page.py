"""`backgammon demo`. The browser tests leave screenshots in their temporary folders."""

import re
import signal
import socket

import pytest

from bot.demo.preview import DemoPreview
from bot.demo.stage import open_stage
from harness.process import backgammon, refusal
from tests.demo.browser import ADDRESS, DESKTOP, LAPTOP, PHONE, demo_page, needs_chromium, open_page

OTHER = {"Player 1": "Player 2", "Player 2": "Player 1"}


async def on_turn(page):
    return re.search(r"@(Player \d) to (play|roll)", await page.board.inner_text())[1]


@needs_chromium
@pytest.mark.parametrize("viewport", [PHONE, LAPTOP], ids=["phone", "laptop"])
async def test_two_people_take_turns_without_scrolling_or_switching(tmp_path, viewport):
    async with demo_page(tmp_path, viewport) as page:
        assert await page.is_in_view(page.messages.first)
        assert (await page.page.locator("#channel-timeline").bounding_box())["y"] <= 50
        assert not await page.page.get_by_role("button", name=re.compile("Capture|Inspect")).count()
        await page.screenshot(tmp_path / "1-welcome.png")
        await page.click("Accept")

        players = set()
        for _ in range(3):
            await page.assert_board_is_ready()
            players.add(player := await on_turn(page))
            assert await page.viewer() == player
            assert await page.banner.inner_text() == f"Your turn, {player}"
            await page.tap_a_turn()
        await page.assert_board_is_ready()
        assert players == set(OTHER)
        await page.screenshot(tmp_path / "2-board.png")


@needs_chromium
async def test_a_switch_by_hand_stands_and_private_answers_come_into_view(tmp_path):
    async with demo_page(tmp_path, PHONE) as page:
        await page.click("Decline")
        await page.slash("challenge", opponent="Player 1")
        assert await page.viewer() == "Player 1"
        await page.click("Accept")
        player = await on_turn(page)

        await page.view_as(OTHER[player])
        await page.assert_board_is_ready()
        await page.slash("help")
        assert await page.viewer() == OTHER[player]
        assert await page.banner.inner_text() == f"Waiting for {player}"
        assert await page.is_in_view(page.latest.get_by_text("Only you can see this"))
        await page.screenshot(tmp_path / "help.png")

        await page.view_as(player)
        await page.assert_board_is_ready()
        step = (await page.buttons())[0]
        await page.slash("help")
        await page.click(step)
        await page.assert_board_is_ready()

        await page.slash("move", play=step.partition("/")[0] + "/")
        await page.shows(f"{player} played")
        assert await page.viewer() == OTHER[player]
        await page.resize(DESKTOP)
        await page.assert_board_is_ready()


@needs_chromium
async def test_the_computer_replies_in_view(tmp_path):
    async with demo_page(tmp_path, PHONE) as page:
        await page.click("Decline")
        await page.choose("Play the computer…", "Beginner")
        await page.assert_board_is_ready()
        first = await page.board.get_attribute("data-message-id")
        await page.tap_a_turn()
        await page.assert_board_is_ready()
        assert await page.board.get_attribute("data-message-id") != first
        assert await page.banner.inner_text() == "Your turn, Player 2"

        await page.click(re.compile("Resign…"))
        await page.click("Resign the match")
        await page.shows("wins the match")
        assert await page.is_in_view(page.board)
        await page.screenshot(tmp_path / "end.png")


@needs_chromium
async def test_a_ping_comes_by_itself_and_leaves_the_board_in_view(tmp_path):
    # In this process, so that the quiet minute need not be waited for.
    async with open_stage(analysing=False) as stage:
        challenger, opponent = stage.members
        for number in range(60):  # More than a page shows at once.
            await challenger.send(stage.channel, f"Remark {number}")
        await challenger.slash(stage.channel, "challenge", opponent=opponent)
        async with DemoPreview(stage, port=0) as preview, open_page(preview.url, PHONE) as page:
            await page.click("Accept")
            await preview.pass_time(90)
            await page.shows("it is your turn")
            assert await page.is_in_view(page.latest)
            await page.assert_board_is_ready()
            await page.tap_a_turn()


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


@needs_chromium
async def test_a_newcomer_taps_through_a_lesson_on_a_phone(tmp_path):
    async with demo_page(tmp_path, PHONE) as page:
        await page.slash("learn")
        await page.screenshot(tmp_path / "1-lesson.png")
        for label in ("13/9", "13/11", "Confirm", "Next", "24/19"):
            await page.click(label)
        assert await page.is_in_view(page.latest.get_by_text("The 19-point is blocked"))
        await page.screenshot(tmp_path / "2-wrong-try.png")
        for label in ("24/18", "18/13", "Confirm"):
            await page.click(label)
        assert await page.is_in_view(page.latest.get_by_role("button", name="Next"))
        await page.choose("Go to a lesson", "The cube")
        await page.click("Double")
        await page.shows("Right.")
        await page.screenshot(tmp_path / "3-cube.png")
