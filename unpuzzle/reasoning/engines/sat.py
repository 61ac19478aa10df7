"""The `sat` engine, which rules out each stray piece only when it turns up."""

from collections.abc import Iterator, Sequence, Set
from contextlib import suppress
from itertools import islice

from unpuzzle.core.run import OverBudget, Run
from unpuzzle.encoders import clauses
from unpuzzle.encoders.cardinality import require_any
from unpuzzle.modelling.cnf import Cnf
from unpuzzle.modelling.model import Model
from unpuzzle.solvers.sat import SatSolver, is_incremental

#: Published puzzles are done within this many, which takes less time than stating the lemmas.
_PLAIN_CONFLICTS = 300


class ModelSolver(SatSolver):
    """Gives only assignments that keep the whole model, by adding cuts until one does."""

    def __init__(self, model: Model, cnf: Cnf, run: Run, steady: bool = False) -> None:
        super().__init__(cnf, run, steady=steady)
        self.model = model
        self.cnf = cnf
        self._wholes = model.wholes

    def solve(self, assume: Sequence[int] = (), conflicts: int | None = None) -> set[int] | None:
        """A round of cuts counts against `conflicts` as one."""
        stop = None if conflicts is None else self.conflicts + conflicts
        while (true := super().solve(assume, stop and stop - self.conflicts)) is not None:
            self._run.count(loops=(strays := clauses.cut(self.cnf, self._wholes, true)))
            if not strays:
                return true
            self._run.check_time()
            if stop is not None and (stop := stop - 1) <= self.conflicts:
                raise OverBudget
        return None

    def forbid(self, true: Set[int]) -> None:
        """Rule out this answer."""
        require_any(self.cnf, [-v if v in true else v for v in self.model.answer_variables()])


def solutions(
    model: Model, run: Run, limit: int, conflicts: int | None = None
) -> Iterator[set[int]]:
    return islice(_solutions(model, run, conflicts), limit)


def _solutions(model: Model, run: Run, conflicts: int | None) -> Iterator[set[int]]:
    with run.building():
        cnf = clauses.local(model)
    if is_incremental(run):
        with ModelSolver(model, cnf, run) as solver, suppress(OverBudget):
            yield from _search(solver, _PLAIN_CONFLICTS if model.lemmas else conflicts)
            return
    if conflicts is not None:
        raise OverBudget
    with run.building():
        if model.lemmas:
            model.lemmas(model, cnf)
        if not is_incremental(run):  # Each round would start from nothing.
            clauses.complete(cnf, model)
    with ModelSolver(model, cnf, run, steady=True) as solver:
        yield from _search(solver)


def _search(solver: ModelSolver, budget: int | None = None) -> Iterator[set[int]]:
    while (true := solver.solve(conflicts=budget and budget - solver.conflicts)) is not None:
        solver.forbid(true)
        yield true
