"""Each gesture of the player once, on whichever genre has it, and what every game can do."""

import json

from playwright.sync_api import expect

from tests.support import ROOT
from tests.web.gestures import (
    downloaded,
    drag,
    hint_in_full,
    marks,
    on_a_phone,
    paste,
    point,
    press,
    status,
    stored,
    tap,
)
from tests.web.serving import serving

SUDOKU = "1.../..3./.4../...2"


def visit(page, path):
    page.goto("about:blank")
    page.goto(f"./#{path}")
    expect(page.get_by_role("application")).to_be_visible()


def keys(page, text):
    for key in text.split():
        page.keyboard.press(key)


def tool(page, name):
    page.get_by_role("radio", name=name, exact=True).check()


@on_a_phone
def test_cells_are_shaded_and_dotted_by_finger(page):
    visit(page, "nonogram")
    drag(page, (1, 0), (1, 2))
    tap(page, (1, 2), (1, 1), (1, 1))
    tool(page, "Not here")
    drag(page, (2, 0), (2, 1))
    dotted = dict.fromkeys(["shaded,1,2", "shaded,2,0", "shaded,2,1"], False)
    assert marks(page, "nonogram") == {"shaded,1,0": True} | dotted


def test_lines_fences_borders_bridges_and_slashes_are_drawn(page):
    visit(page, "slitherlink?puzzle=1../.../...")
    drag(page, (-0.5, -0.5), (-0.5, 0.5), (0.5, 0.5), (-0.5, 0.5), (-0.5, 1.5))
    tap(page, (2.5, 2), button="right")
    fences = {"joined,0,0,0,1": True, "joined,0,1,0,2": True, "joined,3,2,3,3": False}
    assert marks(page, "slitherlink") == fences
    expect(page.locator(".finished")).to_have_text("1")
    drag(page, (-0.5, 0.5), (-0.5, 2.5))
    drag(page, (-0.5, -0.5), (-0.5, 1.5))
    assert marks(page, "slitherlink") == {"joined,0,2,0,3": True, "joined,3,2,3,3": False}

    visit(page, "shikaku")
    drag(page, (-0.5, 0.5), (0.5, 0.5))
    assert marks(page, "shikaku") == {"border,0,0,0,1": True}

    visit(page, "yajilin?puzzle=.../.../...")
    drag(page, (0, 0), (0, 1))
    tap(page, (2, 2))
    assert marks(page, "yajilin") == {"joined,0,0,0,1": True, "shaded,2,2": True}

    visit(page, "hashi?puzzle=2..2/....")
    drag(page, (0, 0), (0, 1))
    assert marks(page, "hashi") == {"bridges,0,0,0,3,1": True}
    tap(page, (0, 2.3))
    expect(status(page)).to_contain_text("Solved in")

    visit(page, "slant")
    tap(page, (0, 0), (0, 1), (0, 1))
    assert marks(page, "slant") == {"joined,0,0,1,1": True, "joined,0,2,1,1": True}


def test_a_loop_is_drawn_by_keyboard_alone(page):
    visit(page, "masyu?puzzle=.w./...")
    page.get_by_role("button", name="Zoom in").focus()
    keys(page, "Tab Shift+ArrowRight Shift+ArrowRight Shift+ArrowDown")
    expect(page.locator("[aria-live=polite]")).to_have_text("row 2, column 3, Up joined")
    keys(page, "Shift+ArrowLeft Shift+ArrowLeft Shift+ArrowUp")
    expect(status(page)).to_contain_text("Solved in")


def test_numbers_are_written_and_pencilled_and_a_full_grid_is_told_its_fault(page):
    visit(page, "fillomino?puzzle=12 . . ./. . . ./. . . ./. . . .")
    tap(page, (0, 1))
    keys(page, "1 2 ArrowRight 1 ArrowRight Shift+Digit3")
    assert marks(page, "fillomino") == {"number,0,1,12": True, "number,0,2,1": True}
    expect(page.locator("[data-note]")).to_have_text("3")
    expect(page.locator('.window path[stroke="#b5402a"]')).to_have_count(1)

    visit(page, "sudoku?puzzle=1234/3412/2143/43..")
    for cell, number in ((3, 2), "1"), ((3, 3), "2"):
        tap(page, cell)
        press(page, number)
    expect(status(page)).to_contain_text("breaks the rule")
    expect(status(page)).to_contain_text("column 3")
    expect(page.locator(".ring-of.mistaken")).to_have_count(2)


def test_a_checkpoint_hints_a_pause_and_reveal(page):
    visit(page, f"sudoku?puzzle={SUDOKU}")
    press(page, "Checkpoint")
    tap(page, (0, 1))
    keys(page, "4")
    expect(page.locator(".trial")).to_have_text("4")
    press(page, "Am I still right?")
    expect(status(page)).to_contain_text("row 1, column 2")
    page.reload()
    press(page, "Go back")
    assert marks(page, "sudoku") == {}

    press(page, "Hint")
    expect(status(page)).to_contain_text("Look at")
    expect(page.locator(".ghost")).to_have_count(0)
    for name in "Why?", "Show me":
        press(page, name)
    expect(page.locator(".ghost")).to_have_count(1)
    press(page, "Apply")
    assert len(marks(page, "sudoku")) == 1

    press(page, "Pause")
    expect(page.locator(".window text").first).to_be_hidden()
    press(page, "Resume")
    page.get_by_label("Show the timer").uncheck()
    expect(page.get_by_role("button", name="Pause", exact=True)).to_be_hidden()
    press(page, "Rules")
    expect(page.locator(".rules")).to_contain_text("box")

    press(page, "Reveal")
    expect(status(page)).to_contain_text("This is the solver's solution")
    press(page, "Save solution")
    page.get_by_role("link", name="Replay it").click()
    expect(page.get_by_text("solved by solver")).to_be_visible()


