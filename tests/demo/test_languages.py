"""The page and the bot behind it, in the browser's language or the one that is chosen."""

import re

from playwright.async_api import expect

from bot.language.spoken import first_spoken
from engine.text import say, say_as
from tests.demo.browser import IN_A_BROWSER, demo_page

pytestmark = IN_A_BROWSER

german = first_spoken("de").word


async def test_it_starts_in_the_browsers_language_and_the_menu_changes_all_that_is_on_show(browser, tmp_path):
    async with demo_page(browser, welcome=True, locale="de-AT") as page:
        html, send = page.page.locator("html"), page.page.locator("#send")
        await page.screenshot(tmp_path / "1-german.png")
        await expect(html).to_have_attribute("lang", "de")
        await expect(page.messages.first).to_contain_text(german(say("Welcome to the demo")))
        await expect(page.banner).to_have_text(german(say("{name}, you can accept a challenge.", name="Player 2")))
        assert german(say("Accept")) in await page.labels()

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
        await page.press(german(say("Accept")))
        await expect(page.banner).to_have_text(german(say("Your turn, {name}.", name="Player 1")))
        await page.go_to(say("Friends"))
        await page.send("/challenge")
        assert german(say("Accept")) in await page.labels()
        await page.view_as("Player 1")
        await page.send("/challenge length:0")
        problem = say("For {option}, give a whole number from {least} to {most}.", option="length", least=1, most=25)
        await expect(page.problem).to_contain_text(german(problem))
        await page.screenshot(tmp_path / "2-friends.png")


async def test_a_language_that_the_bot_lacks_gives_english(browser):
    async with demo_page(browser, welcome=True, locale="ja-JP") as page:
        await expect(page.page.locator("html")).to_have_attribute("lang", "en")
        await page.shows("Welcome to the demo")


async def test_the_composer_shows_the_localisations_that_the_bot_registered(browser, tmp_path):
    async with demo_page(browser, locale="de-DE") as page:
        described = page.demo.stage.bot.tree.get_command("resign").description
        await page.type("/resig")
        await expect(page.page.locator("#suggestions")).to_contain_text(german(say(described)))
        await page.type("n what:")
        await page.screenshot(tmp_path / "choices.png")
        await page.pick(german(say_as("what is resigned", "single")))
        await expect(page.line).to_have_value("/resign what:single ")
