"""What is known of a grid, as two sets of bits, for reasoning as a person does.

Cells and the edges between them alternate on a lattice twice as fine as the grid, so one shift
leads from a cell to an edge and another to the next cell. `on` holds the cells and edges known to
carry track, and `off` those known not to.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from unpuzzle.boards.lattice import Cell, place
from unpuzzle.models.traintracks.puzzle import SIDE_NAMES, SIDES, STEP, Line, Piece, Puzzle, Side


class Known(NamedTuple):
    on: int
    off: int


class Cut(NamedTuple):
    """The edges across a line of the grid, and whether an odd number of them carry track."""

    edges: int
    odd: bool
    name: str


def bits_of(mask: int) -> Iterator[int]:
    while mask:
        yield (lowest := mask & -mask)
        mask ^= lowest


class Lattice:
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.stride = 2 * puzzle.width + 2
        masks = [sum(map(self.bit, line.cells)) for line in puzzle.lines]
        self.cells = sum(masks[: puzzle.height])
        self.edges = self.around(self.cells)
        #: Each line that has a count: its cells, that count, and the line itself.
        self.lines: list[tuple[int, int, Line]] = [
            (mask, line.pieces, line)
            for mask, line in zip(masks, puzzle.lines, strict=True)
            if line.pieces is not None
        ]
        self.cuts = list(self._cuts(masks))

    def _cuts(self, masks: list[int]) -> Iterator[Cut]:
        height, (a, b) = self.puzzle.height, self.puzzle.ends
        for axis, name, lines, shift in (
            (0, "rows", masks[:height], self.stride),
            (1, "columns", masks[height:], 1),
        ):
            for index, mask in enumerate(lines[:-1]):
                apart = (a.cell[axis] <= index) != (b.cell[axis] <= index)
                yield Cut(mask << shift, apart, f"{name} {index + 1} and {index + 2}")

    def bit(self, cell: Cell, side: Side | None = None) -> int:
        down, right = STEP[side] if side else (0, 0)
        return 1 << (2 * cell[0] + 1 + down) * self.stride + 2 * cell[1] + 1 + right

    def around(self, mask: int) -> int:
        return mask << 1 | mask >> 1 | mask << self.stride | mask >> self.stride

    def cell_of(self, bit: int) -> Cell:
        """The cell at a bit, or the one above or to the left of an edge."""
        row, col = divmod(bit.bit_length() - 1, self.stride)
        return (row - 1) // 2, (col - 1) // 2

    def describe(self, bit: int) -> str:
        cell = self.cell_of(bit)
        side = next((side for side in "SE" if self.bit(cell, side) == bit), None)
        return f"the {SIDE_NAMES[side]} of {place(cell)}" if side else place(cell)

    def with_pieces(self, known: Known, pieces: Iterable[tuple[Cell, Piece]]) -> Known:
        on, off = known
        for cell, piece in pieces:
            sides = self.bit(cell, piece[0]) | self.bit(cell, piece[1])
            on |= self.bit(cell) | sides
            off |= self.around(self.bit(cell)) ^ sides
        return Known(on, off)

    def clues(self, puzzle: Puzzle) -> Known:
        """What is given in this puzzle, which has the lattice's size and ends."""
        cells, stride = self.cells, self.stride
        inner = (cells << 1 & cells >> 1) | (cells << stride & cells >> stride)
        exits = sum(self.bit(*end) for end in puzzle.ends)
        on, empty = exits | sum(map(self.bit, puzzle.track)), sum(map(self.bit, puzzle.empty))
        off = self.edges & ~inner & ~exits | empty | self.around(empty)
        return self.with_pieces(Known(on, off), puzzle.given.items())

    def unknown(self, known: Known) -> int:
        return (self.cells | self.edges) & ~(known.on | known.off)

    def fact(self, known: Known, cell: Cell) -> str | None:
        """A piece, "track" or "empty"."""
        if known.off & self.bit(cell):
            return "empty"
        sides = "".join(side for side in SIDES if known.on & self.bit(cell, side))
        return sides if len(sides) == 2 else "track" if known.on & self.bit(cell) else None
