"""A diagonal to draw in each cell."""

from collections.abc import Iterable
from typing import Any

from unpuzzle.boards.board import Board
from unpuzzle.boards.canvas import STROKES, Canvas
from unpuzzle.boards.lattice import Cell, Pair, Spot, corner_spot, middle_of, place
from unpuzzle.boards.layers import AnswerLayer, Known
from unpuzzle.boards.text.scan import Scan
from unpuzzle.boards.text.sketch import Form, Glyph, Sketch
from unpuzzle.drawing.scene import ACCENT
from unpuzzle.modelling.cnf import Name
from unpuzzle.modelling.constraints.parts import Routine
from unpuzzle.modelling.graphs import Undirected
from unpuzzle.modelling.model import Model
from unpuzzle.modelling.variables import Edges

_FALLING, _RISING = Glyph("╲", "\\"), Glyph("╱", "/")


def diagonals(cell: Cell) -> tuple[Pair, Pair]:
    """The falling one and the rising one, each as two corners."""
    r, c = cell
    return ((r, c), (r + 1, c + 1)), ((r, c + 1), (r + 1, c))


class _OneEach(Routine):
    """One constraint for the whole grid, so that a hint does not cite it for every cell."""

    def scope(self) -> Iterable[int]:
        return (abs(literal) for clause in self.clauses for literal in clause)


class Slashes(AnswerLayer):
    """A Boolean for each diagonal of each cell, which joins two corners.

    That a cell holds just one of its two is a rule which this layer adds.
    """

    word = "joined"
    arity = 5

    def form_for(self, board: Board) -> Form:
        return Form(uses_slash=True)  # Only an answer does, so a puzzle's rows may be parted by /.

    def variables(self, board: Board, model: Model) -> Edges[Cell]:
        graph = Undirected[Cell]((corner, []) for corner in board.corners)
        pairs = {cell: diagonals(cell) for cell in board.cells}
        for both in pairs.values():
            for a, b in both:
                graph[a].append(b)
                graph[b].append(a)
        slash = model.edges(self.word, graph)
        with model.rule("a cell holds one slash"):
            both_ways = [[slash.links[a][b] for a, b in both] for both in pairs.values()]
            model.post(_OneEach([c for a, b in both_ways for c in ((a, b), (-a, -b))]))
        return slash

    def sketch(self, board: Board, known: Known, sketch: Sketch) -> None:
        for cell, glyph in _drawn(known).items():
            sketch.write(cell, glyph, "answer")

    def scan(self, scan: Scan, board: Board) -> Iterable[Name]:
        return [
            (self.word, *a, *b)
            for cell in board.cells
            for (a, b), glyph in zip(diagonals(cell), (_FALLING, _RISING), strict=True)
            if scan.takes(middle_of(cell), *glyph)
        ]

    def paint(self, board: Board, known: Known, canvas: Canvas) -> None:
        ends = (diagonals(cell)[glyph is _RISING] for cell, glyph in _drawn(known).items())
        canvas.lines(STROKES, (list(map(corner_spot, both)) for both in ends), ACCENT, 0.1)

    def spot(self, board: Board, fact: Name) -> Spot:
        return middle_of(_cell(fact))

    def where(self, board: Board, fact: Name) -> str:
        return place(_cell(fact))

    def say(self, board: Board, fact: Name, value: bool) -> str:
        return f"{self.where(board, fact)} holds {_glyph(fact, value).plain}"


def _cell(fact: Any) -> Cell:
    return fact[1], min(fact[2], fact[4])


def _glyph(fact: Any, value: bool) -> Glyph:
    """Where one diagonal is ruled out, the other is drawn."""
    return _FALLING if (fact[2] < fact[4]) == value else _RISING


def _drawn(known: Known) -> dict[Cell, Glyph]:
    return {_cell(fact): _glyph(fact, value) for fact, value in known.items()}
