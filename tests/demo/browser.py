"""Using the demo's page in headless Chromium as a newcomer would: by touch, and only on what the screen shows.

Playwright's own `click` and `tap` scroll to their target, even through hidden overflow, so nothing here calls them.

    pytestmark = IN_A_BROWSER

    async def test_a_lesson_fits(browser):
        async with demo_page(browser) as page:
            await page.send("/learn")
            await page.assert_fits(page.latest)
"""

import os
import re
import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import expect

from bot.demo.server import serving
from bot.demo.stage import READING_SECONDS
from bot.language.spoken import first_spoken
from engine.text import Text, Words
from harness.process import PATIENCE_SECONDS
from tests.demo.scene import seeded_demo

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
IN_A_BROWSER = [
    pytest.mark.slow,
    pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on PATH"),
    pytest.mark.asyncio(loop_scope="session"),  # The one browser belongs to that loop.
]

IN_EACH_LANGUAGE = pytest.mark.parametrize("locale", os.environ.get("BACKGAMMON_TEST_LANGUAGES", "en de el").split())
"""German has the longest words, and Greek the widest letters."""

expect.set_options(timeout=PATIENCE_SECONDS * 1000)

_COUNT_CLICKS = "window.clicks = 0; addEventListener('click', () => { clicks += 1; }, true);"
_FIND = """element => {
    const lines = [...element.getClientRects()];
    const box = element.getBoundingClientRect();
    const [x, y] = lines.length ? [lines[0].x + lines[0].width / 2, lines[0].y + lines[0].height / 2] : [-1, -1];
    const isOnScreen = box.left >= 0 && box.top >= 0
        && box.right <= screen.width + 0.5 && box.bottom <= screen.height + 0.5;
    const isUncovered = [lines[0]?.top + 2, y, lines[0]?.bottom - 2].every(
        (height) => isOnScreen && lines.length && element.contains(document.elementFromPoint(x, height)));
    return { x, y, isOnScreen, isUncovered, box: box.toJSON(), text: element.innerText };
}"""
_SCROLL = """element => {
    let list = element;
    while (getComputedStyle(list).overflowY !== "auto") list = list.parentElement;
    const [box, view] = [element.getBoundingClientRect(), list.getBoundingClientRect()];
    list.scrollTop += box.top < view.top ? box.top - view.top - 8 : Math.max(box.bottom - view.bottom + 8, 0);
}"""
_TOO_WIDE = """() => [...document.querySelectorAll("body *")].filter((element) => {
    const box = element.getBoundingClientRect();
    return box.width && (box.left < -0.5 || box.right > screen.width + 0.5) && !element.matches(".row button span");
}).map((element) => element.outerHTML.slice(0, 120))"""
_HAS_CAUGHT_UP = """changes => {
    const [seen, work] = (document.body.dataset.revision ?? "").split("-").map(Number);
    return seen > changes || (seen === changes && work === 0);
}"""


