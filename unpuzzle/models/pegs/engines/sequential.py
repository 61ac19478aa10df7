"""The `sat-sequential` engine."""

from unpuzzle.base.errors import GaveUp
from unpuzzle.core.run import Run
from unpuzzle.models.pegs.model import build, fits_in_memory
from unpuzzle.models.pegs.puzzle import Plan, Puzzle
from unpuzzle.solvers.sat import SatSolver


def plan(puzzle: Puzzle, run: Run) -> Plan | None:
    """The textbook encoding: exactly one jump a step."""
    if not fits_in_memory(puzzle):
        raise GaveUp("with one jump a step, the formula would need more than 2 GB")
    with run.building():
        game = build(puzzle, puzzle.shuffled_jumps(run.seed), puzzle.length)
        game.one_action_a_step()
    with SatSolver(game.cnf, run) as solver:
        true = solver.solve()
    return None if true is None else Plan.of(game.plan(true))
