"""The geometry of a rectangle of cells: the lines and graphs that rules are stated over.

A cell is (row, column), from 0 at the top left. A corner is named by the cell below it and to its
right. A spot is a point of a lattice twice as fine: corners are at even coordinates, the middles of
cells at odd ones, and the sides of cells between them.
"""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise, product, takewhile
from typing import Self

from unpuzzle.base.errors import InputError
from unpuzzle.modelling.graphs import Undirected

Cell = tuple[int, int]
Spot = tuple[int, int]
#: Two neighbouring cells, or two corners, the upper or left one first.
Pair = tuple[Cell, Cell]

MAX_SIDE = 100
#: Each as (down, right).
DIRECTIONS = UP, DOWN, LEFT, RIGHT = (-1, 0), (1, 0), (0, -1), (0, 1)
#: Stands for all that lies beyond the border.
OUTSIDE = (-1, -1)
SIDE_NAMES = {UP: "top", DOWN: "bottom", LEFT: "left", RIGHT: "right"}
_CLOCKWISE = (-1, -1), UP, (-1, 1), RIGHT, (1, 1), DOWN, (1, -1), LEFT


class Group(tuple[Cell, ...]):
    """Cells that have a name on the page, such as "row 4"."""

    name: str

    @classmethod
    def of(cls, cells: Iterable[Cell], name: str) -> Self:
        group = cls(cells)
        group.name = name
        return group


def place(cell: Cell) -> str:
    """A cell as people count it."""
    return f"row {cell[0] + 1}, column {cell[1] + 1}"


def step(cell: Cell, direction: Cell) -> Cell:
    return cell[0] + direction[0], cell[1] + direction[1]


def middle_of(cell: Cell) -> Spot:
    return 2 * cell[0] + 1, 2 * cell[1] + 1


def corner_spot(corner: Cell) -> Spot:
    return 2 * corner[0], 2 * corner[1]


def side_between(a: Cell, b: Cell) -> Spot:
    return a[0] + b[0] + 1, a[1] + b[1] + 1


def check_size(height: int, width: int, limit: int = MAX_SIDE) -> None:
    if height < 1 or width < 1:
        raise InputError("the grid has no cells")
    if max(height, width) > limit:
        raise InputError(f"the grid is {width}x{height}, and the limit is {limit}x{limit}")


def grid_graph(height: int, width: int) -> Undirected[Cell]:
    graph = Undirected[Cell]()
    for r, c in product(range(height), range(width)):
        graph[r, c] = near = [(r, c + 1)] if c + 1 < width else []
        if r + 1 < height:
            near.append((r + 1, c))
        if c:
            near.append((r, c - 1))
        if r:
            near.append((r - 1, c))
    return graph


@dataclass(frozen=True)
class Lattice:
    height: int
    width: int

    @property
    def dimensions(self) -> str:
        return f"{self.width}×{self.height}"

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.height and 0 <= cell[1] < self.width

    @property
    def cells(self) -> list[Cell]:
        """In reading order."""
        return list(product(range(self.height), range(self.width)))

    @cached_property
    def rows(self) -> list[Group]:
        across = range(self.width)
        return [Group.of(product([r], across), f"row {r + 1}") for r in range(self.height)]

    @cached_property
    def columns(self) -> list[Group]:
        down = range(self.height)
        return [Group.of(product(down, [c]), f"column {c + 1}") for c in range(self.width)]

    @property
    def lines(self) -> list[Group]:
        return self.rows + self.columns

    def line(self, name: tuple[str, int]) -> Group:
        """("row", index) or ("column", index)."""
        return (self.rows if name[0] == "row" else self.columns)[name[1]]

    def stretches(self, between: Container[Cell]) -> list[Group]:
        """The pieces into which these cells cut the rows and the columns."""
        return [
            Group.of(cells, line.name)
            for line in self.lines
            for is_cut, cells in groupby(line, between.__contains__)
            if not is_cut
        ]

    @property
    def long_diagonals(self) -> list[Group]:
        steps, last = range(min(self.height, self.width)), self.width - 1
        falling, rising = [(n, n) for n in steps], [(n, last - n) for n in steps]
        return [Group.of(falling, "the falling diagonal"), Group.of(rising, "the rising diagonal")]

    @cached_property
    def graph(self) -> Undirected[Cell]:
        """Each cell, with those that share a side with it."""
        return grid_graph(self.height, self.width)

    @property
    def graph_with_outside(self) -> Undirected[Cell]:
        """The same with one more node, `OUTSIDE`, beside each cell of the rim."""
        rim = self.rim
        joined = {cell: [*self.graph[cell], OUTSIDE] for cell in rim}
        return Undirected({OUTSIDE: rim} | self.graph | joined)

    @property
    def rim(self) -> list[Cell]:
        """The cells at the border, clockwise from the top left."""
        top, right, bottom, left = self.rows[0], self.columns[-1], self.rows[-1], self.columns[0]
        return list(dict.fromkeys([*top, *right, *bottom[::-1], *left[::-1]]))

    @cached_property
    def neighbours(self) -> list[Pair]:
        """Those side by side in reading order, and then those one above the other."""
        cells, width = self.cells, self.width
        beside = [pair for row in self.rows for pair in pairwise(row)]
        return beside + list(zip(cells, cells[width:], strict=False))

    @cached_property
    def squares(self) -> list[tuple[Cell, Cell, Cell, Cell]]:
        """Every block of 2×2 cells."""
        starts = product(range(self.height - 1), range(self.width - 1))
        return [((r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)) for r, c in starts]

    @cached_property
    def corners(self) -> Undirected[Cell]:
        """The graph whose edges are the sides of the cells."""
        return grid_graph(self.height + 1, self.width + 1)

    def sides_of(self, cell: Cell) -> list[Pair]:
        r, c = cell
        a, b, d, e = (r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)
        return [(a, b), (b, e), (d, e), (a, d)]

    def around(self, cell: Cell) -> list[Cell]:
        """The cells that touch this one, at a side or a corner."""
        near = product(range(cell[0] - 1, cell[0] + 2), range(cell[1] - 1, cell[1] + 2))
        return [other for other in near if other != cell and other in self]

    def ring(self, cell: Cell) -> list[Cell]:
        """The eight places round a cell, clockwise. Some may lie off the grid."""
        return [step(cell, way) for way in _CLOCKWISE]

    def rays(self, cell: Cell) -> list[list[Cell]]:
        """The cells above it, below it, to its left and to its right, each nearest first."""
        return [self.ray(cell, way) for way in DIRECTIONS]

    def ray(self, cell: Cell, direction: Cell, until: Container[Cell] = ()) -> list[Cell]:
        """The cells beyond this one, nearest first, as far as the border or one of `until`."""
        (r, c), (down, right) = cell, direction
        if (down and right) or step(cell, direction) not in self:
            farther = ((r + n * down, c + n * right) for n in range(1, self.height + 1))
            beyond = list(takewhile(self.__contains__, farther))
        else:
            line, index = (self.columns[c], r) if down else (self.rows[r], c)
            beyond = list(line[index + 1 :] if down + right > 0 else line[index - 1 :: -1])
        return list(takewhile(lambda other: other not in until, beyond)) if until else beyond
