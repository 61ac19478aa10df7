"""In each cell, the size of its region."""

from collections.abc import Iterator, Mapping

from unpuzzle.boards.answers.digits import Digits
from unpuzzle.boards.board import Board
from unpuzzle.boards.canvas import STROKES, Canvas
from unpuzzle.boards.lattice import Cell, Pair, side_between
from unpuzzle.boards.layers import Known, cell_of
from unpuzzle.boards.strokes import HEAVY
from unpuzzle.boards.text.sketch import Form, Sketch, ends_of_side
from unpuzzle.drawing.scene import ACCENT
from unpuzzle.modelling.graphs import components
from unpuzzle.modelling.model import Model
from unpuzzle.modelling.numbers import MOST_CHOICES
from unpuzzle.modelling.variables import Integers

_MANY = 32


class RegionSizes(Digits):
    """`Digits` as high as a region can be large, drawn with a border between any that differ."""

    form = Form(has_sides=True, has_strokes=True)

    def __init__(self, givens: str = "numbers") -> None:
        super().__init__(givens=givens)

    def form_for(self, board: Board) -> Form:
        return self.form._replace(longest=len(str(len(board.cells))) - 1)

    def variables(self, board: Board, model: Model) -> Integers[Cell]:
        highest = _highest(board, self._given(board))
        digits = Digits(lambda _, cell: highest[cell], givens=self._givens)
        return digits.variables(board, model)

    def _borders(self, board: Board, known: Known) -> Iterator[Pair]:
        """Those that are not printed already."""
        number = {cell_of(fact): fact[-1] for fact in filter(known.get, known)}
        walls = board.layers.get("walls", ())
        for a, b in board.neighbours:
            if a in number and b in number and number[a] != number[b] and (a, b) not in walls:
                yield a, b

    def sketch(self, board: Board, known: Known, sketch: Sketch) -> None:
        super().sketch(board, known, sketch)
        for a, b in self._borders(board, known):
            sketch.wall(a, b, HEAVY)

    def paint(self, board: Board, known: Known, canvas: Canvas) -> None:
        super().paint(board, known, canvas)
        sides = (ends_of_side(side_between(*pair)) for pair in self._borders(board, known))
        canvas.lines(STROKES, sides, ACCENT, 0.09)


def _highest(board: Board, given: Mapping[Cell, int]) -> dict[Cell, int]:
    """A region with no given number lies among the empty cells, and leaves the others room."""
    spare = len(board.cells) - _least_taken(given)
    highest = dict.fromkeys(board.cells, max(given.values(), default=1))
    for empty in components(board.cells, board.graph, highest.keys() - given.keys()):
        highest |= dict.fromkeys(empty, max(highest[empty[0]], min(len(empty), spare)))
    if (most := max(highest.values())) > MOST_CHOICES:  # Binary is then the smaller for these too.
        highest |= {cell: most for cell in highest.keys() - given.keys() if highest[cell] > _MANY}
    return highest


def _least_taken(given: Mapping[Cell, int]) -> int:
    """Equal numbers that are too far apart to share a region have one each."""
    apart: dict[int, list[Cell]] = {size: [] for size in given.values()}
    for (r, c), size in given.items():
        if all(abs(r - s) + abs(c - d) >= size for s, d in reversed(apart[size])):
            apart[size].append((r, c))
    return sum(size * len(cells) for size, cells in apart.items())
