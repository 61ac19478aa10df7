"""Train Tracks on a board, and the hints of its changed model."""

import pytest
from hypothesis import given

import unpuzzle
from tests.models.traintracks import brute_force
from tests.support import EXAMPLE
from unpuzzle.boards.board import Board
from unpuzzle.boards.forms import typed
from unpuzzle.drawing.style import Style
from unpuzzle.models.traintracks.layers.board import LAYERS, board_of, puzzle_of
from unpuzzle.text.documents import Document

PUZZLE = unpuzzle.parse("traintracks", EXAMPLE)


@given(brute_force.puzzles())
def test_a_puzzle_comes_back_from_its_board_and_the_boards_json(puzzle):
    document = Document(data=typed.to_json(LAYERS, board_of(puzzle)))
    back = puzzle_of(typed.read(LAYERS, Board(0, 0, puzzle.kind), document))
    assert (back.cols, back.rows, back.ends) == (puzzle.cols, puzzle.rows, puzzle.ends)
    assert back.marks == puzzle.marks


def test_a_board_that_is_half_set_says_what_it_lacks():
    with pytest.raises(unpuzzle.InputError, match="two ends"):
        puzzle_of(board_of(PUZZLE).having("ends", {}))


def changed():
    model = unpuzzle.to_model(PUZZLE)
    with model.rule("the corner is empty"):
        model.add(~model["track"][7, 7])
    return model


def test_a_changed_model_gets_hints_in_words():
    *hints, last = unpuzzle.walkthrough(changed())
    assert last.reason == "It is complete."
    assert not any("joined" in hint.reason or "[" in hint.reason for hint in hints)
    assert any("the 1 of row 8" in hint.reason.lower() for hint in hints)
    assert hints[0].picture("svg").startswith(b"<svg")


@pytest.mark.parametrize("ascii", [False, True])
def test_its_drawing_reads_back_as_progress(ascii):
    drawing = list(unpuzzle.walkthrough(changed()))[-2].drawing(Style(ascii=ascii))
    assert unpuzzle.hint(changed(), progress=drawing).reason == "It is complete."
