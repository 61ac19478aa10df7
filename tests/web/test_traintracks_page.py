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
    on_a_phone,
    on_both_screens,
    paste,
    press,
    says,
    spot,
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
    expect(spot(page, (0, 1))).to_have_accessible_name(says("track bottom to right, row 5 of 5"))
    expect(spot(page, (7, 0))).to_have_accessible_name(says("empty"))
    press(page, "Check")
    expect(status(page)).to_contain_text("No mistakes")
    drag(page, *TRACK[5:])
    expect(status(page)).to_contain_text("Solved!")
    press(page, "Undo")
    expect(status(page)).not_to_contain_text("Solved!")
    press(page, "Redo")
    expect(status(page)).to_contain_text("Solved!")


def test_a_game_is_played_by_keyboard_alone(page):
    page.goto(f"./#traintracks?puzzle={SMALL}")
    expect(spot(page, (0, 0))).to_be_visible()
    for _ in range(12):  # The sections and the modes come first.
        if page.evaluate("document.activeElement.role") != "gridcell":
            page.keyboard.press("Tab")
    expect(spot(page, (0, 0))).to_be_focused()
    for way in ("Right", "Down", "Right", "Down", "Left", "Down"):
        page.keyboard.press(f"Shift+Arrow{way}")
    expect(status(page)).to_contain_text("Solved!")


def test_a_mistake_is_marked_and_hints_lead_to_the_end(page):
    page.goto(f"./#traintracks?puzzle={SMALL}")
    drag(page, (3, 2), (3, 3))
    expect(page.locator("text.exceeded").first).to_contain_text("!")
    press(page, "Hint")
    expect(spot(page, (3, 3))).to_have_accessible_name(says("wrong"))
    press(page, "Clear")
    for _ in range(16):
        press(page, "Hint")
        press(page, "Apply")
        if page.get_by_role("gridcell", name=re.compile(r": track \w+ to \w+")).count() == 7:
            break
    expect(status(page)).to_contain_text("Solved!")


@on_a_phone
def test_the_example_is_built_in_the_editor(page):
    page.goto("./#traintracks/build")
    page.get_by_label("Count of column 1").focus()
    page.keyboard.type("14134544" + "54234341")
    tap(page, (3, -1), (8, 3), (0, 3))
    page.get_by_role("radio", name="top to right").check()
    tap(page, (5, 4))
    expect(page.get_by_label("Puzzle code")).to_have_text(EXAMPLE)
    expect(status(page, "Verdict")).to_contain_text("One solution")

    page.get_by_role("radio", name="empty cell").check()
    tap(page, (3, 1))
    expect(status(page, "Verdict")).to_contain_text("The marked clues conflict")
    expect(spot(page, (3, 1))).to_have_accessible_name(says("wrong"))
    page.reload()
    press(page, "Undo")
    press(page, "Play this puzzle")
    press(page, "Reveal")
    expect(status(page)).to_contain_text("Solved!")


def test_a_pasted_puzzle_is_judged_and_shared(page):
    page.goto("./#traintracks/build")
    paste(page, "1 2 3")
    expect(status(page, "Reading")).to_be_visible()
    paste(page, "? ? ?\nA . . . ?\n. . . ?\n. . . B ?")
    expect(status(page, "Verdict")).to_contain_text("Many solutions")
    press(page, "Share")
    page.goto(page.get_by_label("Link to this puzzle").input_value())
    expect(
        page.get_by_role("grid", name="Train Tracks grid").get_by_role("gridcell")
    ).to_have_count(9)


def test_a_new_puzzle_has_the_size_asked_for(page):
    page.goto("./#traintracks")
    page.get_by_label("Width").select_option("5")
    page.get_by_label("Height").select_option("6")
    press(page, "Make a puzzle")
    expect(page.get_by_role("gridcell")).to_have_count(30)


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
    expect(spot(page, (7, 1))).to_have_accessible_name(says("empty"))


