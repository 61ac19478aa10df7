import json
import re

import pytest
from playwright.sync_api import expect

import unpuzzle
from tests.models.traintracks.test_progress import saved_game
from tests.support import EXAMPLE
from tests.web.gestures import (
    downloaded,
    drag,
    marks,
    on_a_phone,
    on_both_screens,
    paste,
    press,
    status,
    tap,
)

SMALL = "42-1420-2221-33SW"
#: The example's track, by its corners.
TRACK = [(3, 0), (3, 1), (0, 1), (0, 5), (1, 5), (1, 7), (4, 7), (4, 4), (5, 4), (5, 6), (6, 6)]
TRACK += [(6, 3), (7, 3)]


@on_both_screens
def test_a_game_is_played_to_the_end_across_a_reload(page):
    page.goto("./#traintracks")
    drag(page, *TRACK[:6])
    tap(page, (7, 0))
    page.reload()
    assert marks(page)["joined,0,1,0,2"]
    expect(page.locator('.finished[data-at="1,17"]')).to_have_text("5")
    assert marks(page)["track,7,0"] is False
    press(page, "Am I still right?")
    expect(status(page)).to_contain_text("No mistakes")
    tap(page, (7, 7), (7, 7))
    expect(page.locator(".broken")).to_have_text("1")
    drag(page, *TRACK[5:])
    expect(status(page)).to_contain_text("no part of the solution")
    expect(page.locator(".ring-of")).to_have_attribute("transform", "translate(750 750)")
    press(page, "Tidy up")
    expect(page.locator(".broken, .ring-of")).to_have_count(0)
    expect(status(page)).to_contain_text("Solved in")
    press(page, "Undo")
    expect(status(page)).not_to_contain_text("Solved in")
    press(page, "Redo")
    expect(status(page)).to_contain_text("Solved in")


@on_a_phone
def test_the_example_is_built_in_the_editor(page):
    page.goto("./#traintracks/build")
    tap(page, (-1, 0))
    page.keyboard.type("14134544" + "54234341")
    tap(page, (3, -1), (3, 0), (8, 3), (0, 3))
    page.get_by_role("radio", name="top to bottom").check()
    tap(page, (7, 3))
    page.get_by_role("radio", name="top to right").check()
    tap(page, (5, 4))
    expect(page.get_by_label("Puzzle code")).to_have_text(EXAMPLE)
    expect(status(page, "Verdict")).to_contain_text("One solution")

    page.get_by_role("radio", name="empty cell").check()
    tap(page, (3, 1))
    expect(status(page, "Verdict")).to_contain_text("marked in red conflict")
    expect(page.locator('.ring-of[transform="translate(150 350)"]')).to_be_visible()
    page.reload()
    press(page, "Undo")
    press(page, "Play this puzzle")
    press(page, "Next piece")
    hint = unpuzzle.hint(unpuzzle.parse("traintracks", EXAMPLE), next_piece=True)
    for step in hint.data["steps"][0], hint.data["steps"][-1]:
        expect(status(page)).to_contain_text(step["reason"])
    press(page, "Apply")
    assert marks(page)["joined,0,1,0,2"]
    press(page, "Reveal")
    expect(status(page)).to_contain_text("the solver's solution")


def test_a_pasted_puzzle_is_judged_and_shared(page):
    page.goto("./#traintracks/build")
    paste(page, "1 2 3")
    expect(status(page, "Reading")).to_be_visible()
    paste(page, "? ? ?\nA . . . ?\n. . . ?\n. . . B ?")
    expect(status(page, "Verdict")).to_contain_text("Several solutions")
    press(page, "Share")
    page.goto(page.get_by_label("Link to this puzzle").input_value())
    expect(page.get_by_role("application", name="Train Tracks grid")).to_be_visible()
    drag(page, (0, 0), (0, 2), (2, 2))
    expect(status(page)).to_contain_text("Solved in")


@on_a_phone
def test_the_search_is_watched_beside_the_solver(page):
    page.goto("./#traintracks/watch")
    expect(status(page, "CP-SAT")).to_contain_text(re.compile(r"Solved in [\d.]+ m?s"))
    expect(status(page, "Depth-first search")).to_contain_text(re.compile(r"Solved in .* steps"))
    expect(page.get_by_label("Step", exact=True)).not_to_have_value("0")


