import pytest

import unpuzzle
from tests.support import EXAMPLE, fake_solver, posix_only, program
from unpuzzle.core.cnf import Cnf
from unpuzzle.solvers import backends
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
