import os
import re
import shutil
import subprocess

import httpx
import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

from benchmarks.site import hosting
from tests.support import COMMAND, program
from tests.web.serving import serving

SCREENS = {
    "desktop": {"viewport": {"width": 1280, "height": 800}},
    "phone": {
        "viewport": {"width": 375, "height": 740},
        "has_touch": True,
        "is_mobile": True,
        "color_scheme": "dark",
    },
}
PATIENCE = 60_000  # Milliseconds. It only bounds a failure.
#: What came to browsers after Safari 16, and so may not be used.
TOO_NEW = """
    for (const [owner, names] of [
      [AbortSignal, "any"], [globalThis, "OffscreenCanvas CompressionStream DecompressionStream"],
      [Promise, "withResolvers try"], [Object, "groupBy"], [Map, "groupBy"], [Array, "fromAsync"],
      [URL, "canParse parse"], [Response, "json"], [Blob.prototype, "bytes"],
      [Set.prototype, "union intersection difference isSubsetOf"], [Uint8Array, "fromBase64"],
      [Iterator.prototype, "map filter find some every flatMap reduce forEach toArray"],
    ]) for (const name of names.split(" ")) delete owner[name];
"""
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def api(server):
    settings = {"headers": server.authorization, "timeout": 120, "trust_env": False}
    with httpx.Client(base_url=f"{server.root}api/v1", **settings) as client:
        yield client


@pytest.fixture(scope="module")
def chromium():
    """The headless shell opens a page in half the time."""
    return shutil.which("chromium-headless-shell") or program("chromium")


@pytest.fixture(scope="module")
def playwright(chromium):
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="module")
def browser_flags():
    return []


@pytest.fixture(scope="module")
def browser(playwright, chromium, browser_flags):
    flags = ["--js-flags=--liftoff-only", *browser_flags]  # No visit lasts until optimising pays.
    with playwright.chromium.launch(executable_path=chromium, args=flags) as launched:
        yield launched


@pytest.fixture
def screen():
    return "desktop"


@pytest.fixture
def visitor(browser):
    """Opens a page in a browser that has stored nothing.

    It fails on a console error, a request to another site, or a page wider than its screen.
    """
    visits, faults = [], []

    def visit(address, screen="desktop", **settings):
        root, _, token = address.partition("?")
        context = browser.new_context(base_url=root, **SCREENS[screen], **settings)
        context.set_default_timeout(PATIENCE)
        if token:
            context.request.get(address, max_redirects=0)  # For its cookie.
        context.add_init_script(TOO_NEW)
        page, own = context.new_page(), (root, "blob:")
        page.on("console", lambda entry: _is_fault(entry) and faults.append(entry.text))
        page.on("pageerror", lambda error: faults.append(error))
        context.on("request", lambda asked: asked.url.startswith(own) or faults.append(asked.url))
        visits.append((page, SCREENS[screen]["viewport"]["width"]))
        return page

    yield visit
    excess = [page.evaluate("document.documentElement.scrollWidth") - most for page, most in visits]
    for page, _ in visits:
        page.context.close()
    assert not faults
    assert max(excess, default=0) <= 0


def _is_fault(entry):
    """The browser itself logs what fails: a refusal, the tab's icon, or a job's revoked ticket."""
    return entry.type == "error" and not re.search("/api/v1/|icon|^blob:", entry.location["url"])


@pytest.fixture(scope="session")
def site_cache(run_folder):
    return run_folder / "site-cache"


@pytest.fixture(scope="session")
def built_site(site_cache):
    for name in "node", "npm":
        program(name)
    site = site_cache.with_name("host") / "some folder" / "puzzles"
    with FileLock(site_cache.with_suffix(".lock")):
        if not site.exists():
            settings = os.environ | {"UNPUZZLE_CACHE": str(site_cache)}
            built = subprocess.run([*COMMAND, "site", site], env=settings, capture_output=True)
            if b"cannot fetch" in built.stderr:
                pytest.skip(built.stderr.decode())
            assert built.returncode == 0, built.stderr
    return site


@pytest.fixture(scope="package")
def site_root(built_site):
    with hosting(built_site.parents[1]) as host:
        yield f"{host.root}some%20folder/puzzles/"


@pytest.fixture
def backend():
    """Python takes seconds to start on the site, so few tests ask for that: see its tours."""
    return "server"


@pytest.fixture
def address(request, backend):
    if backend == "site":
        return request.getfixturevalue("site_root")
    api = request.getfixturevalue("api")
    for entry in api.get("/history").json():  # As on the site, a test starts with nothing saved.
        api.delete(f"/history/{entry['id']}")
    return request.getfixturevalue("server").url


@pytest.fixture
def page(visitor, address, screen):
    return visitor(address, screen, service_workers="block")  # Installing has tests of its own.
