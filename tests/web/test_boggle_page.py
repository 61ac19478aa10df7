import pytest
from playwright.sync_api import expect

from tests.web.gestures import downloaded, drag, on_both_screens, press, status, tap


@pytest.fixture
def game(page):
    """A small board, with three words of the player's own list on it."""
    page.goto("/#boggle?puzzle=arm/bes/nim")
    words = "Arm\r\nbear\r\nminer\r\nzebra\r\n".encode("utf-16")
    upload = {"name": "mine.txt", "mimeType": "text/plain", "buffer": words}
    page.get_by_label("Your own word list").set_input_files(upload)
    expect(page.get_by_text("0 / 3")).to_be_visible()
    return page


def enter(page, word):
    page.get_by_role("textbox", name="Word", exact=True).fill(word)
    page.keyboard.press("Enter")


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


def test_the_timer_ends_the_game(game):
    game.clock.install()
    game.reload()
    game.get_by_label("Timer").select_option("1")
    expect(game.get_by_text("Time", exact=True)).to_be_visible()
    game.clock.run_for(61_000)
    enter(game, "arm")
    expect(status(game)).to_contain_text("Time is up")


@on_both_screens
def test_a_large_board_is_rolled(page):
    page.goto("/#boggle")
    expect(page.get_by_role("gridcell")).to_have_count(16)
    for side in ("Width", "Height"):
        page.get_by_label(side).select_option("10")
    page.get_by_label("Timer").select_option("3")
    press(page, "Roll the dice")
    expect(page.get_by_role("gridcell")).to_have_count(100)


@on_both_screens
def test_a_hinted_tile_is_in_view_and_starts_a_word(game):
    press(game, "Hint")
    expect(marked := game.get_by_role("gridcell", name="tile 1 of the word")).to_be_in_viewport()
    marked.click()
    expect(game.get_by_role("textbox", name="Word", exact=True)).not_to_be_empty()
