"""A number to write in each cell."""

from collections.abc import Callable, Iterable

from unpuzzle.base.errors import InputError
from unpuzzle.boards.answers.marks import Area, everywhere
from unpuzzle.boards.board import Board
from unpuzzle.boards.canvas import Canvas
from unpuzzle.boards.lattice import Cell, middle_of, place
from unpuzzle.boards.layers import AnswerLayer, Known, cell_of
from unpuzzle.boards.text.scan import Scan
from unpuzzle.boards.text.sketch import Form, Sketch
from unpuzzle.drawing.scene import PEN
from unpuzzle.modelling.cnf import Name
from unpuzzle.modelling.model import Model
from unpuzzle.modelling.variables import Integers

#: The same for every cell, or a function that gives it for a cell of a board.
Highest = int | Callable[[Board, Cell], int]


def side(board: Board, cell: Cell) -> int:
    return max(board.height, board.width)


class Digits(AnswerLayer):
    """An integer for each cell, by default from 1 to the grid's side.

    `givens` is the key of a clue layer whose numbers are part of the answer. That they stay is a
    rule which this layer adds.
    """

    arity = 4

    def __init__(
        self,
        highest: Highest = side,
        cells: Area = everywhere,
        lowest: int = 1,
        givens: str | None = None,
        word: str = "number",
    ) -> None:
        self.word, self._cells, self._lowest, self._givens = word, cells, lowest, givens
        self._highest = highest if callable(highest) else lambda board, cell: highest

    def form_for(self, board: Board) -> Form:
        highest = max((self._highest(board, cell) for cell in self._cells(board)), default=1)
        return Form(longest=len(str(highest)))

    def _given(self, board: Board) -> dict[Cell, int]:
        clues = board.layers[self._givens] if self._givens else {}
        return {cell: int(clue) for cell, clue in clues.items() if str(clue).isdigit()}

    def variables(self, board: Board, model: Model) -> Integers[Cell]:
        cells, highest = self._cells(board), self._highest
        number = model.integers(self.word, cells, self._lowest, lambda cell: highest(board, cell))
        with model.rule("the given numbers stay"):
            for cell, given in self._given(board).items():
                if highest is side and given > (most := side(board, cell)):
                    cause = f"a grid of {board.dimensions} holds numbers up to {most}"
                    raise InputError(f"{place(cell)} has {given}, but {cause}")
                model.add(number[cell] == given, clue=cell)
        return number

    def printed(self, board: Board) -> Iterable[Name]:
        return [(self.word, *cell, number) for cell, number in self._given(board).items()]

    def sketch(self, board: Board, known: Known, sketch: Sketch) -> None:
        for fact in filter(known.get, known):
            sketch.write(cell_of(fact), str(fact[-1]), "answer")

    def scan(self, scan: Scan, board: Board) -> Iterable[Name]:
        given = self._given(board)
        for cell in self._cells(board):
            text = scan.texts.get(middle_of(cell), "")
            if text.isascii() and text.isdigit():
                yield self.word, *cell, int(scan.take(middle_of(cell))[:9])
            elif cell in given:
                yield self.word, *cell, given[cell]

    def paint(self, board: Board, known: Known, canvas: Canvas) -> None:
        for fact in filter(known.get, known):
            if not canvas.has_text(cell_of(fact)):
                canvas.label(cell_of(fact), str(fact[-1]), PEN)

    def say(self, board: Board, fact: Name, value: bool) -> str:
        return f"{place(cell_of(fact))} {'holds' if value else 'cannot hold'} {fact[-1]}"
