"""Boards, buttons and boxes are large enough, and in view."""

import json

import pytest
from playwright.sync_api import expect

from tests.web.gestures import drag, on_a_phone, press, says, spot

LARGE = {"cols": [15] + [1] * 14, "rows": [1] * 14 + [15], "ends": [[0, 0, "W"], [14, 14, "S"]]}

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
    expect(page.get_by_role("grid")).to_be_visible()
    if path == "pegs":
        press(page, "Solve from here")
        expect(page.get_by_label("Step", exact=True)).to_be_visible()
    for control in (
        page.locator(".columns > .card :is(button, .message)").filter(visible=True).all()
    ):
        expect(control).to_be_in_viewport(ratio=1)
    assert page.evaluate(CUT_SELECTS) == 0


@on_a_phone
def test_on_a_phone_a_large_grid_is_enlarged_and_keeps_its_counts_in_view(page):
    page.goto("./#traintracks?puzzle=" + json.dumps(LARGE))
    expect(page.get_by_role("button", name="Shrink")).to_be_visible()
    assert spot(page, (0, 0)).bounding_box()["width"] >= 34
    expect(page.locator(".rim.right text").first).to_be_in_viewport()
    for _ in range(2):
        press(page, "Move right")
    drag(page, (2, 11), (2, 13))
    expect(spot(page, (2, 12))).to_have_accessible_name(says("track right to left"))
    press(page, "Shrink")
    for corner in (0, 0), (14, 14):
        expect(spot(page, corner)).to_be_in_viewport(ratio=1)


@on_a_phone
def test_on_a_phone_the_step_buttons_fit_a_finger(page):
    page.goto("./#traintracks/watch")
    box = page.get_by_role("button", name="Step forward").bounding_box()
    assert min(box["width"], box["height"]) >= 44
