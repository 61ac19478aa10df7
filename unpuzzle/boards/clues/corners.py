"""A number on a corner of the cells."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from unpuzzle.boards.board import Board
from unpuzzle.boards.canvas import Canvas, point
from unpuzzle.boards.clues.numbers import Numbers
from unpuzzle.boards.lattice import Cell, Lattice, Spot, corner_spot, place
from unpuzzle.boards.layers import ClueLayer
from unpuzzle.boards.text.scan import Scan
from unpuzzle.boards.text.sections import NO_CLUE, Sections, Token
from unpuzzle.boards.text.sketch import Form, Sketch
from unpuzzle.boards.text.spellings import SMALL_NUMBERS, Body


class CornerNumbers(ClueLayer):
    """`board.numbers` is `{corner: number}`, from 0 to 4, with None for a ?.

    Its typed grid has a token for each corner, and so a row and a column more than there are cells.
    """

    key = "numbers"
    is_a_grid = True
    form = Form(has_sides=True, has_corner_clues=True)
    _numbers = Numbers(most=4)

    def read(self, sections: Sections, board: Board) -> dict[Cell, Any]:
        tokens = sections.grid(self.key, outset=1)
        return self._numbers.parsed({(r + 1, c + 1): token for (r, c), token in tokens.items()})

    def _tokens(self, board: Board) -> Mapping[Cell, str]:
        return {corner: self._numbers.token(number) for corner, number in board.numbers.items()}

    def write(self, board: Board) -> dict[str, Any]:
        tokens, rows = self._tokens(board), Lattice(board.height + 1, board.width + 1).rows
        return {self.key: [[tokens.get(corner, NO_CLUE) for corner in row] for row in rows]}

    def from_link(self, body: Body, board: Board) -> dict[Cell, Any]:
        return SMALL_NUMBERS.read(body, list(board.corners))

    def to_link(self, board: Board) -> str:
        return SMALL_NUMBERS.write(list(board.corners), board.numbers)

    def sketch(self, board: Board, sketch: Sketch) -> None:
        for a, b in board.neighbours:
            sketch.wall(a, b)
        for corner, token in self._tokens(board).items():
            sketch.put(corner_spot(corner), token)

    def scan(self, scan: Scan, board: Board) -> dict[Cell, Any]:
        tokens = {corner: Token(scan.take(corner_spot(corner)), None) for corner in board.corners}
        return self._numbers.parsed(tokens)

    def paint(self, board: Board, canvas: Canvas) -> None:
        for corner in (0, 0), (board.height, board.width):
            canvas.reach(point(corner_spot(corner)), 0.2)
        for corner, token in self._tokens(board).items():
            canvas.circle(spot := corner_spot(corner), 0.3)
            canvas.text(point(spot), token, 0.38)

    def places(self, board: Board) -> Sequence[Cell]:
        return list(board.corners)

    def options(self, board: Board) -> Sequence[int]:
        return range(5)

    def twin(self, board: Board, at: Cell) -> Cell:
        return board.height - at[0], board.width - at[1]

    def slips(self, board: Board, clue: Any) -> Iterator[tuple[str, Board]]:
        """The moves that a cell's clue is offered would name a corner as if it were a cell."""
        return (slip for slip in super().slips(board, clue) if not slip[0].startswith("move"))

    def describe(self, board: Board, clue: Any) -> str | None:
        if clue not in board.numbers:
            return None
        r, c = clue
        corner = (
            f"{'top' if r < board.height else 'bottom'} {'left' if c < board.width else 'right'}"
        )
        cell = min(r, board.height - 1), min(c, board.width - 1)
        return f"the {self._numbers.token(board.numbers[clue])} at the {corner} of {place(cell)}"

    def spots(self, board: Board, clue: Any) -> Iterable[Spot]:
        return [corner_spot(clue)] if clue in board.numbers else []
