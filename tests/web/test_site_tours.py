"""Each kind of request that the pages make, answered by the site's own Python.

That Python lacks OR-Tools and numba, has narrower integers, and takes seconds to start. So a
kind's pages are toured in one visit, and what they do with an answer is tested on the server.
"""

import json
import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.models.traintracks.test_progress import saved_game
from tests.support import EXAMPLE
from tests.web.gestures import (
    choose_list,
    downloaded,
    drag,
    enter,
    hint_in_full,
    paste,
    press,
    says,
    shelved,
    spot,
    status,
    tap,
)
from tests.web.test_pegs_page import CLOSE_CASE, LIGHT
from tests.web.test_traintracks_page import SMALL, TRACK

pytestmark = pytest.mark.parametrize(("backend", "screen"), [("site", "phone")])


def use_the_tools(page):
    assert downloaded(page, "Solved picture").startswith(b"<svg")
    assert b"\np cnf " in downloaded(page, "DIMACS")
    press(page, "Save solution")
    page.get_by_role("link", name="Replay it").click()
    page.get_by_role("listitem").first.get_by_role("button", name="Replay").click()


def test_train_tracks_is_played_watched_and_built(page):
    page.goto("./#traintracks")
    drag(page, *TRACK[:6])
    press(page, "Am I still right?")
    expect(status(page)).to_contain_text("No mistakes")
    hint_in_full(page)
    press(page, "Apply")
    page.get_by_label("Width").select_option("5")
    page.get_by_label("Height").select_option("6")
    press(page, "Make a puzzle")
    expect(shelved(page, "Train Tracks sample")).to_be_visible()

    page.goto(f"./#traintracks/watch?puzzle={SMALL}")
    expect(status(page, "SAT solver")).to_contain_text(re.compile(r"Solved in [\d.]+ m?s"))
    expect(status(page, "Depth-first search")).to_contain_text(re.compile(r"Solved in .* steps"))

    page.goto("./#traintracks/build")
    drag(page, (3, -1), *TRACK, (8, 3))
    page.get_by_label("Grade").select_option("easy")
    press(page, "Make it a puzzle")
    expect(page.get_by_label("Puzzle code")).to_contain_text("54-14134544-54234341")
    paste(page, "? ? ?\nA . . . ?\n. . . ?\n. . . B ?")
    expect(status(page, "Verdict")).to_contain_text("Several solutions")
    paste(page, EXAMPLE.replace("53NE", "53NW"))
    expect(status(page, "Verdict")).to_contain_text("marked in red conflict")
    paste(page, EXAMPLE.replace("54234341", "54234342"))
    press(page, "Try row 8 with 1 for 2. One solution.")
    expect(page.get_by_label("Puzzle code")).to_have_text(EXAMPLE)
    paste(page, saved_game("TD1,0"))
    expect(page.get_by_label("Puzzle code")).to_have_text(SMALL)

    press(page, "Play this puzzle")
    press(page, "Reveal")
    expect(status(page)).to_contain_text("the solver's solution")
    press(page, "Compare engines")
    expect(page.get_by_role("cell", name="solved", exact=True)).to_have_count(2)
    use_the_tools(page)
    expect(page.get_by_text("7 of 7")).to_be_visible()
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_text("Nothing is saved yet")).to_be_visible()


def test_a_genre_is_opened_played_and_set(page):
    page.goto("./")
    paste(page, "https://puzz.link/p?heyawake/5/4/amcg0ue0h0g0")
    hint_in_full(page)
    press(page, "Apply")
    page.goto("./#sudoku/build")
    paste(page, "123./..../..../....")
    expect(status(page, "Verdict")).to_contain_text("drawn faintly")
    expect(page.locator(".forced")).to_have_text("4")


def test_peg_solitaire_is_played_proved_lost_and_built(page):
    page.goto("./#pegs")
    press(page, "Solve from here")
    expect(page.get_by_label("Symmetric variant").locator("option")).to_have_count(8)
    page.get_by_role("combobox", name="Board").select_option("hexagon")
    press(page, "Set it up")
    expect(page.get_by_role("gridcell")).to_have_count(37)
    tap(page, (2, 3), (0, 1))
    expect(status(page, LIGHT)).to_contain_text("35 pegs left. It can")
    page.get_by_role("combobox", name="Board").select_option("triangle")
    page.get_by_role("combobox", name="Start").select_option("easy")
    press(page, "Set it up")
    expect(shelved(page, "35 pegs left")).to_be_visible()
    press(page, "Hint")
    expect(status(page, LIGHT)).to_contain_text("keeps it so")

    page.goto("./#pegs?puzzle=xx......x")
    expect(status(page, LIGHT)).to_contain_text("3 pegs left. It can no longer be won")
    page.goto("./#pegs?" + urlencode({"puzzle": json.dumps(CLOSE_CASE)}))
    expect(page.get_by_role("gridcell")).to_have_count(33)
    press(page, "Why?")
    expect(status(page, LIGHT)).to_contain_text("ruled out every order")

    page.goto("./#pegs/build")
    press(page, "Clear")
    page.get_by_label("Lattice").select_option("diagonals")
    tap(page, (0, 0), (1, 1))
    page.get_by_role("radio", name="Empty hole").check()
    tap(page, (2, 2), (2, 0))
    expect(status(page, "Verdict")).to_contain_text("It can be won")
    press(page, "Play this board")
    expect(status(page, LIGHT)).to_contain_text("can still be won")
    tap(page, (0, 0), (2, 2))
    expect(status(page, LIGHT)).to_contain_text("You won")
    use_the_tools(page)
    expect(page.get_by_text("solved by player").first).to_be_visible()


def test_boggle_is_rolled_and_played_with_any_list(page):
    page.goto("./#boggle")
    for side in "Width", "Height":
        page.get_by_label(side).select_option("10")
    press(page, "Roll the dice")
    expect(page.get_by_role("gridcell")).to_have_count(100)
    paste(page, "ho2ltw/na3wle/pirs3l/dugy")
    expect(spot(page, (1, 1))).to_have_accessible_name(says("a, 3W"))
    enter(page, "hat")
    expect(status(page)).to_contain_text("scores 18 points")

    page.goto("./#boggle?puzzle=arm/bes/nim")
    expect(page.get_by_role("gridcell")).to_have_count(9)
    page.get_by_label("Aim for common words only").check()
    expect(page.get_by_text("0 / 19")).to_be_visible()
    page.get_by_label("Aim for common words only").uncheck()
    choose_list(page, "123")
    expect(status(page, "New game")).to_contain_text("no words")
    choose_list(page, "Arm\r\nbear\r\nminer\r\nzebra\r\nit's\r\n")
    expect(page.get_by_text("0 / 3")).to_be_visible()
    enter(page, "bem miner")
    for verdict in "“bem” is not in", "“miner” scores":
        expect(status(page)).to_contain_text(verdict)
    press(page, "Hint")
    expect(page.get_by_role("gridcell", name="tile 1 of the word")).to_be_visible()
    use_the_tools(page)
    expect(page.get_by_text("1 of 1. miner")).to_be_visible()
