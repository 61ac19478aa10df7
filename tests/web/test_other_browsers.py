"""A short run of each page in the other two browser engines."""

import json
import time
from contextlib import suppress

import pytest
from marionette_driver.errors import MarionetteException
from selenium.common import WebDriverException

from tests.web import other_browsers
from tests.web.conftest import PATIENCE
from tests.web.test_photo_page import printed, tiles


class Visit:
    def __init__(self, driver, address):
        self.driver, self.root = driver, address.partition("?")[0]
        if address != self.root:
            driver.get(address)  # For its cookie.

    def open(self, path):
        self.driver.get(f"{self.root}#{path}")

    def on(self, path, action):
        """Tries until the element is there and takes the action."""
        deadline = time.monotonic() + PATIENCE / 1000
        while time.monotonic() < deadline:
            with suppress(WebDriverException, MarionetteException):
                return action(self.driver.find_element("xpath", path))
            time.sleep(0.05)
        pytest.fail(f"no {path} in: {self.driver.find_element('xpath', '//body').text}")

    def click(self, *paths):
        for path in paths:
            self.on(path, lambda element: element.click())

    def press(self, label):
        self.click(f"//button[.='{label}']")

    def tap(self, *cells):
        self.click(*(f"//*[@data-spot='{row},{col}']" for row, col in cells))

    def keys(self, *keys):
        """Not every driver types into a picture."""
        script = """for (const key of arguments[0]) document.querySelector("[role=application]")
            .dispatchEvent(new KeyboardEvent("keydown", { key }));"""
        self.on("//*[@role='application']", bool)
        self.driver.execute_script(script.replace("arguments[0]", json.dumps(keys)))

    def type(self, path, text):
        self.on(path, lambda element: element.send_keys(text))

    def shows(self, text):
        return self.on(f"//main[contains(., '{text}')]", bool)


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def driver(request, tmp_path_factory):
    with getattr(other_browsers, request.param)(tmp_path_factory.mktemp("profile")) as running:
        running.set_window_rect(width=1280, height=1000)
        yield running


@pytest.mark.parametrize("backend", ["site"])
def test_each_game_is_played_built_and_saved(driver, address):
    visit = Visit(driver, address)
    visit.open("traintracks")
    visit.click("//*[@role='application']")
    visit.keys(*["ArrowUp", "ArrowLeft"] * 8, " ", " ")
    visit.press("Am I still right?")
    assert visit.shows("Something is wrong")
    visit.open("traintracks/watch")
    assert visit.shows("slowed down to be seen")
    visit.open("traintracks/build")
    visit.keys(*"14134544")
    assert visit.shows("A track needs two ends")
    assert visit.shows("14134544")
    visit.open("pegs")
    visit.tap((1, 3), (3, 3))
    assert visit.shows("31 pegs left. It can still be won")
    visit.open("pegs/build")
    assert visit.shows("It can be won")
    visit.open("boggle")
    visit.type("//form//input", "tale")
    visit.press("Enter")
    assert visit.shows("“tale” scores 1 point")
    visit.press("Save solution")
    visit.click("//a[.='Replay it']", "//button[.='Replay']")
    assert visit.shows("1 of 1. tale")


def test_the_server_reads_each_kind_of_picture_and_saves(driver, server, tmp_path):
    visit = Visit(driver, server.url)
    pictures = ("traintracks", printed(), "Solved"), ("boggle", tiles(), "The best")
    for kind, image, outcome in pictures:
        image.save(file := tmp_path / f"{kind}.png")
        visit.open(f"{kind}/photo")
        assert visit.shows("Drop or paste")
        visit.type("//input[@type='file']", str(file))
        assert visit.shows(outcome)
    visit.open("traintracks")
    visit.press("Save solution")
    visit.click('//button[starts-with(., "Save the solver")]')
    assert visit.shows("Saved as number")
