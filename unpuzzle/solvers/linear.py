"""Small linear programs, through OR-Tools. Its CP-SAT is reached here without the slow import."""

from ortools.linear_solver import pywraplp

from unpuzzle.core.run import Run

# Short enough that Ctrl-C, which waits for the solver, is still honoured within a second.
_MAX_SECONDS = 0.7


def program(integer: bool) -> pywraplp.Solver:
    solver = pywraplp.Solver.CreateSolver("CP_SAT" if integer else "GLOP")
    if integer:
        solver.SetSolverSpecificParametersAsString("catch_sigint_signal: false num_workers: 1")
    return solver


def is_feasible(solver: pywraplp.Solver, run: Run) -> bool | None:
    """Solve it. None means that it is not settled in the time that a quick test may take."""
    run.check_time()
    solver.SetTimeLimit(max(1, int(1000 * min(run.seconds_left, _MAX_SECONDS))))
    outcomes = {solver.OPTIMAL: True, solver.FEASIBLE: True, solver.INFEASIBLE: False}
    return outcomes.get(solver.Solve())
