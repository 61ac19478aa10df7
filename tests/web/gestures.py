"""What a person does on a page: with a finger on a phone, and a mouse elsewhere."""

import re

import pytest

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


def tap(page, *cells):
    for cell in cells:
        spot(page, cell).tap() if _has_touch(page) else spot(page, cell).click()


def drag(page, *cells):
    page.get_by_role("grid").scroll_into_view_if_needed()
    boxes = [spot(page, cell).bounding_box() for cell in cells]
    first, *rest = ({"x": b["x"] + b["width"] / 2, "y": b["y"] + b["height"] / 2} for b in boxes)
    if _has_touch(page):
        screen = page.context.new_cdp_session(page)
        events = [("touchStart", [first]), *(("touchMove", [p]) for p in rest), ("touchEnd", [])]
        for kind, points in events:
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        return
    page.mouse.move(**first)
    page.mouse.down()
    for point in rest:
        page.mouse.move(**point)
    page.mouse.up()


def paste(page, text):
    page.locator("textarea").fill(text)
    press(page, "Read it")


def downloaded(page, button):
    with page.expect_download() as download:
        press(page, button)
    return download.value.path().read_bytes()
