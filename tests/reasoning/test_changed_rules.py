import pickle

import networkx as nx
import pytest
from ortools.sat.python import cp_model

import unpuzzle
from tests.reasoning.test_back_ends import ENGINES, by_gecode
from tests.support import EXAMPLE, SAMPLES, projected_models

OPEN_GRID = "? ? ? ?\nA . . . . ?\n. . . . ?\n. . . . ?\n. . . . B ?"


@pytest.fixture
def model():
    return unpuzzle.to_model(unpuzzle.parse("traintracks", OPEN_GRID))


@pytest.mark.parametrize("engine", ENGINES)
def test_any_rule_can_be_dropped_and_the_outcome_drawn(engine, tmp_path):
    puzzle = unpuzzle.parse("traintracks", "42-1420-2221-33SW")
    for rule in unpuzzle.to_model(puzzle).rules:
        (model := unpuzzle.to_model(puzzle)).drop(rule)
        assert rule not in model.rules
        result = pickle.loads(pickle.dumps(unpuzzle.solve(model, engine)))
        assert "Solved" in str(result)
        unpuzzle.save_picture(result, tmp_path / "changed.svg")


def test_the_puzzles_checker_still_refuses_what_a_dropped_rule_allows():
    puzzle = unpuzzle.load("traintracks", SAMPLES / "traintracks/unsolvable.txt")
    (lax := unpuzzle.to_model(puzzle)).drop("no separate loop")
    answer = unpuzzle.solve(lax).solution
    assert "no separate loop" in unpuzzle.check(unpuzzle.to_model(puzzle), answer).message


def test_a_changed_model_is_compared_proved_and_exported(model, tmp_path):
    model.clause(-model["track"][1, 1])
    model.clause(model["joined"][(0, 1), (0, 0)])
    count = unpuzzle.solve(model, "dfs", all=True).facts["solutions"]
    assert len(by_gecode(unpuzzle.export(model, "minizinc"), "-a")) == count < 184
    assert not unpuzzle.compare([model]).disagreements
    model.clause(model["track"][1, 1])
    formula, _ = unpuzzle.prove(unpuzzle.solve(model, "sat"), tmp_path / "proof.drat")
    assert unpuzzle.decode(formula, "s UNSATISFIABLE\n").status == "unsolvable"


def test_a_changed_models_file_is_decoded_with_its_changes():
    puzzle = unpuzzle.load("traintracks", SAMPLES / "traintracks/unsolvable.txt")
    (model := unpuzzle.to_model(puzzle)).drop("no separate loop")
    large = model.integers("large", "ab", -500, 500)
    model.add((large["a"] == -321) & (large["b"] == large["a"] + 1))
    (true,) = projected_models((formula := unpuzzle.to_cnf(model)).cnf)
    result = unpuzzle.decode(formula.dimacs(), f"s SATISFIABLE\nv {' '.join(map(str, true))} 0\n")
    assert result.solution == unpuzzle.solve(model).solution
    assert {("large", 0, -321), ("large", 1, -320)} < result.solution
    assert "┃ x ┃" in str(result)
    with pytest.raises(unpuzzle.InputError, match="has a solution"):
        unpuzzle.decode(formula.dimacs(), "s UNSATISFIABLE\n")


def test_only_an_unchanged_model_is_converted(model):
    assert unpuzzle.convert(model, "json") == unpuzzle.convert(model.puzzle, "json")
    model.clause(~model["track"][1, 1])
    with pytest.raises(unpuzzle.UsageError, match="`export` keeps them"):
        unpuzzle.convert(model, "grid")


def test_gecode_lists_the_184_paths_once_each(model):
    assert len(by_gecode(text := unpuzzle.export(model, "minizinc"), "-a")) == 184
    assert all(f"% Rule: {rule}\n" in text for rule in model.rules)


def test_every_back_end_minimises(model):
    model.minimise(model["track"].values())
    (*_, best), solver = by_gecode(unpuzzle.export(model, "minizinc")), cp_model.CpSolver()
    solver.parameters.catch_sigint_signal = False
    assert solver.solve(unpuzzle.to_cpsat(model)) == cp_model.OPTIMAL
    assert sum(name[0] == "track" for name in best) == solver.objective_value == 7


def test_an_edge_may_be_named_from_either_end():
    joined = unpuzzle.to_cpsat(unpuzzle.parse("traintracks", EXAMPLE)).joined
    assert joined[(0, 1), (0, 0)] is joined[(0, 0), (0, 1)]
    with pytest.raises(KeyError):
        joined[(0, 0), (2, 2)]


@pytest.mark.parametrize("engine", ENGINES)
def test_the_cycles_of_a_complete_graph_number_as_published(engine):
    """OEIS A002807: K6 has 197 cycles."""
    (model := unpuzzle.Model()).one_loop(nx.complete_graph("abcdef"))
    assert unpuzzle.solve(model, engine, all=True).facts["solutions"] == 197


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda model: model.drop("no seperate loop"), "Did you mean no separate loop"),
        (lambda model: model["tracks"], "Did you mean track"),
        (lambda model: model.clause((1, 1)), "neither a variable"),
        (lambda model: model.clause(not model["track"][1, 1]), "no value until"),
        (lambda model: model.count([], "1"), "whole number"),
        (lambda model: model.variables("track", [1]), "in use"),
        (lambda model: model.one_path({1: [2]}, 1, 3, word="way"), "not a node"),
        (lambda _: unpuzzle.to_model(unpuzzle.parse("pegs", "cross")), "to_cnf"),
    ],
)
def test_a_mistake_is_named(mistake, cause, model):
    with pytest.raises(unpuzzle.UsageError, match=cause):
        mistake(model)
