import re

import pytest
from playwright.sync_api import expect

from tests.web.gestures import (
    choose_list,
    downloaded,
    drag,
    enter,
    on_a_phone,
    on_both_screens,
    paste,
    press,
    says,
    spot,
    status,
    tap,
)


@pytest.fixture
def game(page):
    """A small board, with three words of the player's own list on it."""
    page.goto("./#boggle?puzzle=arm/bes/nim")
    choose_list(page, "Arm\r\nbear\r\nminer\r\nzebra\r\nit's\r\n")
    expect(page.get_by_text("0 / 3")).to_be_visible()
    return page


@on_both_screens
def test_a_game_is_played_to_the_end_by_drag_tap_and_typing(game):
    drag(game, (1, 0), (1, 1), (0, 0), (0, 1))
    expect(status(game)).to_contain_text("“bear” scores 1 point")
    tap(game, (0, 0), (0, 1), (0, 2), (0, 2))
    expect(status(game)).to_contain_text("“arm” scores 1 point")
    game.reload()
    expect(game.get_by_label("Words left by length")).to_have_text("5 letters: 1")
    enter(game, "MINER")
    expect(status(game)).to_contain_text("You found every word!")
    expect(game.get_by_text("4 / 4")).to_be_visible()
    press(game, "Start afresh")
    expect(game.get_by_text("0 / 3")).to_be_visible()


def test_each_word_gets_its_own_feedback(game):
    for word, feedback in [
        ("arm", "scores"),
        ("arm", "already have"),
        ("be", "letters"),
        ("zebra", "board"),
        ("bem", "list"),
    ]:
        enter(game, word)
        expect(status(game)).to_contain_text(feedback)
        expect(status(game)).to_contain_text(word)


def test_the_words_left_are_shown_with_their_paths(game):
    press(game, "Show the words")
    press(game, "miner")
    expect(status(game)).to_contain_text("3,3 → 3,2 → 3,1 → 2,2 → 1,2")
    assert b"miner" in downloaded(game, "DIMACS")


def test_the_timer_applies_at_once_and_leads_to_the_missed_words(game):
    game.clock.install()
    game.reload()
    enter(game, "arm")
    expect(game.get_by_text("1 / 3")).to_be_visible()
    game.get_by_label("Timer").select_option("1")
    expect(game.get_by_text("Time", exact=True)).to_be_visible()
    game.get_by_label("Timer").press("n")
    expect(game.get_by_label("Timer")).to_have_value("1")
    expect(game.get_by_role("textbox", name="Word", exact=True)).to_have_value("n")
    game.clock.run_for(61_000)
    expect(game.get_by_label("Words left", exact=True)).to_have_text("minerbear")
    enter(game, "bear")
    expect(status(game)).to_contain_text("Time is up")


def test_each_of_several_words_gets_its_verdict(game):
    enter(game, "arm, bem miner")
    for verdict in "“arm” scores", "“bem” is not in", "“miner” scores":
        expect(status(game)).to_contain_text(verdict)


def test_typing_works_while_a_tile_has_the_focus(game):
    spot(game, (1, 1)).focus()
    game.keyboard.type("bear\n")
    expect(status(game)).to_contain_text("“bear” scores")


def test_another_list_sets_found_words_aside_and_says_what_it_skipped(game):
    expect(game.get_by_text("Skipped 1 line")).to_be_visible()
    enter(game, "bear")
    expect(game.get_by_text("1 / 3")).to_be_visible()
    choose_list(game, "arm")
    expect(game.get_by_text("not in this word list: bear")).to_be_visible()
    press(game, "Back to English")
    expect(game.get_by_role("list", name="Words found").get_by_role("button")).to_have_text("bear")


def test_a_list_without_words_is_refused(game):
    choose_list(game, "123")
    expect(status(game, "New game")).to_contain_text("no words")


def test_the_players_own_words_are_saved(game):
    enter(game, "miner")
    expect(game.get_by_text("1 / 3")).to_be_visible()
    press(game, "Save solution")
    game.get_by_role("link", name="Replay it").click()
    expect(game.get_by_role("listitem").first).to_contain_text("Boggle: arm/bes/nim")
    expect(game.get_by_text("1 of 1. miner")).to_be_visible()


@on_a_phone
def test_a_large_board_is_rolled(page):
    page.goto("./#boggle")
    expect(page.get_by_role("gridcell")).to_have_count(16)
    for side in ("Width", "Height"):
        page.get_by_label(side).select_option("10")
    page.get_by_label("Timer").select_option("3")
    press(page, "Roll the dice")
    expect(page.get_by_role("gridcell")).to_have_count(100)


@on_a_phone
def test_a_hinted_tile_is_in_view_and_starts_a_word(game):
    press(game, "Hint")
    expect(marked := game.get_by_role("gridcell", name="tile 1 of the word")).to_be_in_viewport()
    marked.click()
    expect(game.get_by_role("textbox", name="Word", exact=True)).not_to_be_empty()


def test_another_game_is_chosen_and_scored(page):
    page.goto("./#boggle")
    page.get_by_role("combobox", name="Game").select_option("wordhunt")
    expect(page.get_by_text("of 4 letters 400")).to_be_visible()
    enter(page, "hotel")
    expect(status(page)).to_contain_text("scores 800 points")
    paste(page, "game\nquit\nrose\nland")
    expect(spot(page, (1, 0))).to_have_accessible_name(re.compile(": q$"))
    expect(game := page.get_by_role("combobox", name="Game")).to_have_value("wordhunt")
    paste(page, "ho2ltw/na3wle/pirs3l/dugy")
    expect(spot(page, (1, 1))).to_have_accessible_name(says("a, 3W"))
    enter(page, "hat")
    expect(status(page)).to_contain_text("scores 18 points")
    assert len(downloaded(page, "Solved picture")) > 3 * len(downloaded(page, "Picture"))
    for name, tile in ("big", ": a$"), ("ruzzle", ": a, 3W"), ("big", ": a$"):
        game.select_option(name)
        expect(spot(page, (1, 1))).to_have_accessible_name(re.compile(tile))
    choose_list(page, "zigzag")
    expect(page.get_by_text("Playing with mine.txt")).to_be_visible()
    press(page, "Roll the dice")
    expect(page.get_by_role("gridcell")).to_have_count(25)
    expect(page.get_by_label("Words left by length")).to_have_text("6 letters: 1")


def test_common_words_may_be_the_target(page):
    page.goto("./#boggle?puzzle=arm/bes/nim")
    page.get_by_label("Aim for common words only").check()
    expect(page.get_by_text("0 / 19")).to_be_visible()
    enter(page, "minbar")
    expect(status(page)).to_contain_text("as a bonus word")
