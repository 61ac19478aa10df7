import subprocess
from dataclasses import replace

import pytest
from ortools.sat.python import cp_model
from pysat.formula import CNF

import unpuzzle
from tests.support import EXAMPLE, FIXTURES, program

UNSOLVABLE = "54-14134544-54234341-47NS.53NE"
SOLUTION = unpuzzle.solve(unpuzzle.parse("traintracks", EXAMPLE), "dfs").solution.rows


@pytest.mark.parametrize("name", ["cadical", "minisat", "cryptominisat5"])
@pytest.mark.parametrize(("puzzle", "code"), [(EXAMPLE, 0), (UNSOLVABLE, 1)])
def test_round_trip_through_a_real_solver(name, puzzle, code, solve, tmp_path):
    solve("export", "traintracks", puzzle, "-o", "p.cnf")
    if name == "minisat":
        subprocess.run([program(name), "p.cnf", "answer"], capture_output=True)
    else:
        output = subprocess.run([program(name), "p.cnf"], capture_output=True).stdout
        (tmp_path / "answer").write_bytes(output)
    finished = solve("decode", "p.cnf", "answer", "--json")
    assert finished.code == code
    assert finished.objects[0].get("solution") == (None if code else SOLUTION)


def test_the_header_is_exact_and_a_name_cannot_break_out_of_it():
    puzzle = replace(unpuzzle.parse("traintracks", EXAMPLE), name="x\n1 0\né")
    text = unpuzzle.export(puzzle)
    comments, _, body = text.partition("\np cnf ")
    assert text.isascii()
    assert all(line.startswith("c ") for line in comments.splitlines())
    formula = CNF(from_string=text)
    assert body.split()[:2] == [str(formula.nv), str(len(formula.clauses))]
    shown = [w for line in comments.splitlines() if "c p show" in line for w in line.split()[3:-1]]
    assert len(shown) == comments.count("c var ") == 64 + 2 * 56


def test_answers_to_another_formula_are_refused(solve):
    solve("export", "traintracks", EXAMPLE, "-o", "p.cnf")
    for answer, cause in [("SAT\n1 -2 0", "does not fit"), ("UNSAT", "has a solution")]:
        finished = solve("decode", "p.cnf", "-", stdin=answer)
        assert finished.code == 2
        assert cause in finished.err
    assert solve("decode", "p.cnf", "-", stdin="s UNKNOWN").code == 3


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[: len(text) // 2], "cut short"),
        (lambda text: text.replace("unpuzzle-cnf 1", "unpuzzle-cnf 2"), "upgrade"),
        (lambda text: text[text.index("p cnf") :], "header is missing"),
    ],
)
def test_a_damaged_newer_or_foreign_model_is_refused(damage, cause, solve, tmp_path):
    (tmp_path / "p.cnf").write_text(damage(solve("export", "traintracks", EXAMPLE).out))
    finished = solve("decode", "p.cnf", "-", stdin="UNSAT")
    assert finished.code == 2
    assert cause in finished.err


@pytest.mark.parametrize("model", sorted(FIXTURES.glob("format-1/*.cnf")), ids=lambda p: p.stem)
def test_files_of_the_first_format_still_decode(model):
    assert unpuzzle.decode(model, model.with_suffix(".answer")).status == "solved"


def test_or_tools_loads_the_exported_model(solve):
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    assert model.proto.parse_text_format(
        solve("export", "traintracks", EXAMPLE, "--format", "cpsat").out
    )
    solver.parameters.catch_sigint_signal = False
    assert solver.solve(model) == cp_model.OPTIMAL
    values = zip(model.proto.variables, solver.response_proto.solution, strict=True)
    assert {v.name for v, value in values if value and v.name.startswith("track")} == {
        f"track({r},{c})" for r, row in enumerate(SOLUTION) for c, p in enumerate(row) if p != "."
    }
