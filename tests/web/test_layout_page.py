"""Boards, buttons and boxes are large enough, and in view."""

import pytest
from playwright.sync_api import expect

from tests.web.gestures import on_a_phone, press

CUT_SELECTS = """() => [...document.querySelectorAll("select")].filter((box) => {
  const width = box.offsetWidth;
  box.style.width = "max-content";
  return box.offsetWidth > width + 1;
}).length"""


@pytest.mark.parametrize(
    "path", ["traintracks", "traintracks/build", "pegs", "pegs/build", "boggle"]
)
def test_on_a_laptop_the_main_buttons_are_in_view_and_no_box_cuts_its_text(page, path):
    page.goto(f"./#{path}")
    expect(page.locator('[role="grid"], .window')).to_be_visible()
    if path == "pegs":
        press(page, "Solve from here")
        expect(page.get_by_label("Step", exact=True)).to_be_visible()
    for control in (
        page.locator(":is(.columns > .card, .adviser) :is(button, .message)")
        .filter(visible=True)
        .all()
    ):
        expect(control).to_be_in_viewport(ratio=1)
    assert page.evaluate(CUT_SELECTS) == 0


@on_a_phone
def test_on_a_phone_the_step_buttons_fit_a_finger(page):
    page.goto("./#traintracks/watch")
    box = page.get_by_role("button", name="Step forward").bounding_box()
    assert min(box["width"], box["height"]) >= 44