@on_a_phone
def test_on_a_phone_a_large_board_is_moved_and_a_mistake_comes_into_view(page):
    large = {"cols": [20] + [1] * 19, "rows": [1] * 19 + [20], "ends": [[0, 0, "W"], [19, 19, "S"]]}
    visit(page, "traintracks?puzzle=" + json.dumps(large))
    expect(page.locator(".window.zoomed")).to_be_visible()
    expect(page.locator('[data-at="1,41"]')).to_be_in_viewport()
    tap(page, (1, 0))
    tool(page, "Move")
    before = point(page, (0, 0))
    drag(page, (7, 7), (1, 1))
    assert before["x"] - point(page, (0, 0))["x"] > 150
    page.get_by_role("button", name="Clear").scroll_into_view_if_needed()
    press(page, "Am I still right?")
    expect(status(page)).to_contain_text("row 2, column 1")
    expect(page.locator(".ring-of").last).to_be_in_viewport(ratio=0.9)


def test_the_home_page_opens_any_text_and_lists_games_in_progress(page):
    page.goto("./")
    expect(page.locator(".gallery a .art")).to_have_count(33)
    paste(page, "1 2 3/4/5 6")
    expect(status(page, "Reading")).to_contain_text("no kind of puzzle")
    paste(page, SUDOKU)
    press(page, "Sudoku")
    tap(page, (0, 1))
    keys(page, "3")
    press(page, "Share")
    link = page.get_by_label("The same on puzz.link").input_value()
    page.get_by_label("Size").select_option("4")
    page.get_by_label("Grade").select_option("easy")
    press(page, "Make a puzzle")
    expect(page.get_by_role("heading", name="Sudoku 4x4, easy")).to_be_visible()
    page.goto("./#home")
    expect(page.get_by_role("button", name="Play on: Sudoku, 1 mark")).to_be_visible()
    paste(page, link)
    assert marks(page, "sudoku") == {"number,0,1,3": True}


def test_clues_are_typed_cycled_and_walled(page):
    def clues(kind):
        return stored(page, f"{kind}/draft")["clues"]

    visit(page, "calcudoku/build")
    drag(page, (-0.5, 1.5), (0.5, 1.5), (0.5, -0.5))
    tool(page, "Targets")
    tap(page, (0, 1))
    keys(page, "1 2 x")
    expect(page.locator('[data-at="1,1"]')).to_have_text("12×")
    tap(page, (0, 0))
    keys(page, "3 +")
    assert clues("calcudoku")["targets"] == {"1,1": "3+"}

    visit(page, "futoshiki/build")
    tool(page, "Signs")
    tap(page, (0, 0.5), (0.5, 1), (0.5, 1))
    assert clues("futoshiki")["signs"] == {"1,2": "<", "2,3": ">"}

    visit(page, "nonogram/build")
    tap(page, (0, -1))
    keys(page, "1 Space 2 Enter 3")
    assert clues("nonogram")["runs"] == {"1,-1": "1 2", "3,-1": "3"}

    visit(page, "galaxies/build")
    tap(page, (0, 0), (1.5, 1.5), (1.5, 1.5))
    assert clues("galaxies")["dots"] == {"1,1": "○", "4,4": "●"}

    visit(page, "starbattle/build")
    page.get_by_label("Stars").fill("2")
    keys(page, "Tab")
    expect(page.locator(".window")).to_contain_text("Stars: 2")


def test_the_verdict_follows_the_board_and_is_never_stale(page):
    visit(page, "sudoku/build")
    paste(page, SUDOKU)
    expect(verdict := status(page, "Verdict")).to_contain_text("One solution. Its grade is easy")
    assert downloaded(page, "SVG").startswith(b"<svg")
    held = []
    page.route("**/sudoku/verdict", lambda route: held.append(route))
    tap(page, (0, 1))
    with page.expect_request("**/sudoku/verdict"):
        keys(page, "1")
    expect(verdict).to_contain_text("Looking")
    expect(page.locator(".forced")).to_have_count(0)
    page.unroute("**/sudoku/verdict")
    expect(verdict).to_contain_text("No solution")
    expect(page.locator(".ring-of")).to_have_count(2)
    keys(page, "Backspace ArrowLeft Delete")
    expect(verdict).to_contain_text("Several solutions")
    press(page, "Play this puzzle")
    expect(page.get_by_role("heading", name="My puzzle")).to_be_visible()


def test_a_genre_in_a_file_of_ones_own_is_played_and_set(visitor, tmp_path, monkeypatch):
    monkeypatch.setenv("UNPUZZLE_KINDS", str(ROOT / "tests/fixtures/rooks.py"))
    with serving(tmp_path) as server:
        visit(page := visitor(server.url), "rooks")
        hint_in_full(page)
        press(page, "Clear")
        tap(page, (0, 2), (1, 0), (2, 1))
        expect(status(page)).to_contain_text("Solved in")
        visit(page, "rooks/build")
        tap(page, (0, 0))
        keys(page, "3")
        expect(status(page, "Verdict")).to_contain_text("No solution")
        page.goto("about:blank")
