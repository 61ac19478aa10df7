"""Borders that are given."""

from collections.abc import Iterable, Sequence
from typing import Any

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import quoted
from unpuzzle.boards.board import Board
from unpuzzle.boards.canvas import WALLS, Canvas
from unpuzzle.boards.lattice import DOWN, RIGHT, Lattice, Pair, Spot, place, side_between, step
from unpuzzle.boards.layers import ClueLayer
from unpuzzle.boards.strokes import LIGHT
from unpuzzle.boards.text.scan import Scan
from unpuzzle.boards.text.sections import BLANKS, NO_CLUE, Sections
from unpuzzle.boards.text.sketch import Form, Sketch, ends_of_side
from unpuzzle.boards.text.spellings import BITS, Body
from unpuzzle.drawing.scene import INK

_WAYS = {NO_CLUE: (), ">": (RIGHT,), "v": (DOWN,), "+": (RIGHT, DOWN)}
_TOKENS = {ways: token for token, ways in _WAYS.items()}


class Walls(ClueLayer):
    """`board.walls` has each two neighbours that a wall parts as a key. A puzzle need have none.

    Under `walls:`, a cell is > for a wall on its right, v for one below it, and + for both.
    """

    key = "walls"
    form = Form(has_sides=True, has_walls=True)

    def read(self, sections: Sections, board: Board) -> dict[Pair, bool]:
        walls: dict[Pair, bool] = {}
        tokens = sections.grid(self.key) if sections.has(self.key) else {}
        for cell, (text, line) in tokens.items():
            if (ways := _WAYS.get(NO_CLUE if text in BLANKS else text.lower())) is None:
                advice = "use > for one on the right, v for one below, + for both, or . for none"
                raise InputError(f"{quoted(text)} is not a wall; {advice}", line)
            walls |= {(cell, step(cell, way)): True for way in ways if step(cell, way) in tokens}
        return walls

    def write(self, board: Board) -> dict[str, Any]:
        def token(cell: Any) -> str:
            return _TOKENS[tuple(w for w in (RIGHT, DOWN) if (cell, step(cell, w)) in board.walls)]

        return {self.key: [list(map(token, row)) for row in board.rows]} if board.walls else {}

    def from_link(self, body: Body, board: Board) -> dict[Pair, bool]:
        return walls_in(body, board) if body.rest else {}

    def to_link(self, board: Board) -> str:
        return spelt(board.walls, board) if board.walls else ""

    def sketch(self, board: Board, sketch: Sketch) -> None:
        for a, b in board.walls:
            sketch.wall(a, b)

    def scan(self, scan: Scan, board: Board) -> dict[Pair, bool]:
        return {two: True for two in board.neighbours if scan.has_stroke(side_between(*two), LIGHT)}

    def paint(self, board: Board, canvas: Canvas) -> None:
        canvas.lines(WALLS, (ends_of_side(side_between(*two)) for two in board.walls), INK, 0.09)

    def describe(self, board: Board, clue: Any) -> str | None:
        if clue not in board.walls:
            return None
        side = "to the right of" if clue[1] == step(clue[0], RIGHT) else "below"
        return f"the wall {side} {place(clue[0])}"

    def spots(self, board: Board, clue: Any) -> Iterable[Spot]:
        return [side_between(*clue)] if clue in board.walls else []


def walls_in(body: Body, lattice: Lattice) -> dict[Pair, bool]:
    return {wall: True for pairs in _across_and_down(lattice) for wall in BITS.read(body, pairs)}


def spelt(walls: Iterable[Pair], lattice: Lattice) -> str:
    """As a link has them."""
    bits = dict.fromkeys(walls, True)
    return "".join(BITS.write(pairs, bits) for pairs in _across_and_down(lattice))


def _across_and_down(lattice: Lattice) -> tuple[Sequence[Pair], Sequence[Pair]]:
    across = lattice.height * (lattice.width - 1)
    return lattice.neighbours[:across], lattice.neighbours[across:]
