"""Phones: pages in headless Chromium, each with storage of its own, at a name that is not localhost."""

import pytest

from tests.support import PATIENCE
from tests.support.browser import NAME


class Phone:
    def __init__(self, browser, url, locale="en", width=390, height=760, **options):
        self.context = browser.new_context(
            viewport={"width": width, "height": height}, locale=locale, **options
        )
        self.context.set_default_timeout(PATIENCE * 1000)
        self.page = self.context.new_page()
        self.errors, self.requests = [], []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._said)
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.goto(url)

    def _said(self, message):
        # The browser itself reports each refusal and each lost connection.
        if message.type == "error" and "Failed to load resource" not in message.text:
            self.errors.append(message.text)

    def sees(self, text, where="body"):
        self.page.locator(where).get_by_text(text).filter(visible=True).first.wait_for()

    def text(self, where="body"):
        return self.page.locator(where).text_content()

    def tap(self, name, where="body"):
        self.page.locator(where).get_by_role("button", name=name).first.click()

    def sit(self, name):
        self.page.locator(".card", has_text=name).get_by_role("button").click()
        self.sees(name, "#sheet")
        return self

    def type_faces(self, *faces):
        inputs = self.page.locator(".faces input").all()
        for field, face in zip(inputs, faces, strict=True):
            field.fill(str(face))
        self.page.locator("dialog form button").click()

    def result(self):
        """The entry that the drawer shows. It is then closed."""
        self.page.locator("dialog[open] .result").wait_for()
        text = self.text("dialog")
        self.page.locator("dialog .close").click()
        return text

    def settle(self, what, *faces):
        card = self.page.locator(".due", has_text=what).first
        card.locator(".quiet" if faces else ".main").click()
        if faces:
            self.type_faces(*faces)
        return self.result()

    def checked(self, entry):
        """Wait until it has witnessed the log up to an entry, and say whether it raises no alarm."""
        self.page.locator("#witness", has_text=f"entry {entry}, at").wait_for(state="attached")
        self.page.locator(".status.checked, .status.alarm").wait_for()
        return not self.page.locator(".changed").count()

    def in_view(self, text):
        """Wait for a notice, and say whether all of it is on the screen with nothing over it."""
        self.sees(text, "#notices")
        return self.page.locator("#notices .banner", has_text=text).evaluate("""(notice) => {
            const { left, top, right, bottom } = notice.getBoundingClientRect();
            return [[left + 2, top + 2], [right - 2, bottom - 2]]
                .every(([x, y]) => notice.contains(document.elementFromPoint(x, y)));
        }""")

    def confirm(self):
        self.page.locator("dialog .confirm").click()

    def fits(self):
        return self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.fixture
def phone(chromium):
    """Opens a link on a new phone. None may meet an error, or ask anything of another address."""
    phones = []

    def opened(url, **options):
        phones.append(Phone(chromium, url, **options))
        return phones[-1]

    yield opened
    for one in phones:
        one.context.close()
    assert [error for one in phones for error in one.errors] == []
    assert all(f"http://{NAME}:" in url[:30] for one in phones for url in one.requests)
