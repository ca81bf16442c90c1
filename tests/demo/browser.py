"""Driving the demo's page in headless Chromium, as a newcomer would."""

import re
import shutil
import signal
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright

from harness.process import PATIENCE_SECONDS, backgammon

ADDRESS = r"http://127\.0\.0\.1:\S+"
DESKTOP = {"width": 1280, "height": 900}
LAPTOP = {"width": 1366, "height": 680}
PHONE = {"width": 390, "height": 844}

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on PATH")

_STAY_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


class DemoPage:
    def __init__(self, page):
        self.page = page
        self.messages = page.locator("#channel-message-list .channel-message")
        self.latest = self.messages.last
        self.board = self.messages.filter(has=page.locator(".attachment-image")).last
        self.banner = page.locator("#demo-turn")
        self.places = page.get_by_label("Channel or thread")
        self.turn_elsewhere = page.get_by_role("button", name="Your turn")

    async def viewer(self):
        return await self.page.locator("#viewer-picker option:checked").inner_text()

    async def view_as(self, member):
        await self.page.get_by_label("Viewing as").select_option(label=member)
        await self.settle()

    async def place(self):
        return await self.places.locator("option:checked").inner_text()

    async def open_place(self, label):
        await self.places.select_option(label=label)
        await self.settle()

    async def go_back(self):
        back = self.page.locator("#demo-places").get_by_role("button", name="Back")
        await back.click()
        await back.wait_for(state="hidden")
        await self.settle()

    async def says(self, text):
        """Wait until the banner does."""
        await self.banner.filter(has_text=text).wait_for()
        await self.settle()

    async def click(self, label):
        """Press the newest button with this label, which may be a pattern."""
        await self.messages.get_by_role("button", name=label, exact=True).last.click()
        await self.settle()

    async def buttons(self):
        """The labels under the newest message that has any."""
        holder = self.messages.filter(has=self.page.locator("button.component-button")).last
        return await holder.locator("button.component-button .button-label").all_inner_texts()

    async def choose(self, menu, option):
        await self.messages.get_by_text(menu).last.click()
        await self.page.get_by_role("option", name=option).click()
        await self.settle()

    async def is_in_view(self, locator):
        """Whether all of it shows, between the header and the message box. Nothing is scrolled to find out."""
        box, view = await locator.bounding_box(), await self.page.locator("#channel-timeline").bounding_box()
        window = self.page.viewport_size
        bottom, right = min(view["y"] + view["height"], window["height"]), window["width"]
        fits_across = box["x"] >= 0 and box["x"] + box["width"] <= right + 1
        return fits_across and box["y"] >= view["y"] - 1 and box["y"] + box["height"] <= bottom + 1

    async def assert_board_is_ready(self):
        """Text, picture and buttons, in that order and all in view."""
        parts = [self.board.locator(each) for each in (".message-content", ".attachment-image", ".message-components")]
        text, picture, buttons = [await each.bounding_box() for each in parts]
        assert text["y"] + text["height"] <= picture["y"]
        assert picture["y"] + picture["height"] <= buttons["y"]
        assert picture["height"] >= 180
        assert [await self.is_in_view(each) for each in parts] == [True] * 3

    async def tap_a_turn(self):
        label = None
        while label != "Confirm":
            label = (await self.buttons())[0]
            await self.click(label)
            if label != "Confirm":  # After that, an opponent may be moving.
                await self.assert_board_is_ready()

    async def slash(self, command, **options):
        """Type a command. Where an option offers suggestions, the first for the typed text is taken."""
        composer = self.page.locator("#channel-composer")
        await composer.get_by_label("Message", exact=True).fill(f"/{command}")
        await composer.get_by_role("option").filter(has_text=re.compile(rf"/{command}")).first.click()
        for name, value in options.items():
            field = composer.locator(f"input[data-option={name}]")
            if not await field.count():
                if not await composer.locator(f"[role=option][data-value={name}]").is_visible():
                    await composer.locator(".command-ghost").click()
                await composer.locator(f"[role=option][data-value={name}]").click()
            await field.fill(str(value))
            if await field.get_attribute("role") == "combobox":
                await composer.get_by_role("option").filter(has_text=str(value)).first.click()
            await self.settle()
        await self.page.locator("#send-message").click()
        await composer.locator(".command-chip").wait_for(state="hidden")
        await self.settle()

    async def shows(self, text):
        """Wait until a message holds this text or pattern."""
        await self.messages.filter(has_text=text).last.wait_for()
        await self.settle()

    async def resize(self, viewport):
        await self.page.set_viewport_size(viewport)
        await self.settle()

    async def screenshot(self, path):
        await self.page.screenshot(path=path)

    async def settle(self):
        await self.page.wait_for_function(
            """() => {
                const status = window.simcordPreview;
                return status?.ready && !status.pendingAction && !status.pendingQuery && !status.awaitingRevision
                    && document.body.dataset.followedRevision === String(status.publishedRevision);
            }"""
        )


@asynccontextmanager
async def open_page(url, viewport=DESKTOP):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_STAY_OFFLINE)
        try:
            page = DemoPage(await browser.new_page(viewport=viewport))
            page.page.set_default_timeout(PATIENCE_SECONDS * 1000)
            await page.page.goto(url)
            await page.settle()
            yield page
        finally:
            await browser.close()


@asynccontextmanager
async def demo_page(folder, viewport):
    async with backgammon("demo", "--no-browser", folder=folder) as demo:
        async with open_page(await demo.printed(ADDRESS), viewport) as page:
            yield page
        assert await demo.stop(signal.SIGINT) == 0
    assert not re.search("WARNING|ERROR|Traceback", demo.output), demo.output
