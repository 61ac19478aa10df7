import json
from dataclasses import replace

import pytest
from hypothesis import given, settings

import unpuzzle
from tests.models.pegs import brute_force
from tests.support import FIXTURES, SAMPLES, projected_models, reference
from unpuzzle.core.lazy import loaded
from unpuzzle.core.run import Run
from unpuzzle.models.pegs import KIND
from unpuzzle.models.pegs.check import broken_rule
from unpuzzle.models.pegs.engines import levels, sat
from unpuzzle.models.pegs.formats.boards import NAMED
from unpuzzle.models.pegs.puzzle import Puzzle
from unpuzzle.models.pegs.theory import proofs
from unpuzzle.models.pegs.theory.proofs import is_pagoda_proof


def parse(text, **options):
    return unpuzzle.parse("pegs", text, **options)


@settings(max_examples=60)
@given(brute_force.puzzles())
def test_engines_agree_with_brute_force_without_the_help_of_proofs(puzzle):
    solvable = brute_force.study(puzzle)[0] > 0
    for name in ["sat", "sat-sequential", "dfs", "meet"] if puzzle.length > 0 else []:
        plan = loaded(KIND.engines[name].search)(puzzle, Run())
        assert (plan is not None) == solvable, name
        assert plan is None or broken_rule(puzzle, plan) is None
    # No level of so small a game overflows the beam, so it has no excuse to give up.
    assert unpuzzle.solve(puzzle, "beam").status == ("solved" if solvable else "unsolvable")
    model = unpuzzle.to_cnf(puzzle)
    true = next(projected_models(model.cnf), None)
    assert (true is not None) == solvable
    assert true is None or unpuzzle.check(puzzle, model.decode(true))


#: Each setting leaves the answer to one phase of the `sat` engine, or cuts every budget.
PHASES = {
    "the full encoding": {"_ROUND": [], "_COMPLETE_CONFLICTS": 1},
    "the state equation": {"_ROUND": [], "_LARGE": 0},
    "the least budgets": {
        "_ROUND": [sat.Caps(1, 1, 1)],
        "_SCHEDULE_STEPS": 1,
        "_SCHEDULE_CONFLICTS": 1,
        "_COMPLETE_CONFLICTS": 1,
    },
}


@pytest.mark.parametrize("phase", PHASES)
@settings(max_examples=40)
@given(puzzle=brute_force.puzzles().filter(lambda puzzle: puzzle.length > 0))
def test_each_phase_agrees_with_brute_force(phase, puzzle):
    with pytest.MonkeyPatch.context() as patch:
        for name, value in PHASES[phase].items():
            patch.setattr(sat, name, value)
        plan = sat.plan(puzzle, Run())
    assert (plan is not None) == (brute_force.study(puzzle)[0] > 0)
    assert plan is None or broken_rule(puzzle, plan) is None


@settings(max_examples=150)
@given(brute_force.puzzles().filter(lambda puzzle: puzzle.length > 0))
def test_no_proof_refutes_a_solvable_problem(puzzle):
    try:
        proofs.at_sight(puzzle)
        proofs.by_programming(puzzle, Run())
    except proofs.Refuted:
        assert brute_force.study(puzzle)[0] == 0


@given(brute_force.puzzles())
def test_counts_and_minima_agree_with_brute_force(puzzle):
    count, fewest = brute_force.study(puzzle)
    result = unpuzzle.solve(puzzle, "dfs", count_solutions=True, fewest_moves=True)
    assert result.facts["solutions"] == count
    assert result.to_json().get("moves") == fewest


@pytest.mark.parametrize("record", reference("pegs/problems.jsonl"))
def test_reference_problems(record):
    puzzle = parse(json.dumps(record))
    minimise = "min_moves" in record and len(puzzle.start) <= 17
    result = unpuzzle.solve(puzzle, fewest_moves=minimise)
    assert result.status == ("solved" if record["solvable"] else "unsolvable")
    if minimise:
        assert len(result.solution.moves) == record["min_moves"]
    if not record["solvable"]:
        assert result.facts["proof"][:7] in record["why"][:30]
    if (name := record["id"].removeprefix("pattern-")) in NAMED and name != "diamond":
        assert parse(name) == puzzle


