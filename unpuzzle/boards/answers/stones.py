"""A black or a white stone in every cell."""

from collections.abc import Iterable

from unpuzzle.boards.answers.marks import Shading
from unpuzzle.boards.board import Board
from unpuzzle.boards.canvas import Canvas
from unpuzzle.boards.lattice import Cell, middle_of, place
from unpuzzle.boards.layers import Known, cell_of
from unpuzzle.boards.text.scan import Scan
from unpuzzle.boards.text.sketch import SHADED, Glyph, Sketch
from unpuzzle.drawing.scene import PAPER, SHADE
from unpuzzle.modelling.cnf import Name

_BLACK, _WHITE = Glyph("●", "b"), Glyph("○", "w")


class Stones(Shading):
    """A Boolean for each cell, true for black. Those of `board.circles` are given."""

    def sketch(self, board: Board, known: Known, sketch: Sketch) -> None:
        for fact, is_black in known.items():
            sketch.write(cell_of(fact), _BLACK if is_black else _WHITE, "answer")

    def scan(self, scan: Scan, board: Board) -> Iterable[Name]:
        return [(self.word, *cell) for cell in board.cells if self._is_black(scan, board, cell)]

    def _is_black(self, scan: Scan, board: Board, cell: Cell) -> bool:
        if scan.is_filled(cell, SHADED) or scan.takes(middle_of(cell), *_BLACK, "B"):
            return True
        return not scan.takes(middle_of(cell), *_WHITE, "W") and board.circles.get(cell) == "b"

    def paint(self, board: Board, known: Known, canvas: Canvas) -> None:
        for fact, is_black in known.items():
            if (cell := cell_of(fact)) not in board.circles:
                canvas.circle(middle_of(cell), 0.3, SHADE if is_black else PAPER, SHADE)

    def say(self, board: Board, fact: Name, value: bool) -> str:
        return f"{place(cell_of(fact))} is {'black' if value else 'white'}"

    def drawn_when_false(self, board: Board) -> Iterable[Name]:
        return [(self.word, *cell) for cell in board.cells]

    def printed(self, board: Board) -> Iterable[Name]:
        return [(self.word, *cell) for cell in board.circles]