def test_downloads_and_the_comparison(page):
    page.goto(f"./#traintracks?puzzle={SMALL}")
    assert downloaded(page, "Solved picture").startswith(b"\x89PNG")
    assert b"\np cnf " in downloaded(page, "DIMACS")
    press(page, "Compare engines")
    expect(page.get_by_role("cell", name="solved", exact=True)).to_have_count(3)
    expect(page.get_by_role("table")).to_contain_text("Backtracking in Python")


def test_a_saved_solution_is_replayed_and_its_name_stays_text(page):
    name = "<img src=x onerror=alert(1)>"
    puzzle = json.loads(unpuzzle.convert(unpuzzle.parse("traintracks", SMALL), "json"))
    page.goto("./#traintracks/build")
    paste(page, json.dumps(puzzle | {"id": name}))
    expect(status(page, "Verdict")).to_contain_text("One solution")
    press(page, "Save solution")
    page.get_by_role("link", name="Replay it").click()
    press(page, f"Replay {name}")
    expect(page.get_by_role("heading", name=name)).to_be_visible()
    expect(page.get_by_text("7 of 7")).to_be_visible()
    page.on("dialog", lambda dialog: dialog.accept())
    press(page, f"Delete {name}")
    expect(page.get_by_role("button", name=f"Replay {name}")).to_have_count(0)


def test_a_second_tab_catches_up_and_erases_nothing(page):
    page.goto("./#traintracks")
    tap(page, (7, 0))
    other = page.context.new_page()
    other.goto("./#traintracks")
    tap(other, (7, 1))
    page.bring_to_front()
    expect(page.locator('.art [transform="translate(150 750)"]').first).to_be_attached()
    assert marks(page) == {"track,7,0": False, "track,7,1": False}


def test_a_shared_link_can_be_pasted(page):
    page.goto("./#traintracks/build")
    paste(page, f"http://127.0.0.1:8642/#traintracks?puzzle={SMALL}")
    expect(page.get_by_label("Puzzle code")).to_have_text(SMALL)


def test_a_pasted_save_file_is_played_on(page):
    page.goto("./#traintracks/build")
    paste(page, saved_game("TD1,0"))
    expect(page.get_by_label("Puzzle code")).to_have_text(SMALL)
    press(page, "Play this puzzle")
    expect(page.get_by_role("application", name="Train Tracks grid")).to_be_visible()
    assert marks(page)["joined,0,1,1,1"]


def test_only_a_finished_track_is_saved_as_the_players(page):
    page.goto("./#traintracks?puzzle=64-32132484-77421114-16NW.41SE")
    press(page, "Save solution")
    expect(page.get_by_text("no solution to save yet")).to_be_visible()
    press(page, "Reveal")
    expect(status(page)).to_contain_text("the solver's solution")
    press(page, "Save solution")
    page.get_by_role("link", name="Replay it").click()
    row = page.get_by_role("listitem").filter(has_text="64-32132484")
    expect(row).to_contain_text("solved by solver")
    expect(row.locator("time")).to_contain_text(re.compile(r"20\d\d"))
    page.goto("./#traintracks?puzzle=" + EXAMPLE)
    expect(page.get_by_role("heading", name=EXAMPLE)).to_be_visible()
    drag(page, *TRACK)
    expect(status(page)).to_contain_text("Solved in")
    press(page, "Save solution")
    page.get_by_role("link", name="Replay it").click()
    expect(page.get_by_role("listitem").filter(has_text=EXAMPLE)).to_contain_text("by player")


def test_watch_names_its_puzzle(page):
    page.goto(f"./#traintracks/watch?puzzle={SMALL}")
    expect(page.get_by_text(f"that you have in Play: {SMALL}")).to_be_visible()


@pytest.mark.parametrize("cut", [5, 20, 32])
def test_a_link_that_is_cut_short_is_called_broken(page, cut):
    page.goto("./#traintracks")
    press(page, "Share")
    page.goto(page.get_by_label("Link to this puzzle").input_value()[:-cut])
    expect(status(page, "Page")).to_contain_text("This link is broken")
    expect(page.get_by_role("application")).to_be_visible()


def test_a_cut_link_of_the_first_release_is_called_broken_too(page):
    page.goto('./#traintracks?puzzle={"id": "mine", "cols": [1, ')
    expect(status(page, "Page")).to_contain_text("This link is broken")