class DemoPage:
    """`demo` is the running demo behind it, for setting a scene with `tests.demo.scene`. Call `settle` after that."""

    def __init__(self, page, demo, has_touch, locale):
        self.page, self.demo, self.word = page, demo, first_spoken(locale).word
        self._touch = page.touchscreen.tap if has_touch else page.mouse.click
        self.messages = page.locator(".message")
        self.latest = self.messages.last
        self.board = self.messages.filter(has=page.locator("img")).last
        self.banner, self.line, self.problem = map(page.locator, ("#banner", "#line", "#problem"))
        self.suggestions = page.locator("#suggestions .option > span")
        self.member, self.place = page.locator("#member"), page.locator("#place")

    async def touch(self, control):
        """Fails unless all of the control is on the screen, with nothing over it. It does not wait for the bot."""
        found = await control.evaluate(_FIND)
        assert found["isOnScreen"], f"outside the screen: {found}"
        assert found["isUncovered"], f"covered, or scrolled out of view: {found}"
        clicks = await self.page.evaluate("clicks")
        await self._touch(found["x"], found["y"])
        await self.page.wait_for_function("before => clicks > before", arg=clicks)

    async def tap(self, control):
        await self.touch(control)
        await self.settle()

    async def scroll_to(self, element):
        """Up or down, as a person does on purpose. Never sideways."""
        await element.evaluate(_SCROLL)

    def button(self, label):
        """The newest of the bot's buttons and menus with this label, a pattern, or this route."""
        if hasattr(label, "fits"):
            return self.page.locator(f"[data-control='{label.name}'], [data-control^='{label.name}:']").last
        name = re.compile(rf"^(\W+ )?{re.escape(self.word(label))}$") if isinstance(label, Words) else label
        return self.page.locator(".row button").filter(has_text=name).last

    async def press(self, label):
        """After a second on the demo's clock, so that it is no double tap."""
        await self.demo.live.jump(READING_SECONDS)
        await self.settle()
        await self.tap(self.button(label))

    async def choose(self, menu, option):
        """From one of the bot's menus."""
        await self.press(menu)
        await self._pick_from_sheet(option)

    async def labels(self, message=None):
        return await (message or self.latest).locator(".row button:enabled").all_inner_texts()

    async def type(self, text):
        await self.touch(self.line)
        await self.page.keyboard.press("End")
        await self.page.keyboard.insert_text(text)
        await self._requests_done()

    async def pick(self, suggestion):
        line = self.page.locator("#suggestions .option").filter(has=self.page.get_by_text(suggestion, exact=True)).first
        await self.scroll_to(line)
        await self.tap(line)

    async def send(self, text=""):
        if text:
            await self.type(text)
        await self.tap(self.page.locator("#send"))

    async def view_as(self, name):
        await self.tap(self.member)
        await self._pick_from_sheet(name)

    async def go_to(self, name):
        await self.tap(self.place)
        await self._pick_from_sheet(name)

    async def skip(self, what):
        await self.tap(self.page.locator("#skip"))
        await self._pick_from_sheet(what)

    async def speak(self, language):
        await self.tap(self.page.locator("#language"))
        await self._pick_from_sheet(language)

    async def shows(self, text):
        """Wait for a message with this text or pattern, and give the newest."""
        message = self.messages.filter(has_text=text).last
        await message.wait_for()
        return message

    async def is_in_view(self, element):
        """Whether all of it shows between the bars. Nothing is scrolled to find out."""
        box, view = await element.bounding_box(), await self.page.locator("#timeline").bounding_box()
        return view["y"] - 1 <= box["y"] and box["y"] + box["height"] <= view["y"] + view["height"] + 1

    async def assert_fits(self, message=None):
        """The whole message, from its author to its last button, takes no more than one screen. Gives its height."""
        box, view = await (message or self.latest).bounding_box(), await self.page.locator("#timeline").bounding_box()
        text = await (message or self.latest).inner_text()
        assert box["height"] <= view["height"], f"{box['height']:.0f} px high, with room for {view['height']}:\n{text}"
        await self.assert_nothing_is_too_wide()
        return box["height"]

    async def assert_nothing_is_too_wide(self):
        assert await self.page.evaluate(_TOO_WIDE) == []

    async def screenshot(self, path):
        await self.page.wait_for_function("() => [...document.images].slice(-2).every((image) => image.complete)")
        await self.page.screenshot(path=path)

    async def settle(self):
        """Until the bot has done its work, and the page shows that."""
        await self._requests_done()
        await self.demo.live.finish_work()
        await self.page.wait_for_function(_HAS_CAUGHT_UP, arg=int(self.demo.live.revision.partition("-")[0]))

    async def _requests_done(self):
        await self.page.wait_for_function("() => !document.querySelector('[aria-busy=true]')")

    async def _pick_from_sheet(self, text):
        option = (
            self.page.locator("#sheet .option")
            .filter(has_text=self.word(text) if isinstance(text, Text) else text)
            .first
        )
        await self.scroll_to(option)
        await self.tap(option)


@asynccontextmanager
async def demo_page(browser, *rolls, device=PHONE, welcome=False, **context_options):
    """The page of a new demo, viewed as Player 2. `rolls` open every match. Without `welcome`, the channel is empty."""
    options = {"locale": "en-US", "timezone_id": "UTC", "screen": device["viewport"], **device, **context_options}
    async with (
        seeded_demo(*rolls, welcomes=welcome) as demo,
        serving(demo) as url,
        await browser.new_context(**options) as context,
    ):
        context.set_default_timeout(PATIENCE_SECONDS * 1000)
        await context.add_init_script(_COUNT_CLICKS)
        page, faults = DemoPage(await context.new_page(), demo, device.get("has_touch"), options["locale"]), []
        page.page.on("pageerror", lambda error: faults.append(error))
        page.page.on("request", lambda request: request.url.startswith(url) or faults.append(request.url))
        await page.page.goto(url)
        await page.page.wait_for_selector("body[data-revision]")
        await page.settle()
        yield page
        await page.assert_nothing_is_too_wide()
        assert not faults
