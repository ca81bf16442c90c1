"""The page and the bot behind it, in the browser's language or the one that is chosen."""

import re

from playwright.async_api import expect

from tests.demo.browser import IN_A_BROWSER, demo_page
from tests.demo.scene import seeded_demo, visit

pytestmark = IN_A_BROWSER


async def test_it_starts_in_the_browsers_language_and_the_menu_changes_all_that_is_on_show(
    browser, some_german, tmp_path
):
    async with demo_page(browser, welcome=True, locale="de-AT") as page:
        html, send = page.page.locator("html"), page.page.locator("#send")
        await page.screenshot(tmp_path / "1-german.png")
        await expect(html).to_have_attribute("lang", "de")
        await expect(page.messages.first).to_contain_text("Willkommen")
        await expect(page.banner).to_have_text("Player 2, du kannst eine Herausforderung annehmen.")
        assert "Annehmen" in await page.labels()

        await page.speak("English")
        await expect(send).to_have_text("Send")
        await expect(html).to_have_attribute("lang", "en")
        await expect(page.messages.first).to_contain_text("Welcome")
        await expect(page.latest.locator(".text time")).to_have_text(re.compile("^in .* (minutes|hours?|days?)"))
        assert "Accept" in await page.labels()

        await page.page.reload()
        await expect(send).to_have_text("Send")
        await page.speak("Deutsch")
        await expect(page.latest.locator(".text time")).to_have_text(re.compile("Minuten|Stunde|Tag"))
        await page.press("Annehmen")
        await expect(page.banner).to_have_text("Du bist dran, Player 1.")
        await page.go_to("Friends")
        await page.send("/challenge")
        assert "Annehmen" in await page.labels()
        await page.view_as("Player 1")
        await page.send("/challenge length:0")
        await expect(page.problem).to_contain_text("Gib für length")
        await page.screenshot(tmp_path / "2-friends.png")


async def test_a_language_that_the_bot_lacks_gives_english(browser, some_german):
    async with demo_page(browser, welcome=True, locale="ja-JP") as page:
        await expect(page.page.locator("html")).to_have_attribute("lang", "en")
        await page.shows("Welcome to the demo")


async def test_the_composer_shows_the_localisations_that_the_bot_registered(browser, some_german, tmp_path):
    async with seeded_demo() as demo:
        [resign] = [each for each in visit(demo, 1).commands if each.name == "resign"]
    some_german(resign.description, "Gib auf")
    some_german("single", "einfach", "what is resigned")
    async with demo_page(browser, locale="de-DE") as page:
        await page.type("/resig")
        await expect(page.page.locator("#suggestions")).to_contain_text("Gib auf")
        await page.type("n what:")
        await page.screenshot(tmp_path / "choices.png")
        await page.pick("einfach")
        await expect(page.line).to_have_value("/resign what:single ")
