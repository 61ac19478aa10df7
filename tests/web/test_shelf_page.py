"""Nothing that a player does overwrites another game, and older storage is carried over."""

import json

import pytest
from playwright.sync_api import expect

import unpuzzle
from tests.support import EXAMPLE, ROOT
from tests.web.gestures import (
    enter,
    marks,
    paste,
    press,
    shelved,
    spot,
    status,
    tap,
)

SMALL = "42-1420-2221-33SW"


def test_a_link_a_new_puzzle_and_a_draft_each_leave_the_game_on_the_shelf(page):
    page.goto("./#traintracks")
    tap(page, (7, 0), (7, 1))
    page.goto(f"./#traintracks?puzzle={SMALL}")
    expect(page.get_by_role("heading", name=SMALL)).to_be_visible()
    press(page, "Make a puzzle")
    expect(shelved(page, SMALL)).to_be_visible()
    page.get_by_role("link", name="Build").click()
    paste(page, "64-32132484-77421114-16NW.41SE")
    expect(shelved(page, "My puzzle")).to_be_visible()
    press(page, "Play this puzzle")
    expect(shelved(page, SMALL)).to_be_visible()
    page.reload()
    shelved(page, "Train Tracks sample, 2 marks").click()
    expect(page.get_by_role("heading", name="Train Tracks sample")).to_be_visible()
    press(page, "Undo")
    assert marks(page) == {"track,7,0": False}


def test_ones_own_link_keeps_the_game_though_it_swaps_the_ends(page):
    puzzle = json.loads(unpuzzle.convert(unpuzzle.parse("traintracks", SMALL), "json"))
    page.goto("./#traintracks?puzzle=" + json.dumps(puzzle | {"ends": puzzle["ends"][::-1]}))
    tap(page, (3, 3))
    press(page, "Share")
    page.goto(page.get_by_label("Link to this puzzle").input_value())
    expect(page.get_by_label("Link to this puzzle")).to_have_count(0)
    assert marks(page)["track,3,3"] is False


def test_two_tabs_keep_two_games(page):
    page.goto("./#traintracks")
    tap(page, (7, 0))
    other = page.context.new_page()
    other.goto(f"./#traintracks?puzzle={SMALL}")
    tap(other, (3, 3))
    page.reload()
    assert marks(page)["track,7,0"] is False


def test_rolling_while_words_are_checked_loses_neither_game(page):
    page.goto("./#boggle?puzzle=arm/bes/nim")
    enter(page, "arm bear miner " * 20)
    press(page, "Roll the dice")
    expect(shelved(page, "nim")).to_be_visible()
    page.reload()
    shelved(page, "nim").click()
    expect(page.get_by_role("list", name="Words found")).to_have_text("minerbeararm")


def test_a_full_shelf_gives_up_untouched_games_first(page):
    page.goto("./#pegs")
    tap(page, (1, 3), (3, 3))
    for holes in range(1, 32):
        page.goto("./#pegs?puzzle=xx" + "." * holes)
        expect(page.get_by_role("gridcell")).to_have_count(holes + 2)
    for _ in range(7):
        press(page, "More")
    expect(shelved(page, "pegs left")).to_have_count(29)
    expect(shelved(page, "31 pegs left")).to_be_visible()


def test_games_go_on_when_the_browser_stores_nothing(page):
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    page.goto("./#traintracks")
    expect(page.locator("#toast")).to_contain_text("only until the page is closed")
    tap(page, (7, 0))
    page.goto(f"./#traintracks?puzzle={SMALL}")
    expect(shelved(page, "1 mark")).to_be_visible()


@pytest.mark.parametrize("version", [1, 2, 3])
def test_what_each_release_stored_is_carried_over(page, version):
    page.route("**/blank", lambda route: route.fulfill(body=""))
    page.goto("./blank")
    page.evaluate(
        """async ({ local, large }) => {
          Object.assign(localStorage, local);
          const opening = indexedDB.open("unpuzzle", 1);
          opening.onupgradeneeded = () => {
            const store = opening.result.createObjectStore("large");
            for (const [key, value] of Object.entries(large)) store.put(value, key);
          };
          await new Promise((resolve) => (opening.onsuccess = resolve));
        }""",
        json.loads(
            (ROOT / f"tests/fixtures/format-{version}/browser.json").read_text(encoding="utf-8")
        ),
    )
    page.goto("./#traintracks")
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.get_by_label("Grade")).to_have_value("hard")
    assert marks(page) == {"joined,0,1,1,1": True, "track,3,3": False}
    press(page, "Redo")
    assert marks(page)["track,3,2"] is False
    for _ in range(3):
        press(page, "Undo")
    assert marks(page) == {}
    expect(page.get_by_role("list", name="Earlier games")).to_be_hidden()

    page.goto("./#traintracks/build")
    expect(page.get_by_role("img", name="Your picture")).to_be_visible()
    press(page, "Undo")
    expect(page.get_by_label("Puzzle code")).to_have_text(EXAMPLE)

    page.goto("./#pegs")
    expect(status(page, "Can it be won?")).to_contain_text("31 pegs left")
    page.goto("./#pegs/build")
    expect(spot(page, (0, 0))).to_have_accessible_name("a1: peg")

    page.goto("./#boggle")
    expect(page.get_by_text("1 / 3")).to_be_visible()
    expect(page.get_by_label("Timer")).to_have_value("3")

    if version >= 3:
        page.goto("./#sudoku")
        expect(page.locator("[data-note]")).to_have_text("2")
        press(page, "Go back")
        expect(page.locator("[data-note]")).to_have_count(0)
        assert marks(page, "sudoku") == {"number,0,1,3": True}
        page.goto("./#heyawake/build")
        expect(page.locator("path.loose")).to_have_count(2)