def test_a_shared_link_can_be_pasted(page):
    page.goto("./#traintracks/build")
    paste(page, f"http://127.0.0.1:8642/#traintracks?puzzle={SMALL}")
    expect(page.get_by_label("Puzzle code")).to_have_text(SMALL)


def test_check_minds_the_direction_of_half_a_piece(page):
    page.goto("./#traintracks?puzzle=64-32132484-77421114-16NW.41SE")
    drag(page, (2, 6), (3, 6))
    press(page, "Check")
    expect(spot(page, (2, 6))).to_have_accessible_name(says("wrong"))


@on_a_phone
def test_the_next_piece_comes_with_its_chain_of_reasons(page):
    page.goto("./#traintracks")
    press(page, "Next piece")
    hint = unpuzzle.hint(unpuzzle.parse("traintracks", EXAMPLE), next_piece=True)
    for step in hint.data["steps"][0], hint.data["steps"][-1]:
        expect(status(page)).to_contain_text(step["reason"])
    press(page, "Apply")
    (cell,) = [fact[:2] for fact in hint.data["facts"] if len(fact[2]) == 2]
    expect(spot(page, cell)).to_have_accessible_name(re.compile(r": track \w+ to \w+"))


def test_a_pasted_save_file_is_played_on(page):
    page.goto("./#traintracks/build")
    paste(page, saved_game("TD1,0"))
    expect(page.get_by_label("Puzzle code")).to_have_text(SMALL)
    press(page, "Play this puzzle")
    expect(spot(page, (0, 1))).to_have_accessible_name(says("track bottom to left"))


def test_backing_up_within_a_stroke_leaves_no_spur(page):
    page.goto("./#traintracks")
    drag(page, (0, 0), (0, 1), (1, 1), (0, 1), (0, 2))
    expect(spot(page, (0, 1))).to_have_accessible_name(says("track right to left"))
    expect(spot(page, (1, 1))).to_have_accessible_name(says("blank"))


@on_both_screens
def test_tracing_the_track_extends_it_and_only_staying_on_it_lifts_it(page):
    page.goto("./#traintracks")
    drag(page, (7, 4), (7, 6))
    drag(page, (7, 4), (7, 7))
    for cell in (7, 5), (7, 6):
        expect(spot(page, cell)).to_have_accessible_name(says("track right to left"))
    drag(page, (7, 7), (7, 5))
    expect(spot(page, (7, 6))).to_have_accessible_name(says("blank"))
    press(page, "Undo")
    expect(spot(page, (7, 6))).to_have_accessible_name(says("track right to left"))


def test_a_finished_track_with_a_stray_dot_is_solved(page):
    page.goto("./#traintracks")
    tap(page, (7, 7), (7, 7))
    drag(page, *TRACK)
    expect(status(page)).to_contain_text("Solved!")
    expect(spot(page, (7, 7))).to_have_accessible_name(says("wrong"))
    press(page, "Tidy up")
    expect(status(page)).to_contain_text("keeps every rule")


def test_only_a_finished_track_is_saved_as_the_players(page):
    page.goto("./#traintracks?puzzle=64-32132484-77421114-16NW.41SE")
    press(page, "Save solution")
    expect(page.get_by_text("no solution to save yet")).to_be_visible()
    press(page, "Reveal")
    expect(status(page)).to_contain_text("Solved!")
    press(page, "Save solution")
    page.get_by_role("link", name="Replay it").click()
    row = page.get_by_role("listitem").filter(has_text="64-32132484")
    expect(row).to_contain_text("solved by solver")
    expect(row.locator("time")).to_contain_text(re.compile(r"20\d\d"))
    page.goto("./#traintracks?puzzle=" + EXAMPLE)
    drag(page, *TRACK)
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
    expect(spot(page, (0, 0))).to_be_visible()


def test_a_cut_link_of_the_first_release_is_called_broken_too(page):
    page.goto('./#traintracks?puzzle={"id": "mine", "cols": [1, ')
    expect(status(page, "Page")).to_contain_text("This link is broken")
