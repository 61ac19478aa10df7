"""How each clue of a layer looks in print. The layer is asked to paint it."""

from contextlib import suppress
from typing import Any, NamedTuple

from unpuzzle.boards.board import Board
from unpuzzle.boards.canvas import Canvas
from unpuzzle.boards.clues.cells import CellClues
from unpuzzle.drawing.scene import INK, Box, Disc, Label
from unpuzzle.vision.numerals import NUMERALS


class Look(NamedTuple):
    is_black: bool = False
    #: "white", "black", or none.
    circle: str = ""
    text: str = ""


BLANK = Look()


def looks_of(layer: CellClues, board: Board) -> dict[Look, Any]:
    """Each look, and the clue that has it."""
    clues = list(layer.options(board))
    for numeral in NUMERALS:
        with suppress(ValueError):
            clues.append(layer.parse(numeral))
    return {_look(layer, clue): clue for clue in clues}


def _look(layer: CellClues, clue: Any) -> Look:
    board = Board(1, 1, "", {layer.key: {(0, 0): clue}})
    layer.paint(board, canvas := Canvas(board))
    look = BLANK
    for shape in canvas.scene("").shapes:
        match shape:
            case Box():
                look = look._replace(is_black=True)
            case Disc(colour=colour):
                look = look._replace(circle="black" if colour == INK else "white")
            case Label(text=text):
                # Publishers differ in whether they ring a number.
                look = look._replace(circle="", text=text)
    return look
