"""Train Tracks as a CP-SAT model: the `cpsat` engine."""

import os
from collections.abc import Iterator
from functools import partial
from typing import Any

from ortools.sat.python import cp_model

from unpuzzle.base.errors import SolverError
from unpuzzle.core.outcome import checked
from unpuzzle.core.run import OverBudget, Run
from unpuzzle.models.traintracks import lemmas
from unpuzzle.models.traintracks.check import broken_rule
from unpuzzle.models.traintracks.model import TrackCnf
from unpuzzle.models.traintracks.puzzle import Puzzle, Track
from unpuzzle.solvers import cpsat

# The linear relaxation of a circuit costs far more than it prunes, and there is little in this
# model for presolve to find.
PARAMETERS: dict[str, Any] = {
    "linearization_level": 0,
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "symmetry_level": 0,
}
_LONE_CONFLICTS = 1_000
_MOST_WORKERS = 8


class TrackModel(cp_model.CpModel):
    """`track[cell]`: the cell holds a piece. `joined[edge]`: the track crosses the edge."""

    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__()
        self.puzzle = puzzle
        self.track = {(r, c): self.new_bool_var(f"track({r},{c})") for r, c in puzzle.cells}
        self.joined = {
            (a, b): self.new_bool_var(f"joined({a[0]},{a[1]},{b[0]},{b[1]})")
            for a, b in puzzle.edges
        }

    def decode(self, solver: cp_model.CpSolver) -> Track:
        """The checked track in a solver's solution."""
        if not solver.response_proto.solution:
            raise SolverError("the solver found no solution to decode")
        return checked(broken_rule, self.puzzle, self.read(solver), "CP-SAT")

    def read(self, solver: cpsat.Assignment) -> Track:
        return Track.along(self.puzzle, (e for e, on in self.joined.items() if solver.value(on)))


def build(puzzle: Puzzle) -> TrackModel:
    model = TrackModel(puzzle)
    one_path_joins_the_ends(model)
    pieces_have_two_sides(model)
    lines_hold_their_counts(model)
    clues_stay(model)
    return model


def one_path_joins_the_ends(model: TrackModel) -> None:
    """One circuit runs from A to B and back through a node outside the grid."""
    node = {cell: number for number, cell in enumerate(model.puzzle.cells)}
    outside = len(node)
    a, b = model.puzzle.ends
    arcs: list[cp_model.ArcT] = [(outside, node[a.cell], True), (node[b.cell], outside, True)]
    # A node with an arc to itself is left out of the circuit.
    arcs += [(node[cell], node[cell], ~track) for cell, track in model.track.items()]
    for (first, second), joined in model.joined.items():
        forth, back = model.new_bool_var(""), model.new_bool_var("")
        arcs += [(node[first], node[second], forth), (node[second], node[first], back)]
        model.add_exactly_one(forth, back, ~joined)
    model.add_circuit(arcs)


def pieces_have_two_sides(model: TrackModel) -> None:
    """The circuit implies this, but stated without directions it propagates sooner."""
    for cell, track in model.track.items():
        sides = [model.joined[edge] for edge in model.puzzle.edges_at(cell).values()]
        model.add(cp_model.LinearExpr.sum(sides) + len(model.puzzle.exits_at(cell)) == 2 * track)


def lines_hold_their_counts(model: TrackModel) -> None:
    for line in model.puzzle.lines:
        if line.pieces is not None:
            model.add(cp_model.LinearExpr.sum([model.track[c] for c in line.cells]) == line.pieces)


def clues_stay(model: TrackModel) -> None:
    puzzle = model.puzzle
    for cell in sorted(puzzle.required | puzzle.empty):
        model.add(model.track[cell] == (cell in puzzle.required))
    for cell, piece in puzzle.given.items():
        for side, edge in puzzle.edges_at(cell).items():
            model.add(model.joined[edge] == (side in piece))


def tracks(puzzle: Puzzle, run: Run, limit: int) -> Iterator[Track]:
    """One worker starts. If a single solution proves hard to find, the lemmas and more join in."""
    with run.building():
        model = build(puzzle)
    search = partial(cpsat.solutions, model, model.read, run, limit, **PARAMETERS)
    workers = 1 if limit > 1 else run.threads or min(os.cpu_count() or 1, _MOST_WORKERS)
    try:
        yield from search(conflicts=_LONE_CONFLICTS if workers > 1 else None)
    except OverBudget:
        run.report("this one is hard, and --engine sat is likely to be faster")
        with run.building():
            _add_lemmas(model)
        yield from search(workers=workers)


def _add_lemmas(model: TrackModel) -> None:
    lemmas.against_loops(cnf := TrackCnf(model.puzzle))
    cpsat.add_clauses(model, cnf, {cnf.joined[edge]: on for edge, on in model.joined.items()})


def export(puzzle: Puzzle) -> str:
    """The model in protobuf's text format."""
    return str(build(puzzle).proto)
