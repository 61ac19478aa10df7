"""Dots on cells, on the sides between them and on their corners."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import quoted
from unpuzzle.boards.board import Board
from unpuzzle.boards.canvas import Canvas
from unpuzzle.boards.lattice import Cell, Lattice, Spot, place
from unpuzzle.boards.layers import ClueLayer
from unpuzzle.boards.text.scan import Scan
from unpuzzle.boards.text.sections import BLANKS, NO_CLUE, Sections
from unpuzzle.boards.text.sketch import Form, Glyph, Sketch
from unpuzzle.boards.text.spellings import EMPTY, Body, Spelling, digits_of
from unpuzzle.drawing.scene import INK, PAPER

#: For a dot's token: how far its spot is below the middle of the cell, and to the right.
_OFFSETS = {"o": (0, 0), ">": (0, 1), "v": (1, 0), "+": (1, 1)}
_TOKENS = {offset: token for token, offset in _OFFSETS.items()}
#: By whether the dot is black.
_GLYPHS = {False: Glyph("○", "o"), True: Glyph("●", "@")}


class Dot(NamedTuple):
    spot: Spot
    is_black: bool = False

    @property
    def cells(self) -> list[Cell]:
        """The one, two or four that it lies on, in reading order."""
        rows, columns = (range((n - 1) // 2, n // 2 + 1) for n in self.spot)
        return list(product(rows, columns))

    def opposite(self, cell: Cell) -> Cell:
        """Where half a turn round the dot takes a cell."""
        return self.spot[0] - 1 - cell[0], self.spot[1] - 1 - cell[1]

    def reach(self, lattice: Lattice, dotted: Mapping[Cell, "Dot"]) -> list[Cell]:
        """The cells that a region can hold if it is symmetric round this dot and holds no other."""
        seen = set(reached := self.cells)
        for cell in reached:
            for near in lattice.graph[cell]:
                if near not in seen and near not in dotted:
                    seen.add(near)
                    if (far := self.opposite(near)) in lattice.graph and far not in dotted:
                        reached.append(near)
        return reached


def dots_at(lattice: Lattice, spots: Mapping[Spot, bool]) -> dict[Cell, Dot]:
    """What the layer holds, from whether the dot at each spot is black."""
    dots = [Dot(*each) for each in sorted(spots.items())]
    dotted: set[Cell] = set()
    for dot in dots:
        for cell in dot.cells:
            if cell not in lattice:
                raise InputError(f"the dot at {place(dot.cells[0])} is on the edge of the grid")
            if cell in dotted:
                raise InputError(f"two dots lie on {place(cell)}, and a cell has room for one")
            dotted.add(cell)
    return {dot.cells[0]: dot for dot in dots}


class _Spelling(Spelling):
    """A hex digit is a dot, black if it is odd, with half as many empty places after it."""

    def values(self, first: str, body: Body) -> Sequence[Any]:
        gap, is_black = divmod(digits_of(first, 16), 2)
        return [bool(is_black), *[EMPTY] * gap]

    def spell(self, values: Sequence[Any]) -> tuple[str, int]:
        gap = next((i for i, value in enumerate(values[1:8]) if value is not EMPTY), 7)
        return f"{2 * gap + values[0]:x}", gap + 1


class Dots(ClueLayer):
    """`board.dots` is `{cell: Dot}`, each under the first cell that it lies on.

    In text that cell is o for a dot in its middle, > for one on its right side, v for one on its
    bottom side, and + for one on the corner between those two. A b after it makes the dot black.
    """

    key = "dots"
    is_a_grid = True
    form = Form(has_sides=True)

    def read(self, sections: Sections, board: Board) -> dict[Cell, Dot]:
        spots = {}
        for (r, c), (text, line) in sections.grid(self.key).items():
            if offset := _OFFSETS.get(text.lower().removesuffix("b")):
                spots[2 * r + 1 + offset[0], 2 * c + 1 + offset[1]] = len(text) > 1
            elif text not in BLANKS:
                advice = "use o in a cell, > on its right, v below it, + on that corner"
                raise InputError(f"{quoted(text)} is not a dot; {advice}, or . for none", line)
        return dots_at(Lattice(*sections.size or (0, 0)), spots)

    def write(self, board: Board) -> dict[str, Any]:
        tokens = {
            cell: _TOKENS[1 - r % 2, 1 - c % 2] + "b" * is_black
            for cell, ((r, c), is_black) in board.dots.items()
        }
        return {self.key: [[tokens.get(cell, NO_CLUE) for cell in row] for row in board.rows]}

    def from_link(self, body: Body, board: Board) -> dict[Cell, Dot]:
        return dots_at(board, _Spelling().read(body, _inner_spots(board)))

    def to_link(self, board: Board) -> str:
        return _Spelling().write(_inner_spots(board), dict(board.dots.values()))

    def sketch(self, board: Board, sketch: Sketch) -> None:
        for spot, is_black in board.dots.values():
            sketch.put(spot, _GLYPHS[is_black])

    def scan(self, scan: Scan, board: Board) -> dict[Cell, Dot]:
        tried = product(_inner_spots(board), _GLYPHS)
        return dots_at(board, {at: black for at, black in tried if scan.takes(at, *_GLYPHS[black])})

    def paint(self, board: Board, canvas: Canvas) -> None:
        for spot, is_black in board.dots.values():
            canvas.circle(spot, 0.2, INK if is_black else PAPER)

    def describe(self, board: Board, clue: Any) -> str | None:
        return f"the dot at {place(clue)}" if clue in board.dots else None

    def spots(self, board: Board, clue: Any) -> Iterable[Spot]:
        return [board.dots[clue].spot] if clue in board.dots else []


def _inner_spots(lattice: Lattice) -> list[Spot]:
    return list(product(range(1, 2 * lattice.height), range(1, 2 * lattice.width)))
