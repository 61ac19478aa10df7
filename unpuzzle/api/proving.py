"""DRAT proofs, with which a claim can be checked without trusting the solver or the search."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

from unpuzzle.api.exchange import CnfModel, to_cnf
from unpuzzle.base.arguments import typed
from unpuzzle.base.errors import GaveUp, SolverError, UsageError
from unpuzzle.base.files import check_writable, write_text
from unpuzzle.core.outcome import Status
from unpuzzle.core.result import Result
from unpuzzle.core.run import Run

#: Its proofs are plain text, and need only the RUP rule.
_PROVER = "glucose4"


def is_provable(result: Result[Any, Any]) -> bool:
    return result.status is Status.UNSOLVABLE or result.facts.get("unique") is True


@typed
def prove(
    result: Result[Any, Any], path: str | os.PathLike[str], time_limit: float | None = None
) -> tuple[Path, Path]:
    """Write a formula that is unsatisfiable if the result's claim holds, and its refutation.

    Returns their paths: `path` with the ending .cnf, and `path` itself unless it has that ending.
    """
    from unpuzzle.solvers.sat import SatSolver

    if not is_provable(result):
        raise UsageError('only "unsolvable" and "unique" have a proof')
    formula = Path(path).with_suffix(".cnf")
    refutation = Path(path) if Path(path) != formula else formula.with_suffix(".drat")
    check_writable(formula, refutation)
    model, run = to_cnf(result.puzzle), Run(time_limit, _PROVER)
    try:
        if result.solutions:
            model = _without_its_solution(model, result.solution, run)
        with SatSolver(model.cnf, run, with_proof=True) as solver:
            if solver.solve() is not None:
                raise SolverError("there is no proof: the formula does not cover this reason")
            proof = solver.proof()
    except GaveUp as error:
        raise SolverError(f"there is no proof: {error}") from None
    write_text(formula, model.dimacs())
    write_text(refutation, proof)
    return formula, refutation


def _without_its_solution(model: CnfModel, solution: Any, run: Run) -> CnfModel:
    from unpuzzle.solvers.sat import SatSolver

    with SatSolver(model.cnf, run) as solver:
        true = solver.solve()
    if true is None or model.decode(true) != solution:
        raise SolverError("there is no proof: the formula's solution is not the result's")
    model.cnf.add(*(-v if v in true else v for v in model.cnf.names.values()))
    caveat = "the last clause excludes one solution, so unsatisfiable means that it is unique"
    return replace(model, encoding=replace(model.encoding, caveat=caveat))
