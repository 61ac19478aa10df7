"""The `sat` engine, which rules out each stray piece only when it turns up."""

from collections.abc import Iterator, Sequence, Set
from contextlib import suppress
from itertools import islice

from unpuzzle.core.run import OverBudget, Run
from unpuzzle.encoders.clauses import Formula
from unpuzzle.modelling.model import Model
from unpuzzle.solvers.sat import SatSolver, is_incremental

#: Published puzzles are done within this many, which takes less time than stating the lemmas.
_PLAIN_CONFLICTS = 300


class ModelSolver(SatSolver):
    """Gives only assignments that keep the whole model, by adding cuts until one does."""

    def __init__(self, formula: Formula, run: Run, steady: bool = False) -> None:
        super().__init__(formula.cnf, run, steady=steady)
        self.formula, self.model, self.cnf = formula, formula.model, formula.cnf

    def solve(self, assume: Sequence[int] = (), conflicts: int | None = None) -> set[int] | None:
        """A round of cuts counts against `conflicts` as one."""
        stop = None if conflicts is None else self.conflicts + conflicts
        while (true := super().solve(assume, stop and stop - self.conflicts)) is not None:
            self._run.count(loops=(faults := self.formula.cut(true)))
            if not faults:
                return true
            self._run.check_time()
            if stop is not None and (stop := stop - 1) <= self.conflicts:
                raise OverBudget
        return None

    def forbid(self, true: Set[int]) -> None:
        """Rule out this answer."""
        families = self.model.answer_families
        self.formula.add_clauses([[-v for family in families for v in family.literals(true)]])


def solutions(
    model: Model, run: Run, limit: int, conflicts: int | None = None
) -> Iterator[set[int]]:
    return islice(_solutions(model, run, conflicts), limit)


def _solutions(model: Model, run: Run, conflicts: int | None) -> Iterator[set[int]]:
    with run.building():
        formula = Formula(model)
    if is_incremental(run):
        with ModelSolver(formula, run) as solver, suppress(OverBudget):
            yield from _search(solver, _PLAIN_CONFLICTS if model.lemmas else conflicts)
            return
    if conflicts is not None:
        raise OverBudget
    with run.building():
        if model.lemmas:
            model.lemmas(model, formula.cnf)
        if not is_incremental(run):  # Each round would start from nothing.
            formula.complete()
    with ModelSolver(formula, run, steady=True) as solver:
        yield from _search(solver)


def _search(solver: ModelSolver, budget: int | None = None) -> Iterator[set[int]]:
    while (true := solver.solve(conflicts=budget and budget - solver.conflicts)) is not None:
        yield true
        solver.forbid(true)
