"""What a person does on a page: with a finger on a phone, and a mouse elsewhere."""

import json
import re

import pytest
from playwright.sync_api import expect

on_both_screens = pytest.mark.parametrize("screen", ["desktop", "phone"])
#: For a page that other tests show on a desktop.
on_a_phone = pytest.mark.parametrize("screen", ["phone"])


def says(text):
    return re.compile(re.escape(text))


def shelved(page, text):
    return page.get_by_role("button", name=re.compile(f"^Open .*{re.escape(text)}"))


def enter(page, word):
    page.get_by_role("textbox", name="Word", exact=True).fill(word)
    page.keyboard.press("Enter")


def choose_list(page, words):
    upload = {"name": "mine.txt", "mimeType": "text/plain", "buffer": words.encode("utf-16")}
    page.get_by_label("Your own word list").set_input_files(upload)


def spot(page, cell):
    return page.locator(f'[data-spot="{cell[0]},{cell[1]}"]')


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def status(page, name="Status"):
    return page.get_by_role("status", name=name, exact=True)


def _has_touch(page):
    return page.evaluate("navigator.maxTouchPoints > 0")


def point(page, cell):
    """Where a cell's middle is on the screen. On the player, a half is a side or a corner."""
    board = page.locator('[role="grid"], [role="application"]')
    if board.get_attribute("role") == "grid":
        box = spot(page, cell).bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    return board.evaluate(
        """(board, [row, col]) => {
          const inside = new DOMPoint(100 * col + 50, 100 * row + 50);
          const { x, y } = inside.matrixTransform(board.getScreenCTM());
          return { x, y };
        }""",
        list(cell),
    )


def _in_view(page):
    page.locator('[role="grid"], .window').scroll_into_view_if_needed()


def tap(page, *cells, **how):
    for cell in cells:
        _in_view(page)
        if not page.locator(".window").count():
            spot(page, cell).tap() if _has_touch(page) else spot(page, cell).click()
        elif _has_touch(page):
            page.touchscreen.tap(**point(page, cell))
        else:
            page.mouse.click(**point(page, cell), **how)


def stored(page, shelf):
    """The present state of what this tab has in hand."""
    expect(page.locator(".window")).to_be_visible()
    script = "(shelf) => localStorage['unpuzzle/2/' + sessionStorage['unpuzzle/2/' + shelf]]"
    return json.loads(page.evaluate(script, shelf))["states"]["now"]


def marks(page, kind="traintracks"):
    return stored(page, f"{kind}/game")["marks"]


def hint_in_full(page):
    for name in "Hint", "Why?", "Show me":
        press(page, name)


def drag(page, *cells):
    _in_view(page)
    first, *rest = (point(page, cell) for cell in cells)
    if _has_touch(page):
        screen = page.context.new_cdp_session(page)
        events = [("touchStart", [first]), *(("touchMove", [p]) for p in rest), ("touchEnd", [])]
        for kind, points in events:
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        return
    page.mouse.move(**first)
    page.mouse.down()
    for each in rest:
        page.mouse.move(**each)
    page.mouse.up()


def paste(page, text):
    page.locator("textarea").fill(text)
    press(page, "Read it")


def downloaded(page, button):
    with page.expect_download() as download:
        press(page, button)
    return download.value.path().read_bytes()
