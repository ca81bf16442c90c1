import logging

import pytest
import pytest_asyncio
from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po
from playwright.async_api import async_playwright

from bot.language import spoken
from tests.demo.browser import CHROMIUM

_STAY_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
_GERMAN = {
    "Welcome to the demo": "Willkommen in der Demo",
    "Accept": "Annehmen",
    "Send": "Senden",
    "Your turn, {name}.": "Du bist dran, {name}.",
    "{name}, you can accept a challenge.": "{name}, du kannst eine Herausforderung annehmen.",
    "Dismiss message": "Nachricht verwerfen",
    "For {option}, give a whole number from {least} to {most}.": "Gib für {option} {least} bis {most} an.",
}


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_STAY_OFFLINE)
        yield browser
        await browser.close()


@pytest.fixture
def some_german(tmp_path, monkeypatch):
    """In place of the real catalogues. Gives a function that adds an entry."""
    catalogue = Catalog("de")

    def add(english, german, context=None):
        catalogue.add(english, german, context=context)
        with (tmp_path / "de.po").open("wb") as file:
            write_po(file, catalogue)
        forget()

    def forget():
        spoken.codes.cache_clear()
        spoken._read.cache_clear()

    for english, german in _GERMAN.items():
        add(english, german)
    add("Skip", "Vorspulen", "time")
    monkeypatch.setattr(spoken, "FOLDER", tmp_path)
    yield add
    forget()


@pytest.fixture(autouse=True)
def _no_errors_logged(caplog):
    yield
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors, "\n".join(map(logging.Formatter().format, errors))
