"""Facts that follow from the rules, but that a SAT solver is poor at finding for itself.

They matter when few clues are assumed, and a refutation must argue from the shape of the grid.
"""

from unpuzzle.models.traintracks.cnf import TrackCnf
from unpuzzle.models.traintracks.puzzle import edge_at

#: The two corners at the ends of each side of a cell.
_CORNERS = {
    "N": [(0, 0), (0, 1)],
    "S": [(1, 0), (1, 1)],
    "W": [(0, 0), (1, 0)],
    "E": [(0, 1), (1, 1)],
}


def the_track_parts_two_regions(cnf: TrackCnf) -> None:
    """Colour the grid's corners by the side of the track that they lie on."""
    puzzle = cnf.puzzle
    colour = {(r, c): cnf.new() for r in range(puzzle.height + 1) for c in range(puzzle.width + 1)}
    cnf.add(colour[0, 0])
    for row, col in puzzle.cells:
        inner, exits = puzzle.edges_at((row, col)), puzzle.exits_at((row, col))
        for side, corners in _CORNERS.items():
            a, b = (colour[row + r, col + c] for r, c in corners)
            if side not in inner:
                b = -b if side in exits else b
                cnf.clauses += [(a, -b), (-a, b)]
            elif side in "SE":
                on = cnf.joined[inner[side]]
                cnf.clauses += [(-on, a, b), (-on, -a, -b), (on, a, -b), (on, -a, b)]


def track_in_a_line_comes_from_a(cnf: TrackCnf) -> None:
    """A line that holds track is entered from the side on which A lies."""
    a = cnf.puzzle.ends[0].cell
    for index, line in enumerate(cnf.puzzle.lines):
        axis = int(index >= cnf.puzzle.height)
        if (here := line.cells[0][axis]) != a[axis]:
            towards_a, entered = ("NS", "WE")[axis][here < a[axis]], cnf.new()
            cnf.add(-entered, *(cnf.joined[edge_at(cell, towards_a)] for cell in line.cells))
            cnf.clauses += [(-cnf.track[cell], entered) for cell in line.cells]
