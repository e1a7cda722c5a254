"""Real headless browsers for the pages that the ledger writes.

`page` is Chromium with all of Playwright. `browser` is Chromium and then Firefox, with what both can do.
A folder's conftest.py imports the fixtures that its tests use, with `chromium` and `firefox` beside them.
"""

import os
import shutil
import socket
from pathlib import Path

import pytest

# The name that the browser tests give a server. Unlike localhost, it is not a secure context.
NAME = "table.test"
_CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser")


def _without_a_browser(reason: str) -> None:
    if os.environ.get("CI"):
        pytest.fail(f"{reason}, and CI must run the browser tests")
    pytest.skip(reason)


@pytest.fixture(scope="module")
def chromium():
    """Not kept for the whole run, because `asyncio.run` fails in any test while Playwright is open."""
    # The headless shell is the same engine without a window around each page, and takes half the time.
    program = next(filter(None, map(shutil.which, _CHROMIUMS)), None)
    if program is None:
        _without_a_browser("there is no chromium on PATH")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        _without_a_browser("playwright is not installed")

    # No other name resolves, so nothing can leave this machine.
    arguments = [f"--host-resolver-rules=MAP {NAME} 127.0.0.1, MAP * ~NOTFOUND", "--no-proxy-server"]
    # Chromium's sandbox cannot start as root; everyone else keeps it.
    root = hasattr(os, "geteuid") and os.geteuid() == 0
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, chromium_sandbox=not root, args=arguments)


@pytest.fixture
def page(chromium):
    """A Playwright page. `page.errors` has its console errors, `page.requests` its network use."""
    with chromium.new_page() as opened:
        errors, requests = opened.errors, opened.requests = [], []
        opened.on("console", lambda said: errors.append(said.text) if said.type == "error" else None)
        opened.on("pageerror", lambda error: errors.append(str(error)))
        opened.on(
            "request",
            lambda request: None if request.url.startswith("file:") else requests.append(request.url),
        )
        yield opened


class _Chromium:
    def __init__(self, opened):
        self.page = opened

    def visit(self, file, fragment=""):
        self.page.goto("about:blank")
        self.page.goto(Path(file).resolve().as_uri() + fragment)

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def run(self, expression):
        return self.page.evaluate(expression)

    def click(self, selector):
        self.page.locator(selector).first.click()

    def fill(self, selector, text):
        self.page.fill(selector, text)

    def press(self, key):
        self.page.keyboard.press(key)

    def choose(self, selector, file):
        self.page.set_input_files(selector, file)

    def text(self, selector):
        return self.page.locator(selector).first.inner_text()


class _Firefox:
    """Playwright drives only its own build of Firefox, so Debian's is driven through Marionette."""

    def __init__(self, session):
        self.session = session

    def _find(self, selector):
        return self.session.find_element("css selector", selector)

    def visit(self, file, fragment=""):
        self.session.navigate("about:blank")
        self.session.navigate(Path(file).resolve().as_uri() + fragment)

    def resize(self, width, height):
        self.session.set_window_rect(width=width, height=height)

    def run(self, expression):
        return self.session.execute_script(f"return ({expression})", sandbox=None)

    def click(self, selector):
        self._find(selector).click()

    def fill(self, selector, text):
        self._find(selector).clear()
        self._find(selector).send_keys(text)

    def press(self, key):
        from marionette_driver.keys import Keys

        code = {"ArrowLeft": Keys.ARROW_LEFT, "ArrowRight": Keys.ARROW_RIGHT}.get(key)
        code = code or getattr(Keys, key.upper())
        self.session.actions.sequence("key", "keyboard").key_down(code).key_up(code).perform()

    def choose(self, selector, file):
        self._find(selector).send_keys(str(Path(file).resolve()))

    def text(self, selector):
        return self._find(selector).get_property("innerText")


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if program is None:
        _without_a_browser("there is no firefox on PATH")
    try:
        from marionette_driver.marionette import Marionette
    except ImportError:
        _without_a_browser("marionette_driver is not installed")

    folder = tmp_path_factory.mktemp("firefox")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    session = Marionette(
        bin=program, port=port, headless=True, workspace=str(folder), gecko_log=str(folder / "gecko.log")
    )
    try:
        session.start_session()
        session.timeout.implicit = 30
        yield session
    finally:
        session.cleanup()


@pytest.fixture(params=["chromium", "firefox"])
def browser(request):
    if request.param == "firefox":
        opened = _Firefox(request.getfixturevalue("firefox"))
    else:
        opened = _Chromium(request.getfixturevalue("page"))
    opened.resize(1280, 800)
    yield opened
    if request.param == "chromium":
        assert (opened.page.errors, opened.page.requests) == ([], [])
