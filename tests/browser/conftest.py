"""Real Chromium: the one on PATH, or else Playwright's own."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.conftest import home, served

__all__ = ["home", "served"]

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 780}, "is_mobile": True, "has_touch": True}
PATIENCE_MS = 20_000


# Not for the whole session: while Playwright runs, no other test can start an event loop in this thread.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        on_path = shutil.which("chromium") or shutil.which("chromium-browser")
        if not (on_path or Path(playwright.chromium.executable_path).exists()):
            stop = pytest.fail if os.environ.get("HARDTURN_REQUIRE_BROWSER") == "1" else pytest.skip
            stop("There is no Chromium. Put one on PATH, or run `playwright install chromium`.")
        expect.set_options(timeout=PATIENCE_MS)
        chromium = playwright.chromium.launch(executable_path=on_path)
        yield chromium
        chromium.close()


@pytest.fixture
def visit(browser, served):
    """Opens a seat's link, or a path as the GM, on a device of its own.

    The test fails if a script throws, or if the content security policy has to block anything.
    """
    devices, errors = [], []

    def blocked(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    def open_page(link="/", phone=False, **options):
        settings = (PHONE if phone else LAPTOP) | {"reduced_motion": "reduce"} | options
        devices.append(device := browser.new_context(**settings))
        device.set_default_timeout(PATIENCE_MS)
        page = device.new_page()
        page.on("pageerror", lambda error: errors.append(error.stack or error.message))
        page.on("console", blocked)
        if link.startswith("/"):
            link = f"{served.url}{link}{'&' if '?' in link else '?'}token={served.gm_token}"
        page.goto(link)
        return page

    yield open_page
    for device in devices:
        device.close()
    assert not errors
