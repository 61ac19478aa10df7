"""Every constraint on every back end, against brute force."""

import json
import subprocess
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import unpuzzle
from tests.reasoning.brute_force import cases, held
from tests.support import program, projected_models
from unpuzzle.encoders.connectivity import ENCODINGS

ENGINES = ["cpsat", "sat", "dfs"]
each_shape = pytest.mark.parametrize("shape", ["counts", "path", "loop", "connected"])


def by_gecode(text, *flags):
    """The answers that MiniZinc prints, repeats included, and whether it finished."""
    command = [program("minizinc"), "--solver", "gecode", "--non-unique", "--output-mode", "json"]
    printed = subprocess.run(
        [*command, "--json-stream", *flags, "-"],
        input=text,
        capture_output=True,
        text=True,
        check=True,
    ).stdout
    messages = [json.loads(line) for line in printed.splitlines() if line.startswith("{")]
    assert messages[-1]["status"] in ("ALL_SOLUTIONS", "UNSATISFIABLE", "OPTIMAL_SOLUTION")
    solutions = (m["output"]["json"] for m in messages if m["type"] == "solution")
    names = (
        [key.split("_") for key, value in values.items() if value is True] for values in solutions
    )
    return [frozenset((word, *map(int, numbers)) for word, *numbers in true) for true in names]


def same(found, truth):
    found = list(found)
    return set(found) == truth and len(found) == len(truth)


@each_shape
@settings(max_examples=60)
@given(data=st.data())
def test_engines_files_and_the_checker(shape, data):
    case = data.draw(cases(shape))
    model, truth = case.model, case.answers()
    for engine in ENGINES:
        assert same(unpuzzle.solve(model, engine, all=True).solutions, truth), engine
        assert bool(unpuzzle.solve(model, engine).solutions) == bool(truth), engine
    for encoding in ENCODINGS:
        cnf = unpuzzle.to_cnf(model, encoding=encoding).cnf
        assert same(map(case.answer, projected_models(cnf)), truth), encoding
    for values in product([False, True], repeat=len(names := model.names())):
        answer = frozenset(name for name, value in zip(names, values, strict=True) if value)
        assert bool(unpuzzle.check(model, answer)) == (answer in truth)


@each_shape
@settings(max_examples=20)
@given(data=st.data())
def test_minizinc(shape, data):
    case = data.draw(cases(shape).filter(lambda case: case.model.names()))
    assert set(by_gecode(unpuzzle.export(case.model, "minizinc"), "-a")) == case.answers()


@each_shape
@settings(max_examples=25)
@given(data=st.data())
def test_the_cheapest_answers(shape, data):
    case = data.draw(cases(shape))
    variable = st.integers(1, case.model.size)
    case.model.minimise(
        costly := data.draw(st.lists(variable | variable.map(int.__neg__), max_size=5))
    )
    costs = [(held(costly, true), case.answer(true)) for true in case.assignments()]
    least = min((cost for cost, _ in costs), default=None)
    for engine in ENGINES:
        result = unpuzzle.solve(case.model, engine, all=True)
        assert same(result.solutions, {answer for cost, answer in costs if cost == least})
        assert result.facts.get("cost") == least


@each_shape
@settings(max_examples=40)
@given(data=st.data())
def test_conflicts_are_minimal_and_hints_are_all_that_is_forced(shape, data):
    case = data.draw(cases(shape))
    if not (truth := case.answers()):
        conflict = unpuzzle.explain(case.model).data["conflict"]
        assert not case.answers(conflict)
        assert all(case.answers(set(conflict) - {clue}) for clue in conflict)
        return
    known = {}
    for hint in list(unpuzzle.walkthrough(case.model))[:-1]:
        ((*name, value),) = hint.data["facts"]
        allowed = case.answers(hint.data["clues"])
        allowed = [a for a in allowed if all((n in a) == v for n, v in known.items())]
        assert {tuple(name) in answer for answer in allowed} == {value}
        known[tuple(name)] = value
    assert known.keys() == {n for n in case.model.names() if len({n in a for a in truth}) == 1}
