"""Runs a SAT back end on a formula that may grow between solves."""

import os
import signal
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from types import TracebackType
from typing import Any, Self

import pysolvers
from pysat.solvers import Solver

from unpuzzle.base.clock import timed
from unpuzzle.core.run import OverBudget, Run
from unpuzzle.modelling.cnf import Clause, Cnf
from unpuzzle.solvers import backends

# CaDiCaL cannot be interrupted, so the clock is read between slices. They are counted in
# conflicts, not seconds, so that a run does not depend on the speed of the machine.
_SLICE_WORK = 200_000_000
_SLICE_CONFLICTS = range(50, 20_001)
_BATCH = 10_000
_HANDLERS_RUN_APART = os.name == "nt"


def is_incremental(run: Run) -> bool:
    """Whether another solve keeps what the last one learned, and so is cheap."""
    return (run.solver or backends.DEFAULT) in backends.INCREMENTAL


class SatSolver:
    """A context manager. Each solve takes in whatever was added to the formula since the last."""

    def __init__(self, cnf: Cnf, run: Run, with_proof: bool = False, steady: bool = False) -> None:
        """`steady` asks for few restarts, which suits a formula with many scattered models."""
        self._cnf = cnf
        self._run = run
        self._name = run.solver or backends.DEFAULT
        logging = {"with_proof": True} if with_proof else {}
        self._solver = Solver(name=self._name, **logging) if is_incremental(run) else None
        if self._solver and steady and self._name == backends.DEFAULT:
            self._solver.configure({"stabilizeonly": 1})
        if self._solver and self._name == "maplesat":  # It crashes if it knows no variable.
            self._solver.add_clause([1, -1])
        self._loaded = 0
        self.conflicts = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        # Ctrl-C leaves a solver in mid-search, where deleting it can abort the process.
        if self._solver and isinstance(error, KeyboardInterrupt):
            self._solver.solver.delete = lambda: None
        elif self._solver:
            self._solver.delete()

    def solve(self, assume: Sequence[int] = (), conflicts: int | None = None) -> set[int] | None:
        """The true variables of a model, or None if there is none.

        A back end that runs as a program cannot be held to `conflicts`.
        """
        cnf, run = self._cnf, self._run
        run.peak(variables=cnf.variables, constraints=len(cnf.clauses))
        if self._solver is None:
            from unpuzzle.solvers import external

            return external.solve(self._name, cnf, assume, run)
        with run.building():
            self._load(self._solver.solver, cnf.clauses[self._loaded :])
            self._loaded = len(cnf.clauses)

        stop = None if conflicts is None else self.conflicts + conflicts
        size = _SLICE_WORK // (len(cnf.clauses) + 1)
        size = min(max(size, _SLICE_CONFLICTS[0]), _SLICE_CONFLICTS[-1])
        while True:
            # Only the last slices before a time limit are cut to fit.
            budget = int(size * min(max(run.seconds_left, 0.1), 1))
            budget = budget if stop is None else min(budget, stop - self.conflicts)
            if budget <= 0:
                raise OverBudget
            satisfiable = self._slice(self._solver, assume, budget)
            if satisfiable is not None:
                return self._model(self._solver) if satisfiable else None
            run.check_time()

    def core(self) -> set[int]:
        """Assumptions that together left the last solve without a model."""
        assert self._solver
        return set(self._solver.get_core() or ())

    def proof(self) -> str:
        """The DRAT refutation, once a solve has found no model."""
        assert self._solver
        return "".join(f"{line}\n" for line in [*self._solver.get_proof(), "0"])

    def _model(self, solver: Solver) -> set[int]:
        return {literal for literal in solver.get_model()[: self._cnf.variables] if literal > 0}

    def _load(self, solver: Any, clauses: Sequence[Clause]) -> None:
        add = solver.add_clause
        if self._name == backends.DEFAULT:  # Its wrapper takes longer than the solver does.
            add = partial(pysolvers.cadical195_add_cl, solver.cadical)
        for start in timed(range(0, len(clauses), _BATCH), 1):
            deque(map(add, clauses[start : start + _BATCH]), maxlen=0)

    def _slice(self, solver: Solver, assume: Sequence[int], budget: int) -> bool | None:
        solver.conf_budget(budget)
        try:
            satisfiable: bool | None = _safe_from_ctrl_c(partial(solver.solve_limited, assume))
        except pysolvers.error:
            _rearm_ctrl_c()
            raise KeyboardInterrupt from None
        conflicts = solver.accum_stats()["conflicts"]
        self._run.count(conflicts=conflicts - self.conflicts)
        self.conflicts = conflicts
        return satisfiable


def _safe_from_ctrl_c(solve: Callable[[], bool | None]) -> bool | None:
    """On the main thread python-sat catches Ctrl-C itself, and jumps out of its handler.

    Windows runs that handler on another thread, where the jump kills the process.
    """
    if not _HANDLERS_RUN_APART:
        return solve()
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(solve).result()


def _rearm_ctrl_c() -> None:
    """python-sat jumps out of its signal handler, leaving it installed and the signal blocked."""
    signal.signal(signal.SIGINT, signal.getsignal(signal.SIGINT))
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
