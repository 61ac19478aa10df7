"""Train Tracks as CNF."""

from collections.abc import Set
from itertools import combinations

from unpuzzle.core.kind import Encoding
from unpuzzle.encoders.cardinality import exactly, require_any
from unpuzzle.encoders.connectivity import forbid_cycles
from unpuzzle.modelling.cnf import Cnf, Name
from unpuzzle.models.traintracks.puzzle import Edge, Puzzle, Track, edge_at

LEGEND = (
    "Rows and columns count from 0 at the top left.",
    "track(r,c): the cell holds a piece.",
    "joined(r,c,s,d): the track runs between the cells (r,c) and (s,d).",
    "Projected on these variables, the models are exactly the solutions.",
)

_ELIMINATION_CELLS = 900


class TrackCnf(Cnf):
    """`track[cell]`: the cell holds a piece. `joined[edge]`: the track crosses the edge."""

    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__()
        self.puzzle = puzzle
        self.track = {cell: self.new(("track", *cell)) for cell in puzzle.cells}
        self.joined = {edge: self.new(_name_of(edge)) for edge in puzzle.edges}


def _name_of(edge: Edge) -> Name:
    return ("joined", *edge[0], *edge[1])


def build(puzzle: Puzzle) -> TrackCnf:
    """Every rule but "no separate loop", which the caller adds in one of two ways."""
    cnf = TrackCnf(puzzle)
    pieces_have_two_sides(cnf)
    lines_hold_their_counts(cnf)
    clues_stay(cnf)
    no_smallest_loops(cnf)
    return cnf


def pieces_have_two_sides(cnf: TrackCnf) -> None:
    for cell, track in cnf.track.items():
        sides = [cnf.joined[edge] for edge in cnf.puzzle.edges_at(cell).values()]
        wanted = 2 - len(cnf.puzzle.exits_at(cell))
        for side in sides:
            cnf.add(-side, track)
        for too_many in combinations(sides, wanted + 1):
            cnf.add(*(-side for side in too_many))
        for enough in combinations(sides, max(len(sides) - wanted + 1, 0)):
            cnf.add(-track, *enough)


def lines_hold_their_counts(cnf: TrackCnf) -> None:
    for line in cnf.puzzle.lines:
        if line.pieces is not None:
            exactly(cnf, line.pieces, [cnf.track[cell] for cell in line.cells])


def clues_stay(cnf: TrackCnf) -> None:
    puzzle = cnf.puzzle
    for cell in sorted(puzzle.required | puzzle.empty):
        cnf.add(cnf.track[cell] if cell in puzzle.required else -cnf.track[cell])
    for cell, piece in puzzle.given.items():
        for side, edge in puzzle.edges_at(cell).items():
            cnf.add(cnf.joined[edge] if side in piece else -cnf.joined[edge])


def no_smallest_loops(cnf: TrackCnf) -> None:
    """Most stray loops go round a square of four cells, and those are few enough to list."""
    for row, col in cnf.puzzle.cells:
        if (corner := (row + 1, col + 1)) in cnf.puzzle:
            square = [edge_at((row, col), s) for s in "SE"] + [edge_at(corner, s) for s in "NW"]
            forbid_together(cnf, square)


def no_loops(cnf: TrackCnf, encoding: str) -> None:
    a, b = cnf.puzzle.ends
    forbid_cycles(cnf, cnf.joined, a.cell, b.cell, encoding)


def forbid_together(cnf: TrackCnf, edges: list[Edge]) -> None:
    require_any(cnf, [-cnf.joined[edge] for edge in edges])


def default_encoding(puzzle: Puzzle) -> str:
    """Elimination solves faster, until its size on a wide grid outweighs that."""
    return "elimination" if len(puzzle.cells) <= _ELIMINATION_CELLS else "lfsr"


def encode(puzzle: Puzzle, encoding: str | None = None) -> Encoding:
    cnf = build(puzzle)
    encoding = encoding or default_encoding(puzzle)
    no_loops(cnf, encoding)
    return Encoding(cnf, (*LEGEND, f"Separate loops are ruled out by the {encoding} encoding."))


def decode(puzzle: Puzzle, true: Set[Name]) -> Track:
    return Track.along(puzzle, (edge for edge in puzzle.edges if _name_of(edge) in true))
