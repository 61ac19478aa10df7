"""Every constraint on every back end, against brute force."""

import json
import subprocess

import pytest

import unpuzzle
from tests.reasoning.brute_force import SHAPES, Case
from tests.reasoning.soundness import each_step_is_forced_by_its_reason
from tests.support import program, projected_models
from unpuzzle.encoders.cycles import ENCODINGS
from unpuzzle.modelling import numbers
from unpuzzle.modelling.constraints import linear

ENGINES = ["cpsat", "sat", "dfs"]
SEEDS = 12
each_shape = pytest.mark.parametrize("shape", SHAPES)


def cases(shape, count):
    """In turn as they are, with integers in binary, and with sums as adders too."""
    for seed in range(count):
        with pytest.MonkeyPatch.context() as patch:
            if seed % 3:
                patch.setattr(numbers, "MOST_CHOICES", 2 + seed % 2)
            if seed % 3 == 2:
                patch.setattr(linear, "_MOST_MOVES", 0)
            yield Case(shape, seed)


def by_gecode(text, *flags):
    """The answers that MiniZinc prints, repeats included, once it has finished."""
    command = [program("minizinc"), "--solver", "gecode", "--non-unique", "--output-mode", "json"]
    printed = subprocess.run(
        [*command, "--json-stream", *flags, "-"], input=text, capture_output=True, text=True
    ).stdout
    messages = [json.loads(line) for line in printed.splitlines() if line.startswith("{")]
    assert messages[-1]["type"] == ("status" if flags else messages[-1]["type"]) != "error", printed
    assert messages[-1].get("status") not in ("ERROR", "UNKNOWN"), printed

    def fact(key, value):
        word, *indices = key.rstrip("_").split("_")
        return word, *map(int, indices), *[value] * (value is not True)

    solutions = (m["output"]["json"] for m in messages if m["type"] == "solution")
    return [frozenset(fact(*item) for item in s.items() if item[1] is not False) for s in solutions]


def same(found, truth):
    found = list(found)
    return set(found) == truth and len(found) == len(truth)


@each_shape
def test_engines_files_and_the_checker(shape):
    verdicts = set()
    for case in cases(shape, SEEDS):
        model, truth = case.model, case.answers()
        for engine in ENGINES:
            assert same(unpuzzle.solve(model, engine, all=True).solutions, truth), (
                f"{engine}\n{model}"
            )
        for encoding in ENCODINGS:
            formula = unpuzzle.to_cnf(model, encoding=encoding)
            assert same(map(model.answer, found := list(projected_models(formula.cnf))), truth)
        assert all(formula.decode(true) == model.answer(true) for true in found[:2])
        candidates = sorted(case.answers(clues=()), key=sorted)
        for answer in case.chance.sample(candidates, min(len(candidates), 12)):
            verdicts.add(verdict := bool(unpuzzle.check(model, answer)))
            assert verdict == (answer in truth), f"{answer}\n{model}"
    assert verdicts == {True, False}


@each_shape
def test_minizinc(shape):
    for case in cases(shape, SEEDS // 4):
        if case.model.names():
            text = unpuzzle.export(case.model, "minizinc")
            assert set(by_gecode(text, "-a")) == case.answers(), text


@pytest.mark.parametrize("shape", ["counts", "sums", "all_different", "connected", "path"])
def test_the_best_answers(shape):
    for case in (case for case in cases(shape, SEEDS) if case.domains):
        model, sign = case.model, case.chance.choice([1, -1])
        weights = {place: case.chance.randint(-3, 3) for place in case.domains}

        def total(v, weights=weights):
            return sum(weight * v[word][key] for (word, key), weight in weights.items()) + 1

        (model.minimise if sign == 1 else model.maximise)(total(model))
        scored = [(total(v), case.answer(v)) for v in case.assignments()]
        best = min((score for score, _ in scored), key=sign.__mul__, default=None)
        truth = {answer for score, answer in scored if score == best}
        for engine in [*ENGINES, None]:
            result = unpuzzle.solve(model, engine, all=True)
            assert same(result.solutions, truth)
            assert result.facts.get("cost" if sign == 1 else "value") == best
            assert best is None or result.value(total(model)) == best
        formula = unpuzzle.to_cnf(model)
        assert same(map(formula.decode, projected_models(formula.cnf)), truth)
        if truth and model.names():
            facts = (fact for hint in unpuzzle.walkthrough(model) for fact in hint.data["facts"])
            assert {tuple(name) for *name, value in facts if value} == frozenset.intersection(
                *truth
            )


@each_shape
def test_conflicts_are_minimal_and_hints_are_all_that_is_forced(shape):
    for case in cases(shape, SEEDS // 2):
        if not (truth := case.answers()):
            conflict = unpuzzle.explain(case.model).data["conflict"]
            assert not case.answers(conflict)
            assert all(case.answers(set(conflict) - {clue}) for clue in conflict)
            continue
        known = {}
        for hint in list(unpuzzle.walkthrough(case.model))[:-1]:
            for *name, value in hint.data["facts"]:
                assert {tuple(name) in answer for answer in truth} == {value}
                known[tuple(name)] = value
        assert {name for name in known if known[name]} == frozenset.intersection(*truth)
        assert not known or each_step_is_forced_by_its_reason(case.model)
