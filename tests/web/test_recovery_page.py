"""Every screen, across a stop and a restart of the server."""

import base64
import hashlib
import re

import httpx
from cryptography import x509
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from playwright.sync_api import expect

from tests.support import EXAMPLE
from tests.web import test_photo_page
from tests.web.conftest import SCREENS
from tests.web.gestures import (
    enter,
    marks,
    press,
    says,
    spot,
    status,
    tap,
)
from tests.web.serving import serving
from tests.web.test_photo_page import FOLLOWED, choose, printed, tiles

browser_flags = test_photo_page.browser_flags  # The same fixture: a browser with a camera.


def link(page, name):
    page.get_by_role("link", name=name, exact=True).click()


#: Where a visitor is, what they do during the outage, and what shows afterwards by itself.
VISITS = [
    ("traintracks", lambda page: press(page, "Hint"), "Look at"),
    ("traintracks", lambda page: link(page, "Watch"), "slowed down to be seen"),
    ("traintracks", lambda page: link(page, "Saved"), "This needs the server's token"),
    ("traintracks", lambda page: page.goto("./#pegs?puzzle=triangle"), "14 pegs left. It can"),
    ("traintracks/build", lambda page: tap(page, (3, -1), (8, 3)), "Several solutions"),
    ("traintracks/photo", lambda page: choose(page, printed()), "Solved."),
    ("pegs", lambda page: (tap(page, (1, 3), (3, 3)), press(page, "Hint")), "keeps it so"),
    ("pegs/build", lambda page: tap(page, (3, 3)), "It cannot be won"),
    ("boggle", lambda page: enter(page, "hotel tale"), "“tale” scores"),
    ("boggle/photo", lambda page: choose(page, tiles()), "The best is"),
    ("traintracks/photo", lambda page: press(page, "Live camera"), "Solved."),
]


def test_every_screen_carries_on_once_the_server_is_back(visitor, tmp_path):
    with serving(tmp_path) as server:
        # Drawing the signs of life on so many waiting pages would keep every core busy.
        pages = [visitor(server.url, reduced_motion="reduce") for _ in VISITS]
        for page, (path, _, _) in zip(pages, VISITS, strict=True):
            page.goto(f"./#{path}")
            expect(page.locator(".columns")).to_be_visible()
    for page, (_, act, _) in zip(pages, VISITS, strict=True):
        act(page)
    for page in pages:
        expect(status(page, "Activity")).to_contain_text("The server does not answer")
    expect(status(pages[2], "Page")).to_contain_text("Loading")
    with serving(tmp_path, port=server.port) as server:
        for page, (_, _, outcome) in zip(pages, VISITS, strict=True):
            expect(page.get_by_text(outcome)).to_be_visible()
            expect(status(page, "Activity")).not_to_contain_text("does not answer")
        pages[2].context.new_page().goto(server.url)
        press(pages[2], "Try again")
        expect(pages[2].get_by_text("Nothing is saved yet")).to_be_visible()


def test_a_long_wait_shows_life_holds_up_no_move_and_can_be_stopped(page):
    page.route("**/pegs/hint", lambda route: None)
    page.goto("./#pegs")
    press(page, "Hint")
    tap(page, (1, 3), (3, 3))
    expect(spot(page, (3, 3))).to_have_accessible_name(says("peg"))
    expect(page.locator("#activity")).to_contain_text(re.compile(r"Working…\d+ s"))
    bar, tabs = (page.locator(part).bounding_box() for part in ("#activity", "header"))
    assert bar["y"] > tabs["y"] + tabs["height"]
    press(page, "Stop")
    page.unroute("**/pegs/hint")
    press(page, "Try again")
    expect(status(page, "Can it be won?")).to_contain_text("31 pegs left. It can still be won")


def test_a_word_that_was_never_judged_outlasts_a_reload(page):
    page.goto("./#boggle")
    page.route("**/boggle/check", lambda route: route.abort())
    enter(page, "tale")
    expect(status(page)).to_contain_text("did not get through")
    page.unroute("**/boggle/check")
    page.reload()
    expect(status(page)).to_contain_text("“tale” scores")


def test_a_damaged_database_is_named_and_tried_again(visitor, tmp_path):
    (tmp_path / "web.db").write_text("not a database " * 99)
    with serving(tmp_path) as server:
        page = visitor(server.url)
        page.goto("./#saved")
        expect(status(page, "Page")).to_contain_text("it is not an Unpuzzle database.")
        (tmp_path / "web.db").unlink()
        press(page, "Try again")
        expect(page.get_by_text("Nothing is saved yet")).to_be_visible()


def pin_of(certificate):
    """Chromium then trusts that one key, as a phone does once its owner has agreed."""
    key = x509.load_pem_x509_certificates(certificate.read_bytes())[0].public_key()
    digest = hashlib.sha256(key.public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo))
    return f"--ignore-certificate-errors-spki-list={base64.b64encode(digest.digest()).decode()}"


def test_a_phone_comes_in_by_token_over_tls(chromium, playwright, browser_flags, tmp_path):
    flags = "--host", "0.0.0.0"
    with serving(tmp_path, *flags) as server:
        pin = pin_of(next(tmp_path.rglob("certificate.pem")))
        browser = playwright.chromium.launch(executable_path=chromium, args=[*browser_flags, pin])
        page = browser.new_page(**SCREENS["phone"])
        page.goto(str(httpx.URL(server.url).copy_with(host="127.0.0.1", fragment="traintracks")))
        tap(page, (7, 0))
        press(page, "Share")
        shared = page.get_by_label("Link to this puzzle").input_value()
        assert ("token" in shared + page.url, EXAMPLE in shared) == (False, True)
        link(page, "Photo")
        press(page, "Live camera")
        expect(page.get_by_role("img", name=FOLLOWED)).to_be_visible()
        link(page, "Play")
    with serving(tmp_path, *flags, port=server.port) as server:
        press(page, "Hint")
        expect(status(page)).to_contain_text("scan its QR code")
        page.goto(str(httpx.URL(server.url).copy_with(host="127.0.0.1", fragment="traintracks")))
        assert marks(page)["track,7,0"] is False
    browser.close()
