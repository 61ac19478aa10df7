"""Lines that run from cell to cell, or along the sides of the cells."""

from collections.abc import Callable, Iterable
from typing import Any

from unpuzzle.boards.answers.marks import Area
from unpuzzle.boards.board import Board
from unpuzzle.boards.canvas import GRID, STROKES, Canvas, point
from unpuzzle.boards.lattice import SIDE_NAMES, Cell, Spot, corner_spot, middle_of, place
from unpuzzle.boards.layers import AnswerLayer, Known
from unpuzzle.boards.strokes import HEAVY
from unpuzzle.boards.text.scan import Scan
from unpuzzle.boards.text.sketch import CROSS, CROSSED_WALL, Form, Sketch
from unpuzzle.drawing.scene import ACCENT, PAPER
from unpuzzle.modelling.cnf import Name
from unpuzzle.modelling.graphs import Graph, Undirected
from unpuzzle.modelling.model import Model
from unpuzzle.modelling.variables import Edges


class Lines(AnswerLayer):
    """A Boolean for each two neighbouring cells, or for each edge of another graph of cells."""

    form = Form(has_sides=True, has_strokes=True)
    arity = 5
    _verb = "crosses"

    def __init__(
        self,
        word: str = "joined",
        graph: Callable[[Board], Graph[Cell]] | None = None,
        cells: Area | None = None,
    ) -> None:
        """With `cells`, the lines keep to those."""
        self.word, self._graph, self._cells = word, graph, cells

    def graph(self, board: Board) -> Undirected[Cell]:
        return Undirected.of(self._graph(board)) if self._graph else board.graph

    def variables(self, board: Board, model: Model) -> Edges[Cell]:
        graph = self.graph(board)
        return model.edges(
            self.word, graph.among(dict.fromkeys(self._cells(board))) if self._cells else graph
        )

    def ends(self, fact: Any) -> list[Spot]:
        return sorted([middle_of(fact[1:3]), middle_of(fact[3:5])])

    def middle(self, fact: Name) -> Spot:
        (r, c), (s, d) = self.ends(fact)
        return (r + s) // 2, (c + d) // 2

    def spot(self, board: Board, fact: Name) -> Spot:
        return self.middle(fact)

    def sketch(self, board: Board, known: Known, sketch: Sketch) -> None:
        for fact, is_true in known.items():
            start, end = self.ends(fact)
            if not is_true:
                is_wall = self.middle(fact) in sketch.arms
                sketch.put(self.middle(fact), CROSSED_WALL if is_wall else CROSS, "faint")
            elif start[0] == end[0] or start[1] == end[1]:
                sketch.stroke(start, end, HEAVY)

    def scan(self, scan: Scan, board: Board) -> Iterable[Name]:
        return [
            (self.word, *a, *b) for a, b in self.graph(board).edges() if self._is_drawn(scan, a, b)
        ]

    def _is_drawn(self, scan: Scan, a: Cell, b: Cell) -> bool:
        return scan.joins(*sorted((a, b)))

    def paint(self, board: Board, known: Known, canvas: Canvas) -> None:
        canvas.lines(STROKES, map(self.ends, filter(known.get, known)), ACCENT, 0.14)
        reached = {end for fact in filter(known.get, known) for end in self.ends(fact)}
        for r, c in sorted(reached):
            if r % 2 and c % 2 and canvas.has_text((r // 2, c // 2)):  # The clue stays legible.
                canvas.circle((r, c), 0.33, PAPER, PAPER)
        for fact in known:
            if not known[fact]:
                canvas.text(point(self.middle(fact)), CROSS.rich, 0.35, GRID)

    def where(self, board: Board, fact: Name) -> str:
        row, column = self.middle(fact)
        cell = min(row // 2, board.height - 1), min(column // 2, board.width - 1)
        way = row - middle_of(cell)[0], column - middle_of(cell)[1]
        return f"the {SIDE_NAMES.get(way, 'corner')} of {place(cell)}"

    def say(self, board: Board, fact: Name, value: bool) -> str:
        return f"{'the' if value else 'no'} line {self._verb} {self.where(board, fact)}"


class Fences(Lines):
    """A Boolean for each side of a cell, which joins two corners."""

    form = Lines.form._replace(is_dotted=True)
    _verb = "runs along"

    def graph(self, board: Board) -> Undirected[Cell]:
        return super().graph(board) if self._graph else board.corners

    def ends(self, fact: Any) -> list[Spot]:
        return sorted([corner_spot(fact[1:3]), corner_spot(fact[3:5])])

    def _is_drawn(self, scan: Scan, a: Cell, b: Cell) -> bool:
        return scan.has_stroke((a[0] + b[0], a[1] + b[1]))