@pytest.mark.parametrize("name", NAMED)
def test_every_named_board_is_solvable(name):
    assert unpuzzle.solve(parse(name)).status == "solved"


def test_the_triangle_has_its_published_numbers_of_solutions():
    anywhere = unpuzzle.solve(parse("triangle", finish="any"), count_solutions=True)
    corner = unpuzzle.solve(parse("triangle"), count_solutions=True)
    assert (anywhere.facts["solutions"], corner.facts["solutions"]) == (29_760, 6_816)


def test_boards_beyond_64_holes_are_counted_too():
    cross = parse("cross")
    far_away = frozenset((row, col) for row in range(10, 16) for col in range(10))
    large = replace(cross, holes=cross.holes | far_away)
    result = unpuzzle.solve(large, "dfs", count_solutions=True, fewest_moves=True)
    assert (result.facts["solutions"], len(result.solution.moves)) == brute_force.study(cross)


def test_a_game_too_large_for_memory_says_so_and_keeps_its_plan(monkeypatch, solve):
    monkeypatch.setattr(levels, "_MAX_BYTES", 2**20)
    finished = solve("pegs", "english", "--fewest-moves", "--json")
    (result,) = finished.objects
    assert (finished.code, result["minimal"], len(result["jumps"])) == (3, False, 31)
    assert "too large to list in memory" in result["reason"]


@pytest.mark.parametrize(
    ("source", "options", "proof"),
    [
        ("x..\ngoal:\nxx.", {}, "peg count"),
        ("french", {"vacate": "d4"}, "position class"),
        (SAMPLES / "pegs" / "unsolvable.txt", {}, "pagoda"),
        (FIXTURES / "state-equation.txt", {}, "state equation"),
        ("triangle", {"vacate": "b3", "finish": "3,2"}, "exhaustion"),
    ],
)
def test_the_cheapest_proof_is_given(source, options, proof):
    assert unpuzzle.solve(unpuzzle.load("pegs", source, **options)).facts["proof"] == proof


def test_a_last_peg_on_the_english_board_has_five_holes():
    assert "only at d1, a4, d4, g4, d7" in unpuzzle.solve(parse("english", finish="c1")).reason


def test_weights_that_a_jump_can_raise_are_no_proof():
    row = Puzzle(frozenset([(0, 0), (0, 1), (0, 2)]), frozenset([(0, 0), (0, 1)]))
    assert not is_pagoda_proof(row, [frozenset([(0, 2)])], {(0, 0): 0, (0, 1): 0, (0, 2): 1})


@pytest.mark.parametrize(
    ("name", "options", "count"),
    [
        ("english", {}, 8),
        ("english", {"finish": "d1"}, 2),
        ("english", {"vacate": "c1", "finish": "c1"}, 1),
        ("triangle", {}, 2),
    ],
)
def test_only_symmetries_of_the_whole_problem_give_variants(name, options, count):
    assert len(set(unpuzzle.solve(parse(name, **options), symmetries=True).solutions)) == count


def test_a_short_horizon_never_claims_unsolvable(solve):
    model = solve("export", "pegs", "english", "--horizon", 3).out
    assert "c caveat unsatisfiable holds only for the horizon of 3" in model
    finished = solve("decode", model, "-", stdin="s UNSATISFIABLE")
    assert finished.code == 3
    assert "only for the horizon of 3" in finished.out


def test_a_short_game_on_a_large_board_needs_one_proposal():
    rows = {"start": ["xx.x"] + ["...."] * 24, "goal": [".x.."] + ["...."] * 24}
    result = unpuzzle.solve(unpuzzle.parse("pegs", json.dumps(rows)))
    assert (result.status, result.stats["schedules"]) == ("solved", 1)


def test_the_hexagon_does_not_wait_for_sat():
    result = unpuzzle.solve(unpuzzle.parse("pegs", "hexagon"), time_limit=600)
    assert result.solution
    assert result.engine == "beam"
