from tests.support.browser import browser, chromium, firefox, page  # noqa: F401
