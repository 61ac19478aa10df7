"""Runs a DIMACS solver as a program, which can be ended at any time."""

import copy
import math
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE
from typing import Any

from unpuzzle.base.errors import GaveUp, InputError, SolverError, WrongAnswer
from unpuzzle.core.run import Run
from unpuzzle.modelling.cnf import Cnf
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
    program = Path(name).name.lower()
    if program.startswith("minisat"):  # It writes a model only to a file.
        return [name, str(problem), str(result)]
    if program.startswith("glucose"):
        return [name, "-model", str(problem)]
    return [name, str(problem)]


def _execute(name: str, command: list[str], run: Run) -> subprocess.CompletedProcess[str]:
    streams: dict[str, Any] = {"stdin": DEVNULL, "stdout": PIPE, "stderr": DEVNULL}
    try:
        process = subprocess.Popen(command, text=True, errors="replace", **streams)
    except OSError as error:
        raise SolverError(f"cannot run {name}: {error.strerror}") from None
    with process:
        try:
            output, _ = process.communicate(
                timeout=None if math.isinf(run.seconds_left) else run.seconds_left
            )
        except subprocess.TimeoutExpired:
            raise run.out_of_time() from None
        finally:
            if process.returncode is None:
                kill_family(process.pid)
    return subprocess.CompletedProcess(command, process.returncode, output)


def kill_family(pid: int) -> None:
    """End a process and whatever it started: a solver is often a script around a program."""
    import psutil

    with suppress(psutil.Error):
        head = psutil.Process(pid)
        for member in [*head.children(recursive=True), head]:
            with suppress(psutil.Error):
                member.kill()
