"""Facts that follow from the rules, but that a SAT solver is poor at finding for itself.

They matter when there are few clues, and the argument must come from the shape of the grid.
A corner is a point where grid lines cross, named by the cell below it and to its right.
"""

from itertools import product
from typing import Any

from unpuzzle.base.clock import timed
from unpuzzle.modelling.cnf import Cnf
from unpuzzle.modelling.model import Model
from unpuzzle.models.traintracks.puzzle import OPPOSITE, SIDES, beyond, edge_at

#: The two corners at the ends of each side of a cell.
_CORNERS = {
    "N": [(0, 0), (0, 1)],
    "S": [(1, 0), (1, 1)],
    "W": [(0, 0), (1, 0)],
    "E": [(0, 1), (1, 1)],
}


def _literals(model: Model, word: str) -> dict[Any, int]:
    return dict(zip(model[word], model[word].indices, strict=True))


def against_loops(model: Model, cnf: Cnf) -> None:
    the_track_parts_two_regions(model, cnf)
    every_corner_has_a_way_out(model, cnf)


def for_arguments(model: Model, cnf: Cnf) -> None:
    """Those that help to show that a few clues conflict."""
    against_loops(model, cnf)
    track_in_a_line_comes_from_a(model, cnf)


def every_corner_has_a_way_out(model: Model, cnf: Cnf) -> None:
    """With no loop, one can walk from any corner to the border without crossing the track.

    So each corner can point one step along its way, and no two point at each other. That already
    fails inside any loop that has no cell within it.
    """
    puzzle, joined = model.puzzle, _literals(model, "joined")
    inner = list(product(range(1, puzzle.height), range(1, puzzle.width)))
    points = {(corner, side): cnf.new() for corner in inner for side in SIDES}
    for row, col in timed(inner):
        corner, opposite = (row, col), (row - 1, col - 1)
        cnf.add(*(points[corner, side] for side in SIDES))
        crossed = {
            "N": edge_at(opposite, "E"),
            "W": edge_at(opposite, "S"),
            "S": edge_at(corner, "W"),
            "E": edge_at(corner, "N"),
        }
        for side, edge in crossed.items():
            cnf.add(-points[corner, side], -joined[edge])
            if side in "SE" and (back := points.get((beyond(corner, side), OPPOSITE[side]))):
                cnf.add(-points[corner, side], -back)


def the_track_parts_two_regions(model: Model, cnf: Cnf) -> None:
    """Colour the grid's corners by the side of the track that they lie on."""
    puzzle, joined = model.puzzle, _literals(model, "joined")
    colour = {(r, c): cnf.new() for r in range(puzzle.height + 1) for c in range(puzzle.width + 1)}
    cnf.add(colour[0, 0])
    for row, col in timed(puzzle.cells):
        inner, exits = puzzle.edges_at((row, col)), puzzle.exits_at((row, col))
        for side, corners in _CORNERS.items():
            a, b = (colour[row + r, col + c] for r, c in corners)
            if side not in inner:
                b = -b if side in exits else b
                cnf.clauses += [(a, -b), (-a, b)]
            elif side in "SE":
                on = joined[inner[side]]
                cnf.clauses += [(-on, a, b), (-on, -a, -b), (on, a, -b), (on, -a, b)]


def track_in_a_line_comes_from_a(model: Model, cnf: Cnf) -> None:
    """A line that holds track is entered from the side on which A lies."""
    puzzle, track, joined = model.puzzle, _literals(model, "track"), _literals(model, "joined")
    a = puzzle.ends[0].cell
    for index, line in enumerate(puzzle.lines):
        axis = int(index >= puzzle.height)
        if (here := line.cells[0][axis]) != a[axis]:
            towards_a, entered = ("NS", "WE")[axis][here < a[axis]], cnf.new()
            cnf.add(-entered, *(joined[edge_at(cell, towards_a)] for cell in line.cells))
            cnf.clauses += [(-track[cell], entered) for cell in line.cells]
