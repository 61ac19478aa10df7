import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import program
from tests.web.serving import serving

SCREENS = {
    "desktop": {"viewport": {"width": 1200, "height": 900}},
    "phone": {
        "viewport": {"width": 375, "height": 740},
        "has_touch": True,
        "is_mobile": True,
        "color_scheme": "dark",
    },
}
PATIENCE = 60_000  # Milliseconds. It only bounds a failure.
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def api(server):
    with httpx.Client(base_url=f"{server.root}api/v1", timeout=120, trust_env=False) as client:
        yield client


@pytest.fixture(scope="module")
def playwright():
    program("chromium")
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="module")
def browser_flags():
    return []


@pytest.fixture(scope="module")
def browser(playwright, browser_flags):
    chromium = playwright.chromium.launch(executable_path=program("chromium"), args=browser_flags)
    yield chromium
    chromium.close()


@pytest.fixture
def screen():
    return "desktop"


@pytest.fixture
def page(browser, server, screen):
    """Fails on a console error, a request to another site, or a page wider than its screen."""
    context = browser.new_context(base_url=server.root, **SCREENS[screen])
    context.set_default_timeout(PATIENCE)
    page, faults = context.new_page(), []
    page.on("console", lambda entry: entry.type == "error" and faults.append(entry.text))
    page.on("pageerror", lambda error: faults.append(error))
    own = (server.root, f"blob:{server.root}")
    page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
    yield page
    width = page.evaluate("document.documentElement.scrollWidth")
    context.close()
    assert not faults
    assert width <= SCREENS[screen]["viewport"]["width"]
