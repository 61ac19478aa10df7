import json
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

import unpuzzle
from tests.web.gestures import (
    drag,
    on_a_phone,
    on_both_screens,
    paste,
    press,
    says,
    shelved,
    spot,
    status,
    tap,
)

LIGHT = "Can it be won?"
CLOSE_CASE = {
    "start": ["  xxx", "  ..x", "xx.x..x", "xxxx..x", "xx.xxxx", "  x..", "  x.x"],
    "goal": ["  ...", "  ...", ".......", "...x...", ".......", "  ...", "  ..."],
}


@on_both_screens
def test_a_game_is_played_to_the_end_and_saved(page):
    jumps = unpuzzle.solve(unpuzzle.parse("pegs", "triangle")).to_json()["jumps"]
    page.goto("./#pegs")
    page.get_by_role("combobox", name="Board").select_option("triangle")
    press(page, "Set it up")
    expect(status(page, LIGHT)).to_contain_text("14 pegs left. It can still be won.")
    for jump in jumps[:6]:
        drag(page, *jump)
    page.reload()
    for jump in jumps[6:]:
        tap(page, *jump)
    expect(status(page, LIGHT)).to_contain_text("You won, in 13 jumps!")
    press(page, "Save solution")
    page.get_by_role("link", name="Replay it").click()
    expect(page.get_by_text("solved by player").first).to_be_visible()


def test_the_light_follows_a_losing_jump_by_keyboard_and_its_undoing(page):
    page.goto("./#pegs/build")
    paste(page, ".xx.x")
    expect(page.get_by_role("gridcell")).to_have_count(25)
    press(page, "Play this board")
    expect(status(page, LIGHT)).to_contain_text("can still be won")
    spot(page, (0, 0)).focus()
    for key in ("ArrowRight", "ArrowRight", "Space", "ArrowLeft", "ArrowLeft", "Space"):
        page.keyboard.press(key)
    expect(status(page, LIGHT)).to_contain_text("no longer")
    page.keyboard.press("Control+z")
    expect(status(page, LIGHT)).to_contain_text("can still be won")
    press(page, "Hint")
    expect(status(page, LIGHT)).to_contain_text("b1")


@on_a_phone
def test_a_solution_is_stepped_through_in_its_variants(page):
    page.goto("./#pegs")
    press(page, "Solve from here")
    variants = page.get_by_label("Symmetric variant")
    expect(variants.locator("option")).to_have_count(8)
    first = page.get_by_role("list", name="Jumps").inner_text()
    variants.select_option("2")
    assert page.get_by_role("list", name="Jumps").inner_text() != first
    press(page, "Step forward")
    expect(status(page, LIGHT)).to_contain_text("Jump 2 of 31")
    page.get_by_label("Step", exact=True).fill("31")
    press(page, "Play on from here")
    expect(status(page, LIGHT)).to_contain_text("That is the solver's solution, in 31 jumps")


@on_both_screens
def test_a_board_and_its_goal_are_drawn(page):
    page.goto("./#pegs/build")
    press(page, "Clear")
    drag(page, (2, 1), (2, 2))
    page.get_by_role("radio", name="Empty hole").check()
    tap(page, (2, 3))
    expect(status(page, "Verdict")).to_contain_text("It can be won")
    page.get_by_role("radio", name="Goal").check()
    tap(page, (2, 1))
    expect(status(page, "Verdict")).to_contain_text("It cannot be won")


@on_a_phone
def test_the_same_board_is_set_up_afresh_and_in_view(page):
    page.goto("./#pegs")
    tap(page, (1, 3), (3, 3))
    expect(status(page, LIGHT)).to_contain_text("31 pegs")
    press(page, "Set it up")
    expect(status(page, LIGHT)).to_contain_text("32 pegs")
    expect(spot(page, (0, 2))).to_be_in_viewport()


def test_a_note_on_how_a_pasted_board_was_read_is_shown(page):
    page.goto("./#pegs/build")
    paste(page, "#xo#\noooo\noooo")
    expect(page.locator("#toast")).to_contain_text("is read as the peg")
    expect(page.locator("#toast")).not_to_contain_text("--")


def test_a_lost_game_is_said_plainly_and_proved_on_request(page):
    page.goto("./#pegs?puzzle=xx......x")
    expect(status(page, LIGHT)).to_have_text(says("3 pegs left. It can no longer be won.Why?"))
    press(page, "Why?")
    expect(status(page, LIGHT)).not_to_contain_text("Why?")
    tap(page, (0, 0), (0, 2))
    expect(status(page, LIGHT)).to_contain_text("No jump is possible")


