"""A rectangular grid of tokens, with the graphs and lines that rules are stated over."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise, product

from unpuzzle.base.display import Pictured

#: (row, column), from 0 at the top left. A corner is named by the cell below it and to its right.
Cell = tuple[int, int]

NO_CLUE = "."
#: Each as (down, right).
DIRECTIONS = UP, DOWN, LEFT, RIGHT = (-1, 0), (1, 0), (0, -1), (0, 1)


def grid_graph(height: int, width: int) -> dict[Cell, list[Cell]]:
    return {
        (r, c): [
            (row, col)
            for row, col in ((r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c))
            if 0 <= row < height and 0 <= col < width
        ]
        for r, c in product(range(height), range(width))
    }


@dataclass(frozen=True, repr=False)
class Grid(Pictured):
    kind: str
    height: int
    width: int
    #: The token in each cell that has one.
    clues: Mapping[Cell, str] = field(default_factory=dict, hash=False)
    name: str = field(default="puzzle", compare=False)
    #: How it was read, where that was not plain.
    remarks: tuple[str, ...] = field(default=(), compare=False, repr=False)

    @property
    def notes(self) -> tuple[str, ...]:
        return self.remarks

    @property
    def dimensions(self) -> str:
        return f"{self.width}×{self.height}"

    @property
    def cells(self) -> list[Cell]:
        return list(product(range(self.height), range(self.width)))

    @property
    def rows(self) -> list[list[str]]:
        return [
            [self.clues.get(cell, NO_CLUE) for cell in row] for row in self.lines[: self.height]
        ]

    @cached_property
    def lines(self) -> list[list[Cell]]:
        """The cells of each row, and then of each column."""
        rows = [[(r, c) for c in range(self.width)] for r in range(self.height)]
        return rows + [list(column) for column in zip(*rows, strict=True)]

    @cached_property
    def graph(self) -> dict[Cell, list[Cell]]:
        """Each cell, with those that share a side with it."""
        return grid_graph(self.height, self.width)

    @cached_property
    def corners(self) -> dict[Cell, list[Cell]]:
        """The graph whose edges are the sides of the cells."""
        return grid_graph(self.height + 1, self.width + 1)

    def sides_of(self, cell: Cell) -> list[tuple[Cell, Cell]]:
        r, c = cell
        return list(pairwise([(r, c), (r, c + 1), (r + 1, c + 1), (r + 1, c), (r, c)]))

    def around(self, cell: Cell) -> list[Cell]:
        """The cells that touch this one, at a side or a corner."""
        near = product(range(cell[0] - 1, cell[0] + 2), range(cell[1] - 1, cell[1] + 2))
        return [other for other in near if other != cell and other in self.graph]

    def ray(self, cell: Cell, direction: Cell) -> list[Cell]:
        """The cells beyond this one, as far as the border."""
        cells = []
        while (cell := (cell[0] + direction[0], cell[1] + direction[1])) in self.graph:
            cells.append(cell)
        return cells
