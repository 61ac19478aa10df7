"""A saved solution names who found it."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.gestures import drag, enter, press, status


def is_saved_as_by(page, finder):
    press(page, "Save solution")
    page.get_by_role("link", name="Replay it").click()
    expect(page.get_by_text(f"solved by {finder}")).to_have_text(re.compile(f"solved by {finder}$"))


@pytest.mark.parametrize(("own", "finder"), [(0, "solver"), (3, "player and solver")])
def test_track_that_hints_laid_is_not_the_players(own, finder, page):
    page.goto("./#traintracks?puzzle=42-1420-2221-33SW")
    if own:
        drag(page, *[(0, 0), (0, 1), (1, 1)][:own])
    press(page, "Walkthrough")
    page.get_by_label("Step", exact=True).press("End")
    press(page, "Keep these steps")
    page.reload()
    expect(status(page)).to_contain_text("with hints")
    is_saved_as_by(page, finder)


def test_a_jump_that_a_hint_showed_is_not_the_players(page):
    page.goto("./#pegs?puzzle=xx.x")
    light = status(page, "Can it be won?")
    expect(light).to_contain_text("can still be won")
    press(page, "Hint")
    expect(light).not_to_contain_text("pegs left")
    drag(page, (0, 0), (0, 2))
    drag(page, (0, 3), (0, 1))
    is_saved_as_by(page, "player and solver")


def test_words_found_after_a_hint_are_not_the_players_alone(page):
    page.goto("./#boggle?puzzle=ar/me")
    press(page, "Hint")
    expect(status(page)).to_contain_text("begins")
    enter(page, "arm")
    expect(status(page)).to_contain_text("scores")
    is_saved_as_by(page, "player and solver")