def test_the_weights_of_a_pagoda_proof_are_drawn(page):
    page.goto("./#pegs?puzzle=xx.......x")
    press(page, "Why?")
    expect(status(page, LIGHT)).to_contain_text("weight")
    expect(page.get_by_role("gridcell", name=says("weight"))).to_have_count(10)


def test_a_close_case_is_decided_by_listing_positions(page):
    page.goto("./#pegs?" + urlencode({"puzzle": json.dumps(CLOSE_CASE)}))
    press(page, "Why?")
    expect(status(page, LIGHT)).to_contain_text("ruled out every order")


def test_undo_closes_a_solution_and_keeps_the_players_jump(page):
    page.goto("./#pegs")
    tap(page, (1, 3), (3, 3))
    press(page, "Solve from here")
    press(page, "Step forward")
    press(page, "Undo")
    expect(status(page, LIGHT)).to_contain_text("31 pegs left")


def test_a_solution_that_was_stepped_through_is_not_saved_as_the_players(page):
    page.goto("./#pegs?puzzle=cross")
    press(page, "Solve from here")
    page.get_by_label("Step", exact=True).fill("5")
    press(page, "Play on from here")
    page.route("**/compare", lambda route: route.fulfill(json={"trials": [], "agree": True}))
    press(page, "Compare engines")
    expect(page.get_by_text("meet is left out")).to_be_visible()
    press(page, "Save solution")
    page.get_by_role("link", name="Replay it").click()
    expect(page.get_by_role("listitem").first).to_contain_text("solved by solver")
    expect(board := page.get_by_label("The saved game")).to_be_visible()
    page.on("dialog", lambda dialog: dialog.accept())
    press(page, "Delete cross")
    expect(board).to_have_count(0)


def test_new_game_remembers_its_choices(page):
    page.goto("./#pegs")
    page.get_by_role("combobox", name="Board").select_option("triangle")
    page.get_by_role("combobox", name="Start").select_option("easy")
    press(page, "Set it up")
    expect(shelved(page, "32 pegs left")).to_be_visible()
    expect(page.get_by_role("combobox", name="Board")).to_have_value("triangle")
    expect(page.get_by_role("combobox", name="Start")).to_have_value("easy")


def test_a_board_from_build_never_opens_as_won(page):
    page.goto("./#pegs/build")
    paste(page, "xx.")
    expect(page.get_by_role("gridcell")).to_have_count(9)
    for _ in range(2):
        press(page, "Play this board")
        expect(status(page, LIGHT)).to_contain_text("2 pegs left")
        tap(page, (0, 0), (0, 2))
        expect(status(page, LIGHT)).to_contain_text("You won")
        page.get_by_role("link", name="Build").click()
    press(page, "Share")
    expect(page.get_by_label("Link to this puzzle")).to_be_visible()
    page.get_by_role("radio", name="Empty hole").check()
    tap(page, (0, 0))
    press(page, "Play this board")
    expect(page.locator("#toast")).to_contain_text("nothing to play")


@pytest.mark.parametrize("lattice", ["hexagonal", "diagonals"])
def test_other_lattices_are_built_and_played(page, lattice):
    page.goto("./#pegs/build")
    press(page, "Clear")
    page.get_by_label("Lattice").select_option(lattice)
    tap(page, (0, 0), (1, 1))
    page.get_by_role("radio", name="Empty hole").check()
    tap(page, (2, 2), (2, 0))
    press(page, "Play this board")
    expect(status(page, LIGHT)).to_contain_text("can still be won")
    tap(page, (0, 0), (2, 2))
    expect(status(page, LIGHT)).to_contain_text("You won")


def test_the_hexagon_is_set_up_and_hinted(page):
    page.goto("./#pegs")
    page.get_by_role("combobox", name="Board").select_option("hexagon")
    press(page, "Set it up")
    expect(page.get_by_role("gridcell")).to_have_count(37)
    expect(status(page, LIGHT)).to_contain_text("36 pegs left. It can")
    page.route("**/hint", lambda route: route.fulfill(json={"status": "unknown"}), times=1)
    tap(page, (2, 3), (0, 1))
    with page.expect_request(lambda asked: '"time_limit":60' in (asked.post_data or "")):
        press(page, "Search for a minute")
    expect(status(page, LIGHT)).to_contain_text("35 pegs left. It can")
