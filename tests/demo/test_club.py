"""The visitor as an organiser in the page. Screenshots are left in the tests' temporary folders."""

import re
from pathlib import Path

from playwright.async_api import expect

from bot.chat.messages import routes
from tests.demo.browser import IN_A_BROWSER, demo_page
from tests.demo.scene import let_regulars_act, press, visit

pytestmark = IN_A_BROWSER

SAMPLE = Path(__file__).parents[2] / "docs" / "sample-results.csv"


async def test_a_tournament_is_run_to_its_winner(browser, tmp_path):
    async with demo_page(browser) as page:
        await page.send("/tournament create swiss 1 rounds:1")
        await page.press(routes.JOIN)  # First, since the last to join would have the bye.
        await let_regulars_act(page.demo, seconds=5)
        await page.shows("Signed up (6)")
        await page.screenshot(tmp_path / "1-sign-up.png")
        await page.press(routes.START_TOURNAMENT)
        await let_regulars_act(page.demo)
        await expect(page.banner).to_contain_text("Your turn in")
        await page.screenshot(tmp_path / "2-round.png")

        await page.tap(page.banner)
        assert await page.banner.inner_text() == "Your turn, Player 2."
        assert await page.is_in_view(page.board)
        await page.screenshot(tmp_path / "3-thread.png")
        await page.tap(page.page.locator("#back"))
        await page.scroll_to(page.button(routes.ASK_WITHDRAW))
        await page.press(routes.ASK_WITHDRAW)
        await page.press(routes.WITHDRAW)
        await page.skip("an hour")
        await page.shows(re.compile(r"Player \d.* wins? Club swiss"))
        await page.screenshot(tmp_path / "4-winner.png")

        await page.go_to(re.compile(r"Player [4-8] vs Player [4-8]"))
        assert await page.is_in_view(await page.shows("wins the match"))


async def test_an_organiser_sets_up_a_league_and_corrects_a_result_by_touch(browser, tmp_path):
    async with demo_page(browser) as page:
        await page.send("/tournament create starts:tomorrow 7:30")
        await page.press(routes.ANSWER)
        await let_regulars_act(page.demo, seconds=5)
        await page.press("Settings")
        await page.choose(re.compile("Format"), re.compile("league"))
        await page.assert_fits()
        await page.screenshot(tmp_path / "1-settings.png")
        await page.scroll_to(page.button(routes.START_TOURNAMENT))
        await page.press(routes.START_TOURNAMENT)
        await page.press("Start now")
        await page.send("/result winner:Player 4 loser:Player 5")
        await page.send("/result winner:Player 5 loser:Player 4")
        await page.screenshot(tmp_path / "2-replace.png")
        await page.press(re.compile("Replace match"))
        await page.shows("This result is void")


async def test_an_organiser_checks_the_server_and_downloads_its_records(browser, tmp_path):
    async with demo_page(browser) as page:
        await page.send("/admin check")
        assert "Everything works here" in await page.latest.inner_text()
        await page.send("/admin champion Champion")
        assert "moves to the winner" in await page.latest.inner_text()
        await page.send("/admin export")
        await page.screenshot(tmp_path / "export.png")
        await page.scroll_to(results := page.messages.locator(".file").filter(has_text="results.csv"))
        async with page.page.expect_download() as download:
            await page.tap(results)
        assert '"winner","loser"' in (await (await download.value).path()).read_text(encoding="utf-8")

        await page.view_as("Player 3")
        await page.send("/admin check")
        await expect(page.problem).to_contain_text("This member has no command /admin")


async def test_a_night_of_twelve_with_four_guests_is_run_by_touch(browser, tmp_path):
    async with demo_page(browser) as page:

        async def look(name):
            await page.screenshot(tmp_path / f"{name}.png")
            await page.assert_fits()

        await visit(page.demo, 2).send("/admin import file:r.csv", ("r.csv", SAMPLE.read_bytes()))
        await page.settle()
        await look("1-preview")
        await page.press("Import")
        await page.send("/tournament create swiss 5 clock:over the board rounds:2")
        await let_regulars_act(page.demo, seconds=5)
        for number in (1, 2, 3):
            await press(visit(page.demo, number), routes.JOIN)
        await page.press("Players…")
        for guest in ("Alpha", "Bravo", "Charlie", "Delta"):
            await page.choose("Add a player", guest)
        await page.shows("Playing (12)")
        await look("2-players")
        await page.scroll_to(page.button("Start"))
        await page.press("Start")
        for number in (1, 2):
            await page.shows(f"Round {number} · Club swiss")
            await look(f"3-round-{number}")
            for table in range(6):
                await page.press("Enter a result")
                await look(f"4-tables-{number}-{table}")
                await page.press(re.compile(f"^{(await page.labels())[1]}"))
                if "Confirm" in await page.labels():  # The organiser's own match, against a member.
                    await press(visit(page.demo, 1), routes.CONFIRM_RESULT)
                    await page.settle()
            await look(f"5-after-{number}")
            if number == 1:
                await page.press("Call round 2")
        assert "wins Club swiss" in await page.latest.inner_text()
