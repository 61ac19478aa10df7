"""Runs OR-Tools' CP-SAT."""

import threading
from collections.abc import Callable, Iterator, Mapping
from itertools import cycle, islice
from queue import Empty, SimpleQueue
from typing import Any, Protocol, TypeVar

from ortools.sat.python import cp_model

from unpuzzle.base.errors import SolverError
from unpuzzle.core.run import OverBudget, Run
from unpuzzle.modelling.cnf import Cnf

T = TypeVar("T")

#: The default portfolio leans on linear programming, and is far slower on puzzles than one worker.
_PORTFOLIO = "no_lp", "quick_restart_no_lp"
_FINISHED = object()
_POLL_SECONDS = 0.05
_PATIENCE_SECONDS = 0.5


class Assignment(Protocol):
    """A solver after a solve, or a solution callback during one."""

    def value(self, expression: Any) -> int: ...


def solutions(
    model: cp_model.CpModel,
    read: Callable[[Assignment], T],
    run: Run,
    limit: int = 1,
    workers: int = 1,
    conflicts: int | None = None,
    **parameters: Any,
) -> Iterator[T]:
    """Up to `limit` solutions. If it ends sooner, there are no more; out of time, it raises."""
    if conflicts is not None:
        parameters["max_number_of_conflicts"] = conflicts
    solver = _configured(run, limit != 1, workers, parameters)
    found: SimpleQueue[Any] = SimpleQueue()
    collector = _Collector(read, found, limit)

    def search() -> None:
        try:
            collector.status = solver.solve(model, collector)
        finally:
            found.put(_FINISHED)

    run.peak(variables=len(model.proto.variables), constraints=len(model.proto.constraints))
    # The search runs in a thread so that this one can take Ctrl-C and stop it.
    thread = threading.Thread(target=search, daemon=True)
    thread.start()
    try:
        yield from _until_finished(found)
    finally:
        solver.stop_search()
        thread.join(_PATIENCE_SECONDS)

    if collector.status in (None, cp_model.MODEL_INVALID):
        raise SolverError(f"CP-SAT failed: {model.validate() or 'it gave no status'}")
    run.count(conflicts=solver.num_conflicts, branches=solver.num_branches)
    if collector.status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE) and collector.wanted != 0:
        raise run.out_of_time() if conflicts is None else OverBudget


def _configured(
    run: Run, enumerating: bool, workers: int, parameters: dict[str, Any]
) -> cp_model.CpSolver:
    solver = cp_model.CpSolver()
    settings = {
        # Its own handler would leave Ctrl-C killing Python outright after the solve.
        "catch_sigint_signal": False,
        # Several workers miss solutions when they enumerate.
        "num_workers": 1 if enumerating else workers,
        "enumerate_all_solutions": enumerating,
        "max_time_in_seconds": max(run.seconds_left, 0),
        "random_seed": run.seed,
    }
    for name, value in (settings | parameters).items():
        setattr(solver.parameters, name, value)
    if solver.parameters.num_workers > 1:
        solver.parameters.num_full_subsolvers = workers
        solver.parameters.subsolvers.extend(list(islice(cycle(_PORTFOLIO), workers)))
    return solver


def add_clauses(model: cp_model.CpModel, cnf: Cnf, known: Mapping[int, cp_model.IntVar]) -> None:
    """`known` has the model's own variables for some of the formula's."""
    literal: dict[int, cp_model.LiteralT] = {}
    for number in range(1, cnf.variables + 1):
        variable = known[number] if number in known else model.new_bool_var("")
        literal[number], literal[-number] = variable, ~variable
    for clause in cnf.clauses:
        model.add_bool_or([literal[number] for number in clause])


def _until_finished(found: SimpleQueue[Any]) -> Iterator[Any]:
    while True:
        try:
            item = found.get(timeout=_POLL_SECONDS)  # Windows cannot interrupt a plain wait.
        except Empty:
            continue
        if item is _FINISHED:
            return
        yield item


class _Collector(cp_model.CpSolverSolutionCallback):
    def __init__(
        self, read: Callable[[Assignment], Any], found: SimpleQueue[Any], wanted: int
    ) -> None:
        super().__init__()
        self.read = read
        self.found = found
        self.wanted = wanted
        self.status: cp_model.CpSolverStatus | None = None

    def on_solution_callback(self) -> None:
        if self.wanted == 0:
            return
        self.found.put(self.read(self))
        self.wanted -= 1
        if self.wanted == 0:
            self.stop_search()
