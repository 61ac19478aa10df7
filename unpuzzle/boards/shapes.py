"""The ways to lay a shape on a board."""

from collections.abc import Container, Iterable, Iterator
from functools import cache
from itertools import product

from unpuzzle.base.clock import timed
from unpuzzle.base.errors import GaveUp
from unpuzzle.boards.lattice import DOWN, LEFT, RIGHT, UP, Cell, Lattice, place

Shape = tuple[Cell, ...]

#: Those that have no block of 2×2.
TETROMINOES = {"L": "###/#..", "I": "####", "T": "###/.#.", "S": ".##/##."}

_STRIDE = 1 << 16
#: In all the rectangles round one cell.
_MOST_CELLS = 3_000_000


def polyominoes(drawing: str, cells: Iterable[Cell]) -> list[Shape]:
    """Each way to lay a shape such as "###/.#." on some cells, turned or mirrored."""
    # As whole numbers, cells are moved by adding.
    free = {r * _STRIDE + c: (r, c) for r, c in cells}
    found: list[Shape] = []
    for offsets in _orientations(drawing):
        moves, starts = [down * _STRIDE + right for down, right in offsets], list(free)
        for move in moves[1:]:
            starts = [start for start in starts if start + move in free]
        found += [tuple([free[start + move] for move in moves]) for start in starts]
    return found


@cache
def _orientations(drawing: str) -> list[Shape]:
    """Each as its cells' offsets from the first of them."""
    rows = enumerate(drawing.split("/"))
    drawn = [(r, c) for r, row in rows for c, mark in enumerate(row) if mark == "#"]
    both = drawn, [(c, r) for r, c in drawn]
    flips = product(both, (1, -1), (1, -1))
    turned = (sorted((r * down, c * right) for r, c in cells) for cells, down, right in flips)
    return sorted({tuple((r - each[0][0], c - each[0][1]) for r, c in each) for each in turned})


def rectangles(
    lattice: Lattice, cell: Cell, area: int | None = None, avoiding: Container[Cell] = ()
) -> Iterator[Shape]:
    """Those of this area, or else of any, that hold the cell and no other that is to be avoided."""
    (row, column), listed = cell, 0
    spans: dict[int, tuple[int, int]] = {}  # The columns between which each row is free.
    above, below = (lattice.ray(cell, way, avoiding)[:area] for way in (UP, DOWN))
    for at in cell, *above, *below:
        before, after = (len(lattice.ray(at, way, avoiding)) for way in (LEFT, RIGHT))
        spans[at[0]] = column - before, column + after + 1
    for top in timed(range(row - len(above), row + 1), 1):
        left, right = 0, lattice.width
        for bottom in range(top, row + len(below) + 1):
            left, right = max(left, spans[bottom][0]), min(right, spans[bottom][1])
            rows = range(top, bottom + 1)
            if bottom < row or (area and area % len(rows)):
                continue
            for width in [area // len(rows)] if area else range(1, right - left + 1):
                for first in range(max(left, column - width + 1), min(column, right - width) + 1):
                    if (listed := listed + len(rows) * width) > _MOST_CELLS:
                        raise GaveUp(
                            f"the clue at {place(cell)} allows too many rectangles to list"
                        )
                    yield tuple(product(rows, range(first, first + width)))
