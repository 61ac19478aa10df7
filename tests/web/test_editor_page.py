"""Build, for Train Tracks, as it is really typed and tapped."""

import pytest
from playwright.sync_api import expect

from tests.support import EXAMPLE
from tests.web.gestures import drag, paste, press, says, spot, status, tap
from tests.web.test_traintracks_page import TRACK


@pytest.fixture
def editor(page):
    page.goto("./#traintracks/build")
    return page


def columns(page, how_many):
    boxes = (page.get_by_label(f"Count of column {n + 1}", exact=True) for n in range(how_many))
    return [box.input_value() for box in boxes]


def ends(page):
    found = page.get_by_role("gridcell", name=says("edge: ")).evaluate_all(
        "spots => spots.map(spot => [spot.ariaLabel.split(': ')[1], spot.dataset.spot])"
    )
    return {letter: where for letter, where in found if letter != "no end"}


@pytest.mark.parametrize(
    ("side", "keys", "counts"),
    [
        (8, "2 Tab 1 Tab 4", "2 1 4 ."),
        (8, "2 , Space 1 Enter 4", "2 1 4 ."),
        (8, "2 ? 4", "2 . 4 ."),
        (8, "2 1 7 Backspace Backspace 5 4", "2 5 4 ."),
        (8, "0 5 x 3", "0 5 3 ."),
        (10, "2 1 4", "2 1 4 ."),
        (10, "1 0 1 Space 0", "10 1 0 ."),
        (15, "1 Space 4 1 4 3", "1 4 14 3"),
    ],
)
def test_counts_land_in_their_lines_however_they_are_parted(editor, side, keys, counts):
    editor.get_by_label("Height").select_option(str(side))
    editor.get_by_label("Count of column 1", exact=True).focus()
    for key in keys.split():
        editor.keyboard.press(key)
    assert [count or "." for count in columns(editor, 4)] == counts.split()


def test_a_pasted_line_of_counts_is_spread_over_the_boxes(editor):
    editor.get_by_label("Count of column 1").fill("1, 4, 1, 3")
    assert columns(editor, 5) == ["1", "4", "1", "3", ""]


def test_a_third_tap_moves_the_end_that_was_misplaced(editor):
    tap(editor, (3, -1), (8, 2), (8, 3))
    assert ends(editor) == {"A": "3,-1", "B": "8,3"}
    tap(editor, (5, -1))
    assert ends(editor) == {"A": "5,-1", "B": "8,3"}
    for cell in (7, 2), (3, 0):
        expect(spot(editor, cell)).to_have_accessible_name(says("blank"))


def test_the_ends_follow_the_pieces(editor):
    tap(editor, (3, -1), (8, 3))
    editor.get_by_role("radio", name="top to right").check()
    tap(editor, (3, 0))
    assert ends(editor) == {"A": "8,3"}
    tap(editor, (0, 5), (0, 6))
    assert ends(editor) == {"A": "8,3", "B": "-1,5", "?": "-1,6"}
    expect(status(editor, "Verdict")).to_contain_text("third end")
    tap(editor, (8, 3))
    assert ends(editor) == {"A": "-1,5", "B": "-1,6"}
    expect(spot(editor, (3, 0))).to_have_accessible_name(says("track top to right"))


def test_a_code_with_a_wrong_count_is_loaded_marked_and_mended(editor):
    paste(editor, EXAMPLE.replace("54234341", "54234342"))
    expect(editor.get_by_label("Count of row 8")).to_have_attribute("aria-invalid", "true")
    press(editor, "Try row 8 with 1 for 2. One solution.")
    expect(editor.get_by_label("Puzzle code")).to_have_text(EXAMPLE)
    editor.get_by_label("Count of row 2").fill("9")
    expect(editor.get_by_label("Count of row 2")).to_have_attribute("aria-invalid", "true")


def test_corrections_show_pieces_as_pictures_and_no_solved_picture_is_given(editor):
    paste(editor, EXAMPLE.replace("53NE", "53NW"))
    expect(status(editor, "Verdict")).to_contain_text("No solution")
    press(editor, "Solved picture")
    expect(status(editor, "Tools")).to_contain_text("no solution to draw")
    offer = editor.get_by_role("button", name=says("Make the top to left at row 6")).first
    expect(offer.get_by_role("img")).to_have_count(2)
    expect(offer).not_to_contain_text("NW")


def test_an_edited_puzzle_drops_the_old_link_and_the_old_name(editor):
    paste(editor, "42-1420-2221-33SW")
    expect(status(editor, "Verdict")).to_contain_text("One solution")
    press(editor, "Share")
    expect(link := editor.get_by_label("Link to this puzzle")).to_be_visible()
    editor.get_by_role("radio", name="empty cell").check()
    tap(editor, (3, 3))
    expect(link).to_have_count(0)
    press(editor, "Save solution")
    editor.get_by_role("link", name="Replay it").click()
    expect(editor.get_by_role("listitem").first).to_contain_text("My puzzle")


def test_an_error_quotes_no_json(editor):
    press(editor, "DIMACS")
    expect(status(editor, "Tools")).to_contain_text("A track needs two ends")
    expect(status(editor, "Tools")).not_to_contain_text("{")


def test_a_drawn_track_is_made_a_puzzle(editor):
    press(editor, "Make it a puzzle")
    expect(status(editor, "Clues")).to_contain_text("A track leaves the grid twice")
    drag(editor, (3, -1), *TRACK[:6])
    drag(editor, *TRACK[5:], (8, 3))
    editor.get_by_label("Grade").select_option("easy")
    press(editor, "Make it a puzzle")
    expect(editor.get_by_label("Puzzle code")).to_contain_text("54-14134544-54234341")
    expect(status(editor, "Verdict")).to_contain_text("One solution")
