import itertools
import os
import signal
import subprocess
import sys
import threading

import pytest
from pysat.examples.genhard import PHP
from pysat.solvers import Solver

import unpuzzle
from tests.support import EXAMPLE, fake_solver, posix_only, program
from unpuzzle.base.errors import OutOfTime
from unpuzzle.core.run import Run
from unpuzzle.modelling.cnf import Cnf
from unpuzzle.solvers import backends, sat
from unpuzzle.solvers.answer import read_answer

PUZZLE = unpuzzle.parse("traintracks", EXAMPLE)


@pytest.fixture
def cnf():
    formula = Cnf()
    a, b, _ = formula.new(), formula.new(), formula.new()
    formula.clauses += [[a, b], [-a]]
    return formula


@pytest.mark.parametrize("name", backends.INCREMENTAL + backends.ONE_SHOT)
def test_every_bundled_solver_proves_uniqueness(name):
    assert unpuzzle.solve(PUZZLE, solver=name, unique=True).facts["unique"]


@pytest.mark.parametrize("name", ["cadical", "minisat", "cryptominisat5", "picosat"])
def test_programs_on_the_path_prove_uniqueness(name):
    program(name)
    result = unpuzzle.solve(PUZZLE, solver=name, unique=True)
    assert (result.engine, result.facts["unique"]) == (f"sat:{name}", True)


@posix_only
@pytest.mark.parametrize(
    ("script", "complaint"),
    [("exit 7", "exit code 7"), ("echo 's SATISFIABLE'; echo 'v 1 0'", "does not fit")],
)
def test_a_program_that_fails_or_lies_is_not_believed(script, complaint, tmp_path):
    with pytest.raises(unpuzzle.SolverError, match=complaint):
        unpuzzle.solve(PUZZLE, solver=fake_solver(tmp_path, script))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("c hello\ns SATISFIABLE\nv -1\nv 2 -3 0\nc bye", (True, {2})),
        ("SAT\n-1 2 0", (True, {2})),
        ("s UNSATISFIABLE", (False, set())),
        ("UNSAT", (False, set())),
        ("s UNKNOWN", (None, set())),
        ("INDET", (None, set())),
        ("c --- [ result ] ---\nc UNKNOWN\nc exit 0", (None, set())),
        ("-1 2 -3 0", (True, {2})),
    ],
)
def test_answers_are_read(text, expected, cnf):
    assert read_answer(text.splitlines(), cnf) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hello", "no SAT solver's answer"),
        ("SATISFIABLE", "gives no values"),
        ("s SATISFIABLE\nv -1 2", "cut short"),
        ("s SATISFIABLE\nv 1 2 0", "clause 2"),
        ("s SATISFIABLE\nv -1 2 9 0", "variable 9"),
        ("s SATISFIABLE\nv -1 2 -2 0", "both true and false"),
        ("s SATISFIABLE\nv -1 two 0", "not a literal"),
        ("s SATISFIABLE\ns UNSATISFIABLE", "several answers"),
    ],
)
def test_answers_that_do_not_fit_are_refused(text, cause, cnf):
    with pytest.raises(unpuzzle.InputError, match=cause):
        read_answer(text.splitlines(), cnf)


def test_cadical_giving_up_is_unknown(solve):
    solve("export", "pegs", "english", "-o", "p.cnf")
    printed = subprocess.run(
        [program("cadical"), "-c", "1", "p.cnf"], capture_output=True, text=True
    )
    assert solve("decode", "p.cnf", "-", stdin=printed.stdout).code == 3


@posix_only
def test_glucose_is_asked_to_print_its_model(tmp_path):
    """Like the real one, this prints values only with -model and no result file."""
    solver = f'{sys.executable} -m unpuzzle.solvers.standalone glucose4 "$2"'
    script = f'if [ "$1 $#" = "-model 2" ]; then {solver}; else echo "s SATISFIABLE"; echo SAT; fi'
    os.rename(fake_solver(tmp_path, script), tmp_path / "glucose")
    assert unpuzzle.solve(PUZZLE, solver=str(tmp_path / "glucose"), unique=True).facts["unique"]


@pytest.mark.parametrize(("alias", "name"), [("g4", "glucose4"), ("chrono", "maplechrono")])
def test_python_sats_short_names_are_taken(alias, name):
    assert unpuzzle.solve(PUZZLE, solver=alias).engine == f"sat:{name}"


@posix_only
@pytest.mark.parametrize("name", backends.INCREMENTAL + backends.ONE_SHOT)
def test_no_bundled_solver_outlasts_the_limit_or_leaves_an_alarm(name):
    cnf, pigeons = Cnf(), PHP(14)
    cnf.clauses, cnf.variables = pigeons.clauses, pigeons.nv
    with pytest.raises(OutOfTime), sat.SatSolver(cnf, Run(0.3, name)) as solver:
        solver.solve()
    assert signal.alarm(0) == 0


def test_where_handlers_run_apart_the_solve_is_off_the_main_thread(monkeypatch):
    threads, solve_limited = set(), Solver.solve_limited

    def noted(*arguments):
        threads.add(threading.current_thread())
        return solve_limited(*arguments)

    monkeypatch.setattr(Solver, "solve_limited", noted)
    monkeypatch.setattr(sat, "_HANDLERS_RUN_APART", True)
    assert unpuzzle.solve(PUZZLE, "sat").status == "solved"
    assert threading.current_thread() not in threads


@pytest.mark.parametrize(
    "name", [*backends.INCREMENTAL, *backends.ONE_SHOT, "cadical", "minisat", "picosat"]
)
def test_empty_formulas_empty_clauses_and_unused_variables(name):
    if name not in backends.INCREMENTAL + backends.ONE_SHOT:
        program(name)
    for variables, clauses, assumed in (0, [], []), (3, [], []), (2, [[]], []), (4, [[2]], [4, -3]):
        cnf = Cnf()
        cnf.variables, cnf.clauses = variables, clauses
        with sat.SatSolver(cnf, Run(solver=name)) as solver:
            true = solver.solve(assumed)
        models = [
            {literal for literal in values if literal > 0}
            for values in itertools.product(*((v, -v) for v in range(1, variables + 1)))
            if set(assumed) <= set(values) and all(set(c) & set(values) for c in clauses)
        ]
        assert true in (models or [None])
