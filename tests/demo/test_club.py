"""The visitor as an organiser in the demo page. Screenshots are left in the tests' temporary folders."""

import re

from bot.demo.preview import DemoPreview
from bot.demo.regulars import Regulars
from bot.demo.stage import open_stage
from tests.demo.browser import PHONE, demo_page, needs_chromium, open_page

pytestmark = needs_chromium

ROUND_MILLISECONDS = 600_000


async def test_a_swiss_is_run_to_its_winner(tmp_path):
    async with demo_page(tmp_path, PHONE) as page:
        await page.screenshot(tmp_path / "0-welcome.png")
        await page.slash("tournament create", format="swiss", length=1, rounds=2)
        await page.shows("Signed up (4)")
        await page.click("Join")
        await page.shows("Signed up (5)")
        await page.screenshot(tmp_path / "1-sign-up.png")
        await page.click("Start")

        # With five players, the visitor may have the first bye.
        await page.turn_elsewhere.wait_for(timeout=ROUND_MILLISECONDS)
        await page.screenshot(tmp_path / "2-round.png")
        await page.turn_elsewhere.click()
        for _ in range(2):
            await page.says("Your turn, Player 2")
            await page.assert_board_is_ready()
            await page.screenshot(tmp_path / "3-thread.png")
            played = await page.board.get_attribute("data-message-id")
            await page.tap_a_turn()
            assert await page.board.get_attribute("data-message-id") != played
        await page.says("Your turn, Player 2")
        assert "Player 2" in await page.place()

        await page.go_back()
        await page.click("Withdraw…")
        await page.click("Withdraw")
        await page.messages.filter(has_text=re.compile(r"Player \d wins Club swiss")).wait_for(
            timeout=2 * ROUND_MILLISECONDS
        )
        await page.settle()
        await page.screenshot(tmp_path / "4-winner.png")

        threads = [each for each in await page.places.locator("option").all_inner_texts() if "Player 2" not in each]
        await page.open_place(threads[1])
        await page.shows("wins the match")
        await page.screenshot(tmp_path / "5-other-match.png")


async def test_a_regular_accepts_a_challenge_and_its_link_opens_the_thread(tmp_path):
    async with demo_page(tmp_path, PHONE) as page:
        await page.click("Decline")
        await page.slash("challenge", opponent="Player 5", thread="True")
        await page.messages.locator(".mention.opens-place").last.click()
        await page.says("Your turn, Player 2")
        await page.slash("board")
        assert "Player 2 vs Player 5" in await page.place()
        await page.assert_board_is_ready()

        await page.go_back()
        assert await page.turn_elsewhere.is_visible()
        await page.slash("admin abort", match=1)
        await page.turn_elsewhere.wait_for(state="hidden")


async def test_an_organiser_checks_the_server_and_downloads_its_records(tmp_path):
    async with demo_page(tmp_path, PHONE) as page:
        await page.slash("admin check")
        await page.screenshot(tmp_path / "check.png")
        assert "Everything works here" in await page.latest.inner_text()
        await page.slash("admin champion", role="Champion")
        await page.shows("moves to the winner")
        assert "cannot" not in await page.latest.inner_text()
        await page.slash("admin export")
        await page.shows("That is all.")
        await page.screenshot(tmp_path / "export.png")
        async with page.page.expect_download() as download:
            await page.messages.get_by_role("button", name=re.compile(r"Download .*\.csv")).first.click()
        assert '"winner","loser"' in (await (await download.value).path()).read_text(encoding="utf-8")


async def test_a_tap_counts_although_the_page_has_yet_to_show_what_others_did():
    async with open_stage(analysing=False) as stage:
        await stage.members[0].slash(stage.channel, "tournament create")
        async with DemoPreview(stage, port=0) as preview, open_page(preview.url, PHONE) as page:

            async def overtake(route):
                if route.request.post_data_json["kind"] == "click":
                    async with preview.operating:
                        await Regulars(stage).act(watched=())
                    await preview.catch_up(route.request.headers["x-simcord-context"])
                await route.continue_()

            await page.page.route("**/api/action", overtake)
            await page.click("Join")
            await page.shows("Signed up (2): Player 3, Player 1")
