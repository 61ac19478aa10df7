"""Runs a DIMACS solver as a program, which can be ended at any time."""

import copy
import math
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from unpuzzle.core.cnf import Cnf
from unpuzzle.core.errors import GaveUp, InputError, SolverError, WrongAnswer
from unpuzzle.core.run import Run
from unpuzzle.solvers import backends
from unpuzzle.solvers.answer import Misfit, read_answer


def solve(name: str, cnf: Cnf, assume: Sequence[int], run: Run) -> set[int] | None:
    """The true variables of a model, or None if there is none."""
    formula = copy.copy(cnf)
    formula.clauses = cnf.clauses + [[literal] for literal in assume]
    with tempfile.TemporaryDirectory(prefix="unpuzzle-") as folder:
        problem, result = Path(folder, "problem.cnf"), Path(folder, "result")
        with run.building(), problem.open("w") as stream:
            stream.writelines(formula.dimacs())
        finished = _execute(name, _command(name, problem, result), run)
        output = result.read_text(errors="replace") if result.exists() else finished.stdout
    try:
        answer = read_answer(output.splitlines(), formula)
    except InputError as error:
        raise (WrongAnswer if isinstance(error, Misfit) else SolverError)(
            f"{name} ended with exit code {finished.returncode}, and {error.cause}"
        ) from None
    if answer.satisfiable is None:
        raise GaveUp(f"{name} gave up")
    return answer.true if answer.satisfiable else None


def _command(name: str, problem: Path, result: Path) -> list[str]:
    if name in backends.ONE_SHOT:
        return [sys.executable, "-P", "-m", "unpuzzle.solvers.standalone", name, str(problem)]
    # MiniSat and its heirs write the model only to a file that is named after the problem.
    if Path(name).name.lower().startswith(("minisat", "glucose")):
        return [name, str(problem), str(result)]
    return [name, str(problem)]


def _execute(name: str, command: list[str], run: Run) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=None if math.isinf(run.seconds_left) else run.seconds_left,
        )
    except subprocess.TimeoutExpired:
        raise run.out_of_time() from None
    except OSError as error:
        raise SolverError(f"cannot run {name}: {error.strerror}") from None
