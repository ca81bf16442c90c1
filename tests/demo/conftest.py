import logging

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright

from tests.demo.browser import CHROMIUM

_STAY_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_STAY_OFFLINE)
        yield browser
        await browser.close()


@pytest.fixture(autouse=True)
def _no_errors_logged(caplog):
    yield
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors, "\n".join(map(logging.Formatter().format, errors))
