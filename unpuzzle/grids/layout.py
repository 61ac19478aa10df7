"""Where a grid's answer variables lie, so that any answer can be drawn, described and read back.

A spot is a place on a lattice twice as fine as the grid: corners are at even coordinates, the
middles of cells at odd ones, and the sides of cells between them.
"""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from unpuzzle.modelling.cnf import Name, written
from unpuzzle.modelling.grids import Cell, Grid
from unpuzzle.modelling.model import Model
from unpuzzle.modelling.variables import Edges

Spot = tuple[int, int]
SHADING = "█"


def middle_of(cell: Cell) -> Spot:
    return 2 * cell[0] + 1, 2 * cell[1] + 1


def place(cell: Cell) -> str:
    return f"row {cell[0] + 1}, column {cell[1] + 1}"


def cells_in(grid: Grid, clue: Hashable) -> list[Cell]:
    """A clue is a cell, or a tuple of cells."""
    parts: Iterable[Any] = [clue] if clue in grid.graph or not isinstance(clue, tuple) else clue
    return [part for part in parts if part in grid.clues]


def describe(grid: Grid, clue: Hashable) -> str:
    parts = (f"the {grid.clues[cell]} at {place(cell)}" for cell in cells_in(grid, clue))
    return " with ".join(parts) or str(clue)


class Link(NamedTuple):
    """A line between two corners, or between the middles of two cells."""

    first: Spot
    second: Spot

    @property
    def spot(self) -> Spot:
        return (self.first[0] + self.second[0]) // 2, (self.first[1] + self.second[1]) // 2


class Mark(NamedTuple):
    """A cell that is shaded or, if there is a text, holds it."""

    cell: Cell
    text: str | None


@dataclass(frozen=True)
class Layout:
    grid: Grid
    #: How each symbol is drawn.
    looks: Mapping[str, str]
    #: How a mark without a text is drawn.
    mark: str
    links: Mapping[Name, Link]
    marks: Mapping[Name, Mark]

    @classmethod
    def of(cls, model: Model, looks: Mapping[str, str], mark: str) -> "Layout":
        grid, links, marks = model.puzzle, {}, {}
        for family in model.families.values():
            offset = int(isinstance(family, Edges) and (grid.height, grid.width) not in family.at)
            for name, _ in family.named() if family.is_answer else ():
                numbers = name[1:]
                if isinstance(family, Edges) and len(numbers) == 4:
                    r, c, s, d = (2 * number + offset for number in numbers)
                    links[name] = Link((r, c), (s, d))
                elif len(numbers) in (2, 3) and (cell := (numbers[0], numbers[1])) in grid.graph:
                    marks[name] = Mark(cell, str(numbers[2]) if numbers[2:] else None)
        return cls(grid, looks, mark, links, marks)

    @property
    def is_on_corners(self) -> bool:
        return any(link.first[0] % 2 == 0 for link in self.links.values())

    @property
    def printed(self) -> set[Name]:
        """The variables for what a cell holds, where a clue already shows it."""
        clues = self.grid.clues
        return {
            name
            for name, (cell, text) in self.marks.items()
            if text and clues.get(cell, "").isdigit()
        }

    def where(self, name: Name) -> str | None:
        return place(self.marks[name].cell) if name in self.marks else None

    def say(self, name: Name, value: bool) -> str:
        """That a variable has this value, in words."""
        if mark := self.marks.get(name):
            if mark.text:
                return f"{place(mark.cell)} {'holds' if value else 'cannot hold'} {mark.text}"
            verbs = ("is not", "is") if name[0].endswith("ed") else ("holds no", "holds a")
            return f"{place(mark.cell)} {verbs[value]} {name[0]}"
        if not (link := self.links.get(name)):
            return f"{written(name)} is {str(value).lower()}"
        (row, col), line = link.spot, "the line" if value else "no line"
        cell = min(row // 2, self.grid.height - 1), min(col // 2, self.grid.width - 1)
        down, right = (a - b for a, b in zip(link.spot, middle_of(cell), strict=True))
        side = {(-1, 0): "top", (1, 0): "bottom", (0, -1): "left", (0, 1): "right"}.get(
            (down, right), "corner"
        )
        verb = "runs along" if self.is_on_corners else "crosses"
        return f"{line} {verb} the {side} of {place(cell)}"
